"""Stands in for Tk's message box."""

from __future__ import annotations

from .panes import Pane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tk_host import TkHost

_BUTTONS = {
    "ok": "OK",
    "okcancel": "OK Cancel",
    "yesno": "Yes No",
    "yesnocancel": "Yes No Cancel",
    "retrycancel": "Retry Cancel",
    "abortretryignore": "Abort Retry Ignore",
}
_WIDTH, _ROW, _BUTTON = 360, 30, 100


class MessageBox(Pane):
    modal, has_picture = True, False

    def __init__(self, title: str, texts: list[str], buttons: list[str]) -> None:
        self.title, self.size, self.answer = title, (_WIDTH, 3 * _ROW), ""
        self._buttons = buttons
        self._widgets = [
            *(
                {"kind": "label", "text": text, "box": (0, n * _ROW, _WIDTH, _ROW)}
                for n, text in enumerate(texts)
            ),
            *(
                {
                    "kind": "button",
                    "text": text,
                    "box": (n * _BUTTON, 2 * _ROW, _BUTTON, _ROW),
                    "listens": True,
                }
                for n, text in enumerate(buttons)
            ),
        ]
        for number, widget in enumerate(self._widgets):
            widget["id"] = number

    def widgets(self) -> list[dict]:
        return self._widgets

    def click(self, x: int, y: int) -> None:
        if y >= 2 * _ROW and x // _BUTTON < len(self._buttons):
            self.answer = self._buttons[x // _BUTTON]

    def key(self, text: str) -> None:
        if text == "Return" or (text == "Escape" and "Cancel" in self._buttons):
            self.answer = self._buttons[0] if text == "Return" else "Cancel"


def ask(host: TkHost, options: dict) -> str:
    if not (buttons := _BUTTONS.get(options.get("-type", "ok"), "").split()):
        raise host.tkinter.TclError(f'bad -type value "{options["-type"]}"')
    texts = [_as_text(options[name]) for name in ("-message", "-detail") if name in options]
    box = MessageBox(_as_text(options.get("-title", "")), texts, buttons)
    host.check()
    host.server.opened()
    host.dialogs.append(box)
    try:
        if len(buttons) == 1:
            host.server.take_still()
            return "ok"
        host.loop(lambda: box.answer)
        return box.answer.lower()
    finally:
        host.dialogs = [each for each in host.dialogs if each is not box]
        host.version += 1


def _as_text(value: object) -> str:
    return " ".join(map(_as_text, value)) if isinstance(value, tuple | list) else str(value)
