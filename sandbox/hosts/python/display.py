"""Starts an Xvfb for Tk on Linux, as our own child, so it is confined, measured and ended as the program is.

Some levels of isolation refuse every new socket, and none needs to allow one for this. The display's one
connection is made before the host starts. A filter then hands its ends to Xvfb and Xlib when they ask for a socket.
"""

from __future__ import annotations

import _socket
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SCREEN = 1920, 1080
_GIVEN = 3, 4  # the listener, and the client that is connected to it
_OPTIONS = (
    f"-screen 0 {SCREEN[0]}x{SCREEN[1]}x24 -dpi 96 -ac -terminate -nolisten tcp -nolisten unix -fp built-ins "
    "-extension GLX -extension MIT-SHM"
)
# Xvfb passes its keymap through a file in /var/lib/xkb or /tmp, and no option changes that. Programs can't write
# there, so we run a copy that passes it through its standard output.
_KEYMAP_FILE = {b'"%s%s.xkm"\0': b'"-"       \0', b"%s%s.xkm\0": b"dev/fd/1\0"}
_NO_NEW_PRIVILEGES, _SECCOMP, _FILTER = 38, 22, 2


class NoDisplay(Exception):
    """Says why not."""


def linked_sockets(folder: str) -> list[int]:
    """A listener that has no address any more, and a client that it has yet to accept."""
    listener, client = _socket.socket(_socket.AF_UNIX), _socket.socket(_socket.AF_UNIX)
    handle = os.open(folder, os.O_RDONLY)
    try:
        path = f"/proc/self/fd/{handle}/.display"  # an address is too short for some paths
        listener.bind(path)
        listener.listen()
        client.connect(path)
        os.unlink(path)
    finally:
        os.close(handle)
    return [listener.detach(), client.detach()]


def connect(settings: dict, first_window: Callable[[], Any]) -> Any:
    """Start the display, and make the window that opens Tk's connection to it. No socket can be made after that."""
    if not settings["display_filters"]:
        raise NoDisplay("this processor isn't supported")
    lending, refusing = map(bytes.fromhex, settings["display_filters"])
    listener, client = linked_sockets(".") if settings["portable"] else _GIVEN
    log = os.memfd_create("log")
    try:
        _add_filter(lending)
        _start(settings["xvfb"], listener, log)
        os.close(listener)
        os.dup2(client, 0)
        os.close(client)
        window = first_window()
        _add_filter(refusing)
        return window
    except Exception as error:
        said = os.pread(log, 400, 0).decode(errors="replace").split()
        raise NoDisplay(" ".join([f"{error}.", *said])) from None
    finally:
        os.close(log)


def _start(xvfb: str, listener: int, log: int) -> None:
    with open(xvfb, "rb") as file:
        code = file.read()
    for old, new in _KEYMAP_FILE.items():
        code = code.replace(old, new)
    here = os.getcwd()
    with open(os.memfd_create("Xvfb"), "wb") as copy, open(os.memfd_create("keymap")) as keymap:
        copy.write(code)
        copy.flush()
        files = (listener, keymap.fileno(), log, log)
        os.chdir("/")
        try:
            os.posix_spawn(
                f"/proc/self/fd/{copy.fileno()}",
                ["Xvfb", *_OPTIONS.split(), "-displayfd", "3"],  # with that, it makes no lock file
                {},
                file_actions=[
                    *((os.POSIX_SPAWN_DUP2, file, number) for number, file in enumerate(files)),
                    (os.POSIX_SPAWN_CLOSE, _GIVEN[1]),
                ],
            )
        finally:
            os.chdir(here)


def _add_filter(code: bytes) -> None:
    import ctypes
    from _struct import pack

    prctl, program = ctypes.CDLL(None, use_errno=True).prctl, ctypes.create_string_buffer(code)
    zeros = [ctypes.c_long(0)] * 3
    described = pack("HP", len(code) // 8, ctypes.addressof(program))
    if prctl(_NO_NEW_PRIVILEGES, ctypes.c_long(1), *zeros) or prctl(
        _SECCOMP, ctypes.c_long(_FILTER), described
    ):
        raise OSError(f"system calls can't be filtered ({os.strerror(ctypes.get_errno())})")


def camera_for(interpreter: int) -> Camera | None:
    """None where Tk and Xlib are built into Python, which then hides their functions."""
    try:
        return Camera(interpreter)
    except AttributeError:
        return None


class Camera:
    """Takes pictures of windows, on Tk's own connection."""

    def __init__(self, interpreter: int) -> None:
        import ctypes
        from ctypes import POINTER, c_int, c_long, c_void_p

        self._ctypes = ctypes
        self._library = library = ctypes.CDLL(
            sys.modules["_tkinter"].__dict__.get("__file__")
        )  # with Tk and Xlib
        library.Tk_MainWindow.restype = POINTER(c_void_p)
        library.XGetImage.restype = c_void_p
        library.XGetImage.argtypes = [c_void_p, c_long, c_int, c_int, c_int, c_int, c_long, c_int]
        self._display = c_void_p(library.Tk_MainWindow(c_void_p(interpreter))[0])  # a window's first field
        root = c_long(library.XDefaultRootWindow(self._display))
        library.XWarpPointer(self._display, c_long(0), root, 0, 0, 0, 0, *SCREEN)  # out of the way

    def keep_whole(self, window: int) -> None:
        """Have the server keep what other windows cover of it, and what is off the screen."""
        ctypes = self._ctypes
        attributes = (ctypes.c_int * 28)()  # an XSetWindowAttributes
        attributes[10] = 1  # backing_store = WhenMapped
        self._library.XChangeWindowAttributes(
            self._display, ctypes.c_long(window), ctypes.c_long(1 << 6), attributes
        )

    def pixels(self, window: int, width: int, height: int) -> bytes:
        """Blue, green, red and a spare byte for each."""
        ctypes, library = self._ctypes, self._library
        image = library.XGetImage(self._display, window, 0, 0, width, height, -1, 2)
        if not image:
            return bytes(4 * width * height)
        try:
            return ctypes.string_at(ctypes.c_void_p.from_address(image + 16).value or 0, 4 * width * height)
        finally:
            library.XDestroyImage(ctypes.c_void_p(image))
