"""What tkinter is given in place of a Tcl interpreter. It passes on all but the commands that wait, and makes
those that are peculiar to Windows work.
"""

from __future__ import annotations

import time

from .tk_dialogs import ask
from .tk_panes import TkPane

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .tk_host import TkHost

_ICONS = ("iconbitmap", "iconphoto", "iconmask")
_ONLY_ELSEWHERE = ("-toolwindow", "-disabled", "-transparentcolor", "-transparent", "-topmost", "-alpha")
_SYSTEM_COLOURS = {"text": "#000000", "highlight": "#0078d7", "window": "#ffffff", "system": "#f0f0f0"}
_QUERIES = ("cget", "get", "bbox", "find", "itemcget", "gettags")
# A button is never active as it is invoked, as on Windows, and no real menu is posted.
_BINDINGS = {
    **dict.fromkeys(("Button", "Checkbutton", "Radiobutton"), "%W invoke"),
    **dict.fromkeys(("Menubutton", "TMenubutton", "TCombobox"), ""),
}


class Interpreter:
    def __init__(self, host: TkHost, real: Any) -> None:
        self.host, self.real = host, real
        self.is_open = True
        self.grab = self.focus = ""  # the window that has each
        self.pointer = 0, 0  # on the screen
        self._panes: dict[str, TkPane] = {}
        self._made: list[TkPane] = []  # with those that have closed
        self._commands: set[str] = set()
        self._error = host.tkinter.TclError
        self._own: dict[str, Callable] = {
            "after": self._after,
            "update": self._update,
            "tkwait": self._wait,
            "vwait": lambda name: self._wait("variable", name),
            "grab": self._grab,
            "focus": self._focus,
            "destroy": self._destroy,
            "toplevel": self._toplevel,
            "wm": self._wm,
            "winfo": self._winfo,
            "tk_dialog": self._refuse,
            "image": self._image,
            "tk_messageBox": lambda *options: ask(host, dict(zip(options[::2], options[1::2], strict=True))),
            **dict.fromkeys(("bell", "tk_popup", "tk_chooseColor", "tk_chooseDirectory"), lambda *args: ""),
            **dict.fromkeys(("tk_getOpenFile", "tk_getSaveFile"), lambda *args: ""),
        }
        real.willdispatch()  # so that other threads may call it
        for kind, release in _BINDINGS.items():
            for event in ("<Enter>", "<Leave>", "<Motion>", "<Button-1>"):
                real.call("bind", kind, event, "")
            real.call("bind", kind, "<ButtonRelease-1>", release)
        real.call("option", "add", "*insertOffTime", 0)  # a cursor would blink by real time
        real.call("proc", "bgerror", "message", "")
        real.call("proc", "::tk::PlaceWindow", "args", "")  # it would move a window on to the screen
        real.call("wm", "title", ".", str(real.call("wm", "title", ".")).partition(" #")[0])  # not "tk #2"
        self._add_pane(".")

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def call(self, *words: Any) -> Any:
        if len(words) == 1 and type(words[0]) is tuple:
            words = words[0]
        if None in words:
            words = words[: words.index(None)]
        if own := self._own.get(str(words[0])) if self.is_open else None:
            return own(*words[1:])
        return self._pass_on(*words)

    def _pass_on(self, *words: Any) -> Any:
        host = self.host
        if self not in host.interpreters:  # what is left of an earlier run is being collected
            return self.real.call(words)
        if words[0] != "winfo" and not _is_a_query(words):
            host.note_change(words)
        try:
            result = self.real.call(words)
        except self._error as error:
            mended = tuple(_as_on_linux(word, str(error)) for word in words)
            if mended == words:
                raise
            result = self._pass_on(*mended)
        if host.failure:
            host.check()
        return result

    def globalsetvar(self, name: str, value: object) -> None:
        self.host.version += 1
        self.real.globalsetvar(name, value)

    def createcommand(self, name: str, function: Callable) -> None:
        self._commands.add(name)
        self.real.createcommand(name, function)

    def deletecommand(self, name: str) -> None:
        self._commands.discard(name)
        self.real.deletecommand(name)

    def mainloop(self, threshold: int = 0) -> None:
        self.host.mainloop()

    def quit(self) -> None:
        self.host.quit()

    def dooneevent(self, flags: int = 0) -> int:
        self.host.update()
        return 0

    def evaluate(self, *words: object) -> None:
        """As Tk runs a timer or a binding: its failure goes nowhere."""
        try:  # noqa: SIM105
            self.real.call("uplevel", "#0", *words)
        except self._error:
            pass

    def exists(self, path: str) -> bool:
        return self.is_open and bool(self.real.call("winfo", "exists", path))

    def panes(self) -> list[TkPane]:
        return [pane for path, pane in list(self._panes.items()) if self.exists(path) and pane.is_showing()]

    def lay_out(self) -> bool:
        return any([pane.lay_out() for path, pane in list(self._panes.items()) if self.exists(path)])  # noqa: C419

    def close(self, spare: Any) -> None:
        """The program's functions go first, since they must not run again, and would keep it in memory."""
        for name in list(self._commands):
            self.evaluate(("rename", name, ""))
        self.evaluate(("destroy", "."))
        self.is_open = False
        for pane in self._made:  # Tcl aborts if another thread is the one to collect an interpreter
            vars(pane).clear()
        self.real, self._panes, self._own = spare, {}, {}

    def _after(self, when: Any, *script: Any) -> Any:
        host = self.host
        if when in ("info", "cancel"):
            names = {f"after#{timer[1]}": timer[3] for timer in host.timers}
            if when == "cancel":
                return host.cancel_timer(script[0])
            if script and script[0] not in names:
                raise self._error(f'event "{script[0]}" doesn\'t exist')
            return (names[script[0]], "timer") if script else tuple(names)
        milliseconds = 0 if when == "idle" else self.real.getint(str(when))
        if script:
            return host.add_timer(self, milliseconds, script[0])
        host.check()
        return time.sleep(max(milliseconds, 0) / 1000)

    def _update(self, only: str = "") -> None:
        if not only:
            self.host.update()
        elif not self.host.has_only_drawn():
            self._pass_on("update", only)

    def _wait(self, what: str, name: object) -> None:
        if what == "window":
            self.host.loop(lambda: not self.exists(str(name)))
        elif what == "variable":
            written: list = []
            command = f"written{len(self._commands)}"
            self.createcommand(command, lambda *args: written.append(True))
            self.real.call("trace", "add", "variable", f"::{name}", "write", command)
            self.host.loop(lambda: written or not self.is_open)
            self.real.call("trace", "remove", "variable", f"::{name}", "write", command)
        else:
            self.host.lay_out()

    def _grab(self, action: str, *windows: object) -> str:
        """A real one would fail on a window that isn't showing yet, which Windows allows."""
        window = str(windows[-1]) if windows else ""
        if action == "set" or (action == "release" and window == self.grab):
            self.grab = window if action == "set" else ""
        if action == "status":
            return "local" if window == self.grab else "none"
        return self.grab if action == "current" and self.grab and self.exists(self.grab) else ""

    def _focus(self, *words: object) -> str:
        """A real one would take the keyboard from the user."""
        if words and words[0] not in ("-displayof", "-lastfor"):
            self.focus = str(words[-1])
        return self.focus if self.focus and self.exists(self.focus) else ""

    def _destroy(self, path: object) -> None:
        self._pass_on("destroy", path)
        self._panes.pop(str(path), None)
        self.is_open = str(path) != "."

    def before_closing(self, path: str) -> None:
        """tkinter destroys a window's widgets before the window."""
        server = self.host.server
        if server.live and self.exists(path):
            showing = server.panes.showing()
            closing = [pane for name, pane in self._panes.items() if path in (".", name)]
            if showing and all(pane in closing for pane in showing):
                server.take_still()

    def _toplevel(self, path: str, *options: object) -> object:
        self.host.server.opened()
        made = self._pass_on("toplevel", path, *options)
        self._add_pane(path)
        return made

    def _add_pane(self, path: str) -> None:
        self._panes[path] = TkPane(self, path)
        self._made.append(self._panes[path])

    def _wm(self, action: str, path: object, *args: Any) -> Any:
        pane = self._panes.get(str(path))
        attribute, value = args[:2] if action == "attributes" and len(args) > 1 else ("", "")
        if action in _ICONS or attribute in _ONLY_ELSEWHERE:
            return ""
        if not pane:
            return self._pass_on("wm", action, path, *args)
        if attribute in ("-fullscreen", "-zoomed"):
            return pane.set_state("zoomed") if self.real.getboolean(value) else ""
        if action == "state":
            return pane.set_state(args[0]) if args else pane.state
        if action in ("withdraw", "iconify", "deiconify"):
            return pane.set_state("normal" if action == "deiconify" else "withdrawn")
        if action == "geometry" and args and (size := str(args[0]).replace("-", "+").partition("+"))[1]:
            return size[0] and self._pass_on("wm", action, path, size[0])  # it stays where we put it
        if action in ("transient", "overrideredirect") and args:
            return ""
        return self._pass_on("wm", action, path, *args)

    def _winfo(self, what: str, *words: Any) -> Any:
        x, y = self.pointer
        if what.startswith("pointer"):
            return {"pointerx": x, "pointery": y}.get(what, (x, y))
        return self._pass_on("winfo", what, *words)

    def _refuse(self, *words: object) -> None:
        raise self.host.server.refuse("unsupported", "A dialog from tkinter.dialog can't be clicked.")

    def _image(self, *words: Any) -> Any:
        return self._pass_on("image", *map(self._with_file, ("", *words), words))

    def _with_file(self, option: object, word: Any) -> Any:
        return self.host.server.files.found(word) if option == "-file" else word


def _is_a_query(words: tuple) -> bool:
    return len(words) > 1 and (words[1] in _QUERIES or (words[1] == "coords" and len(words) == 3))


def _as_on_linux(word: Any, complaint: str) -> Any:
    """A word that Tk has complained of, if it is a colour, cursor or theme that only another system has."""
    if not isinstance(word, str) or not (f'"{word}"' in complaint or f"::{word}" in complaint):
        return word
    if "color" in complaint and word.lower().startswith("system"):
        return next(colour for part, colour in _SYSTEM_COLOURS.items() if part in word.lower())
    if "cursor" in complaint:
        return "arrow"
    return "default" if word in ("vista", "xpnative", "winnative", "aqua") else word
