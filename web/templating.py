"""Renders the pages in templates/. Every value is escaped unless it is Markup."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

STATIC = Path(__file__).with_name("static")


@cache
def inline(name: str) -> Markup:
    """A file of static/, for a page that has to stand alone."""
    return Markup((STATIC / name).read_text(encoding="utf-8"))


_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.globals.update(inline=inline)


def render(template: str, /, **values: object) -> str:
    return _PAGES.get_template(template).render(values)
