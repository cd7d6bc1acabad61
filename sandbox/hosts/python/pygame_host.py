"""Stands between a program and the real pygame, which draws on SDL's dummy display."""

from __future__ import annotations

import os

from .panes import PATCH, Pane, clipped
from .pygame_events import Events
from .pygame_texts import Texts
from .sounds import silence_mixer
from .stand_in import replace, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .window import Window

_DESKTOP = 1920, 1080
_CLOSED = ("not initialized", "display surface quit", "display mode not set", "module quit", "surface is not")


class Screen(Pane):
    """The display as it was last flipped."""

    def __init__(self, pygame: Any, texts: Texts, events: Events, size: tuple[int, int]) -> None:
        self._pygame, self._texts, self._events = pygame, texts, events
        self.size = size
        self._pixels = bytearray(4 * size[0] * size[1])
        self._surface = pygame.image.frombuffer(self._pixels, size, "BGRA")
        self._pieces: list = []
        self._widgets: list[dict] | None = None
        self._patches = b""
        self.click, self.key = events.click, events.key  # pyright: ignore[reportAttributeAccessIssue]

    @property
    def title(self) -> str:  # pyright: ignore[reportIncompatibleVariableOverride]
        return (self._pygame.display.get_caption() or [""])[0]

    def show(self, surface: Any) -> bool:
        """Says whether the picture changed."""
        pixels = surface.get_buffer()
        if self._pixels.startswith(pixels):
            return False
        memoryview(self._pixels)[:] = pixels
        self._pieces, self._widgets, self._patches = self._texts.on(surface), None, b""
        return True

    def widgets(self) -> list[dict]:
        if self._widgets is None:
            self._widgets = self._texts.visible(self._pieces, self._surface)
        return self._widgets

    def picture(self) -> bytes:
        return self._pygame.image.tobytes(self._surface, "RGB")

    def patches(self, boxes: list[list[int]]) -> bytes:
        self._patches = self._patches or b"".join(map(self._patch, boxes))
        return self._patches

    def _patch(self, box: list[int]) -> bytes:
        if not (inside := clipped(box, (0, 0, *self.size))):
            return bytes(3 * PATCH * PATCH)
        small = self._pygame.transform.smoothscale(self._surface.subsurface(inside), (PATCH, PATCH))
        return self._pygame.image.tobytes(small, "RGB")


class PygameHost:
    def __init__(self, server: Window) -> None:
        self._server = server
        self._pygame: Any = None
        self._screen: Screen | None = None
        self._images: dict[tuple, Any] = {}
        self._is_on = False
        self.version = 0
        server.loader.after_import("pygame", self._adjust)

    def panes(self) -> list[Pane]:
        return [self._screen] if self._screen else []

    def lay_out(self) -> None:
        pass

    def is_about_closing(self, error: BaseException) -> bool:
        return bool(self._pygame) and any(words in str(error).lower() for words in _CLOSED)

    def close(self) -> None:
        if self._pygame:
            self._quit()
            self._events.reset()
            self.version = 0

    def _adjust(self, pygame: Any) -> None:
        self._pygame, display = pygame, pygame.display
        self._texts = Texts(pygame, self._server.files.found)
        self._events = Events(pygame, self._server, self)
        silence_mixer(pygame.mixer)
        replace(pygame, "init", self._init)
        replace(pygame, "get_init", lambda: self._is_on)
        replace(pygame, "quit", self._quit)
        wrap(display, "init", self._init_display)
        wrap(display, "quit", self._quit_display)
        wrap(display, "set_mode", self._set_mode)
        wrap(display, "flip", self._flip)
        wrap(display, "update", self._flip)
        replace(display, "toggle_fullscreen", lambda: 1)
        replace(display, "get_active", lambda: bool(self._screen))
        for name in ("set_cursor", "set_system_cursor"):  # the dummy display has none
            replace(pygame.mouse, name, lambda *args, **options: None)
        wrap(pygame.image, "load", self._load)
        if hasattr(pygame, "Window"):
            replace(pygame, "Window", self._refuse_window)
        self._server.loaded()

    def _refuse_window(self, *args: object, **options: object) -> None:
        raise self._server.refuse("unsupported", "Only a window from pygame.display can be clicked.")

    def _init(self) -> tuple[int, int]:
        self._is_on = True
        self._pygame.display.init()
        self._texts.init()
        return 5, 0

    def _init_display(self, real: Callable) -> None:
        os.environ["SDL_VIDEODRIVER"] = "dummy"  # whatever the program has asked for
        real()

    def _quit(self) -> None:
        self._is_on = False
        self._pygame.display.quit()

    def _quit_display(self, real: Callable) -> None:
        if self._screen and self._server.live and len(self._server.panes.showing()) == 1:
            self._server.take_still()
        if self._pygame.display.get_init():
            self._pygame.display.set_caption("pygame window")
        self._screen = None
        real()

    def _set_mode(
        self, real: Callable, size: Any = (0, 0), flags: int = 0, *more: object, **options: object
    ) -> Any:
        if flags & self._pygame.OPENGL:
            raise self._server.refuse("unsupported", "Programs have no OpenGL here.")
        self._pygame.display.init()
        surface = real(size if tuple(size) != (0, 0) else _DESKTOP, 0, 32)
        earlier = self._screen
        if not earlier or earlier.size != surface.get_size():
            self._screen = Screen(self._pygame, self._texts, self._events, surface.get_size())
            self._screen.id = earlier.id if earlier else -1
            self.version += 1
        if not earlier:
            self._server.opened()
            self._events.window_opened()
        return surface

    def _flip(self, real: Callable, *args: object, **options: object) -> None:
        self._server.check()
        if not self._screen:
            real(*args, **options)  # for its errors
        elif self._screen.show(self._pygame.display.get_surface()):
            self.version += 1

    def _load(self, real: Callable, file: Any, *more: object, **options: object) -> Any:
        """Each run would decode the same files again."""
        if not isinstance(file, str | os.PathLike):
            return real(file, *more, **options)
        with open(file, "rb") as opened:
            key = os.fspath(file), opened.read()
        if key not in self._images:
            self._images[key] = real(self._server.files.found(file))
        return self._images[key].copy()
