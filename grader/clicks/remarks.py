"""Compares the messages of a simulation, which has steps and endings but no players."""

from collections.abc import Iterable

from ..speech.words import Sentence, sentences
from .view import View

STEP_MESSAGE = "messages.step"
RESULT_MESSAGE = "messages.result"


def remarks(views: Iterable[View]) -> set[Sentence]:
    """The sentences said, without what changes from step to step: numbers, and plurals that follow them."""
    said = (sentence for view in views for sentence in sentences(view.message))
    shapes = (tuple(word.removesuffix("s") for word in sentence if not word.isdigit()) for sentence in said)
    return {shape for shape in shapes if shape}
