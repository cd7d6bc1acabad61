"""Tic-tac-toe is small enough for the plain tactics. Saying so spares it the search of installed packages."""

from .tactics import Tactics

TACTICS = Tactics
