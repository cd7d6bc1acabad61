"""Reads what a program's messages mean."""

from .meaning import Claim, Said, Samples, Speech

__all__ = ["Claim", "Said", "Samples", "Speech"]
