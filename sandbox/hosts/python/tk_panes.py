"""One window of Tk's: its state and picture, and the events that a person's hand would send it."""

from __future__ import annotations

from .clock import SECOND
from .display import SCREEN
from .panes import PATCH, Pane, clipped
from .tk_painter import paint
from .tk_widgets import Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .tk_interpreter import Interpreter

_CHARACTERS = {"Return": "\r", "Escape": "\x1b"}
_KEY_NAMES = {" ": "space", "+": "plus", "-": "minus", ".": "period", ",": "comma"}
_BUTTON_DOWN = 256
_OFF_THE_SCREEN = "+-20000+-20000"


class TkPane(Pane):
    def __init__(self, interpreter: Interpreter, path: str) -> None:
        self._interpreter, self._host, self._path = interpreter, interpreter.host, path
        self._call = interpreter.real.call
        self._ids: dict[object, int] = {}
        self._survey: Survey | None = None
        self._image: Any = None
        self._seen: object = None
        self._is_kept = False
        self.state = "normal"
        if (
            not self._host.camera
        ):  # it may be on the user's screen. Windows lays out nothing that is withdrawn.
            self._call("wm", "overrideredirect", path, 1)  # no frame, no place in the taskbar and no keyboard
            self._call("wm", "attributes", path, "-alpha", 0)
            self._call("wm", "geometry", path, _OFF_THE_SCREEN)

    def is_showing(self) -> bool:
        if self.state == "withdrawn" or not self._is_kept:
            return False
        call, path, grab = self._call, self._path, self._interpreter.grab
        self.title = str(call("wm", "title", path))
        self.size = call("winfo", "width", path), call("winfo", "height", path)
        self.modal = (
            bool(grab) and self._interpreter.exists(grab) and str(call("winfo", "toplevel", grab)) == path
        )
        self.has_picture = "!_query" not in path.rpartition(".")[2]  # from tkinter.simpledialog
        return True

    def set_state(self, state: str) -> str:
        self._host.version += 1
        self.state = "withdrawn" if state == "iconic" else state
        if state == "zoomed":
            self._call("wm", "geometry", self._path, f"{SCREEN[0]}x{SCREEN[1] - 80}")
        self._call("wm", "state", self._path, "withdrawn" if self.state == "withdrawn" else "normal")
        return ""

    def lay_out(self) -> bool:
        """Says whether Tk has more to do."""
        camera, was_kept = self._host.camera, self._is_kept
        self._is_kept = True
        if camera and not was_kept:
            camera.keep_whole(self._window())
        return not was_kept

    def _window(self) -> int:
        return int(str(self._call("winfo", "id", self._path)), 16)

    def _look(self) -> Survey:
        if not self._survey or self._seen != (self._host.version, self.size):
            self._seen, self._image = (self._host.version, self.size), None
            self._survey = Survey(self._interpreter.real, self._path, self.size, self._ids)
        return self._survey

    def widgets(self) -> list[dict]:
        return self._look().widgets

    def _painted(self) -> Any:
        from PIL import Image

        survey, camera = self._look(), self._host.camera
        if self._image is None and camera:
            pixels = camera.pixels(self._window(), *self.size)
            self._image = Image.frombuffer("RGB", self.size, pixels, "raw", "BGRX", 0, 1)
        elif self._image is None:
            self._image = paint(survey, self.size)
        return self._image

    def picture(self) -> bytes:
        return self._painted().tobytes()

    def patches(self, boxes: list[list[int]]) -> bytes:
        from PIL.Image import Resampling

        image, patches = self._painted(), []
        for box in boxes:
            left, top, width, height = clipped(box, (0, 0, *self.size)) or (0, 0, 0, 0)
            patch = width and image.resize(
                (PATCH, PATCH), Resampling.BOX, (left, top, left + width, top + height)
            )
            patches.append(patch.tobytes() if patch else bytes(3 * PATCH * PATCH))
        return b"".join(patches)

    def _run(self, *words: object) -> None:
        self._host.version += 1
        self._interpreter.evaluate(words)

    def use(self, widget: dict) -> None:
        if commands := self._look().commands.get(widget["id"]):
            for words in commands * widget["enabled"]:
                self._run(*words)
        else:
            super().use(widget)

    def click(self, x: int, y: int) -> None:
        path, left, top = self._look().at(x, y)
        root_x, root_y = self._call("winfo", "rootx", self._path), self._call("winfo", "rooty", self._path)

        def send(event: str, x: int, y: int, state: int = 0) -> None:
            if self._host.server.live and not self._host.failure:
                place = "-x", x - left, "-y", y - top, "-rootx", root_x + x, "-rooty", root_y + y
                self._interpreter.pointer = root_x + x, root_y + y
                moment = self._host.server.clock.now * 1000 // SECOND % 2**31
                self._run("event", "generate", path, event, *place, "-state", state, "-time", moment)

        def leave() -> None:
            nonlocal path, left, top
            send("<Motion>", x, y)  # a hand never leaves a widget in one jump
            rest = self._host.server.shots.get("rest", (0, 0))
            if (there := self._look().at(*rest))[0] == path:
                send("<Motion>", *rest)
            send("<Leave>", *rest)
            if any(rest):
                path, left, top = there
                send("<Enter>", *rest)
                send("<Motion>", *rest)

        send("<Enter>", x, y)
        send("<Motion>", x, y)
        self._host.leave = lambda: self._interpreter.exists(self._path) and leave()
        send("<ButtonPress-1>", x, y)
        send("<ButtonRelease-1>", x, y, _BUTTON_DOWN)

    def fill(self, widget: dict, text: str) -> None:
        path = self._interpreter.focus = self._look().paths[widget["id"]]
        self._send_to(path, ["<FocusIn>"], {})
        self._run(path, "delete", "1.0" if widget["kind"] == "area" else 0, "end")
        self._run(path, "insert", "end", text)
        self._send_to(path, ["<KeyRelease>"], {"A": text[-1:], "K": text[-1:]})

    def key(self, text: str) -> None:
        exists, name = self._interpreter.exists, _KEY_NAMES.get(text, text)
        path = self._interpreter.focus
        if not (path and exists(path) and str(self._call("winfo", "toplevel", path)) == self._path):
            path = self._path
        facts = {
            "A": _CHARACTERS.get(text, text),
            "K": name,
            "k": ord(_CHARACTERS.get(text, text).upper()[:1] or " "),
        }
        for kind in ("Key", "KeyRelease"):
            self._send_to(path, [f"<{kind}-{name}>", f"<{kind}>"], facts)

    def _send_to(self, path: str, events: list[str], facts: dict) -> None:
        """Run the bindings ourselves. Tk drops keys unless a window has the keyboard, which ours never take."""
        facts = facts | {"W": path, "T": 2, "%": "%"}
        try:
            for tag in self._call("bindtags", path):
                script = next(filter(None, (str(self._call("bind", tag, event)) for event in events)), "")
                first, *rest = script.split("%")
                script = first + "".join(self._quoted(facts.get(part[:1], 0)) + part[1:] for part in rest)
                self._host.version += 1
                if self._call("uplevel", "#0", ("catch", script)) == 3:  # break
                    break
        except self._host.tkinter.TclError:  # it has closed, or there is no such key
            pass

    def _quoted(self, value: object) -> str:
        return str(self._call("format", "%s", (str(value),)))
