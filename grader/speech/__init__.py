"""Reads what a program's messages mean."""

from .meaning import Speech
from .said import Claim, Said, Samples

__all__ = ["Claim", "Said", "Samples", "Speech"]
