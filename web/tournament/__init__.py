"""The static pages of a tournament."""

from .pages import write_pages

__all__ = ["write_pages"]
