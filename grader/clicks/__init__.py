"""The door to programs that are clicked: those built on the lab kit."""

from .examination import examine, titles

__all__ = ["examine", "titles"]
