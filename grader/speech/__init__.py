"""Reads what a program's messages mean."""

from .meaning import Speech
from .said import RESULTS, Claim, Said, Samples

__all__ = ["RESULTS", "Claim", "Said", "Samples", "Speech"]
