"""Numbers the panes of every toolkit, finds what a gesture means, and makes stills."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .window import Window

PATCH = 12


class Pane:
    """What a toolkit's window or dialog offers. Widgets are as in `sandbox/stills.py`."""

    id = -1  # until it first shows
    title, size, modal = "", (0, 0), False
    has_picture = True

    def widgets(self) -> list[dict]:
        raise NotImplementedError

    def picture(self) -> bytes:
        raise NotImplementedError

    def patches(self, boxes: list[list[int]]) -> bytes:
        raise NotImplementedError

    def click(self, x: int, y: int) -> None:
        """Like the rest, it does nothing where that can't be done."""

    def use(self, widget: dict) -> None:
        left, top, width, height = widget["box"]
        self.click(left + width // 2, top + height // 2)

    def fill(self, widget: dict, text: str) -> None:
        pass

    def key(self, text: str) -> None:
        pass


class Panes:
    def __init__(self, server: Window) -> None:
        self._server = server
        self.reset()

    def reset(self) -> None:
        self._ids: dict[tuple, int] = {}  # by first title and size
        self._order: list[Pane] = []  # the latest last

    def showing(self) -> list[Pane]:
        panes = [pane for toolkit in self._server.toolkits for pane in toolkit.panes()]
        self._order = [pane for pane in self._order if pane in panes]
        for pane in panes:
            if pane.id < 0:
                pane.id = self._ids.setdefault((pane.title, pane.size), len(self._ids))
            if pane not in self._order:
                self._order.append(pane)
        latest = {pane.id: pane for pane in self._order}
        return [pane for pane in self._order if latest[pane.id] is pane]

    def have_closed(self) -> bool:
        return bool(self._ids) and not self.showing()

    def version(self) -> tuple:
        """It differs once anything may have changed."""
        return tuple(toolkit.version for toolkit in self._server.toolkits)

    def look(self, wanted: bool) -> tuple[list[dict], set[str]]:
        """A still, and its texts. Even an unwanted one gives panes and widgets their ids."""
        for toolkit in self._server.toolkits:
            toolkit.lay_out()
        seen = [(pane, pane.widgets()) for pane in self.showing()]
        texts = {text for pane, widgets in seen for text in (pane.title, *(w["text"] for w in widgets))}
        return [self._described(pane, widgets) for pane, widgets in seen if wanted], texts

    def _described(self, pane: Pane, widgets: list[dict]) -> dict:
        shots = self._server.shots
        described = {
            "id": pane.id,
            "title": pane.title,
            "size": pane.size,
            "widgets": widgets,
            "modal": pane.modal,
        }
        if pane.has_picture and shots.get("pictures"):
            from zlib import compress

            described["picture"] = _as_text(compress(pane.picture(), 1))
        if pane.has_picture and shots.get("patches") and shots.get("pane", 0) == pane.id:
            described["patches"] = _as_text(pane.patches(shots["patches"]))
        return described

    def perform(self, gesture: dict) -> None:
        verb, text, panes = gesture["verb"], gesture["text"], self.showing()
        modal = [place for place, pane in enumerate(panes) if pane.modal]
        panes = panes[modal[-1] if modal else 0 :][::-1]
        if verb == "key" and panes:
            panes[0].key(text)
        elif verb == "press":
            _press(panes, text)
        elif verb != "line" and (pane := next((each for each in panes if each.id == gesture["pane"]), None)):
            wanted = gesture["widget"]
            widget = (
                next((each for each in pane.widgets() if each["id"] == wanted), None) if wanted >= 0 else None
            )
            if verb == "fill":
                if widget and widget["kind"] in ("field", "area") and widget["enabled"]:
                    pane.fill(widget, text)
            elif widget:
                pane.use(widget)
            elif 0 <= gesture["x"] < pane.size[0] and 0 <= gesture["y"] < pane.size[1]:
                pane.click(gesture["x"], gesture["y"])


def _press(panes: list[Pane], text: str) -> None:
    for kinds in (("button", "menu", "option"), ("drawn", "label")):
        for pane in panes:
            for widget in reversed(pane.widgets()):
                if widget["kind"] in kinds and widget["text"] == text and widget.get("enabled", True):
                    pane.use(widget)
                    return


def clipped(box: tuple | list, within: tuple) -> tuple[int, int, int, int] | None:
    left, top = max(box[0], within[0]), max(box[1], within[1])
    right, bottom = min(box[0] + box[2], within[0] + within[2]), min(box[1] + box[3], within[1] + within[3])
    return (left, top, right - left, bottom - top) if right > left and bottom > top else None


def _as_text(data: bytes) -> str:
    from binascii import b2a_base64

    return b2a_base64(data, newline=False).decode()
