"""A table: what one tab plays at. Its actions answer at once, and slow work goes on in the background."""

from abc import ABC, abstractmethod
from threading import Lock

from ...engine import BoardmarkError
from .view import Action, View

PATIENCE = 0.12  # the seconds for which a request waits for slow work, before it says "busy"
MOST_MESSAGES = 300


def sentence(text: object) -> str:
    words = str(text).rstrip(".")
    name = words.partition(" ")[0]
    return f"{words if '.' in name or ':' in name else words[:1].upper() + words[1:]}."


class Table(ABC):
    """The action NAME is done by the method `on_NAME`. A BoardmarkError there is shown as a refusal."""

    def __init__(self) -> None:
        self._lock = Lock()
        self.refusal = ""

    def handle(self, action: Action) -> View:
        with self._lock:
            if action.name != "tick":
                self.refusal = ""
            try:
                getattr(self, f"on_{action.name}", self._unknown)(action)
            except BoardmarkError as error:
                self.refusal = sentence(error)
            view = self.view()
            view.refusal, view.messages = self.refusal, view.messages[-MOST_MESSAGES:]
            return view

    def _unknown(self, action: Action) -> None:
        raise BoardmarkError("this game has no such action")

    def on_tick(self, action: Action) -> None:  # noqa: B027
        """Time has passed."""

    def on_outside(self, action: Action) -> None:  # noqa: B027
        """A click beside the board."""

    def close(self) -> None:  # noqa: B027
        """The tab has gone."""

    @abstractmethod
    def view(self) -> View: ...
