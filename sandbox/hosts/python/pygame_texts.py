"""Follows each rendered text from surface to surface, and tells from the pixels whether it can still be read."""

from __future__ import annotations

import os

from .panes import clipped
from .stand_in import replace, replace_methods, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SAMPLES = 24  # points of ink, and as many of paper
LEAST_CONTRAST = 24  # summed over red, green and blue
MOST_PIECES = 400  # on one surface

# A piece is a text, its box on some surface, the surface that it was rendered as, and its colour.


class Texts:
    def __init__(self, pygame: Any, found: Callable[[Any], Any]) -> None:
        from weakref import WeakKeyDictionary

        self._pygame, self._found = pygame, found
        self._pieces: Any = WeakKeyDictionary()
        self._samples: dict[tuple, tuple[list, list]] = {}
        self._freetype: Any = __import__("pygame.freetype").freetype
        self._use_one_font()
        self._follow_rendering()
        self._follow_surfaces()

    def init(self) -> None:
        self._pygame.font.init()
        self._freetype.init()

    def on(self, surface: Any) -> list[tuple]:
        return self._pieces.get(surface, [])

    def _use_one_font(self) -> None:
        """pygame's own stands for every font of the system, and any that is missing, on every machine."""
        font, sysfont = self._pygame.font, self._pygame.sysfont
        own = os.path.join(os.path.dirname(self._pygame.__file__), font.get_default_font())
        replace(sysfont, "initsysfonts", lambda: None)
        replace(font, "match_font", lambda *args, **options: own)
        replace(font, "get_fonts", lambda: ["freesansbold"])
        replace(font, "quit", lambda: None)

        def finding(real: type) -> type:
            def __init__(font: Any, file: Any = None, *args: Any, **options: Any) -> None:
                if isinstance(file, str | os.PathLike):
                    file = self._found(file) if os.path.exists(file) else own
                real.__init__(font, *[file][: "filename" not in options], *args, **options)

            return type("Font", (real,), {"__init__": __init__})

        self._fonts = font.Font, self._freetype.Font
        font.Font = self._pygame.Font = sysfont.Font = finding(font.Font)
        self._freetype.Font = finding(self._freetype.Font)

    def _follow_rendering(self) -> None:
        font, freetype = self._fonts
        render, render_free, render_to = font.render, freetype.render, freetype.render_to

        def rendered(self_: Any, text: Any, antialias: Any, color: Any, *more: Any, **options: Any) -> Any:
            return self._note(render(self_, text, antialias, color, *more, **options), text, color)

        def rendered_free(self_: Any, text: Any, fgcolor: Any = None, *more: Any, **options: Any) -> Any:
            surface, box = render_free(self_, text, fgcolor, *more, **options)
            return self._note(surface, text, self_.fgcolor if fgcolor is None else fgcolor), box

        def rendered_to(self_: Any, surf: Any, dest: Any, text: Any, *more: Any, **options: Any) -> Any:
            box = render_to(self_, surf, dest, text, *more, **options)
            self._carry(rendered_free(self_, text, *more, **options)[0], surf, dest)
            return box

        replace_methods(font, render=rendered)
        replace_methods(freetype, render=rendered_free, render_to=rendered_to)

    def _note(self, surface: Any, text: Any, colour: Any) -> Any:
        text = text.decode("latin-1") if isinstance(text, bytes) else text or ""
        if text.strip():
            colour = tuple(self._pygame.Color(colour))[:3]
            self._pieces[surface] = [(text, (0, 0, *surface.get_size()), surface.copy(), colour)]
        return surface

    def _follow_surfaces(self) -> None:
        kind, pieces = self._pygame.Surface, self._pieces
        blit, fill = kind.blit, kind.fill

        def blitted(
            target: Any, source: Any, dest: Any = (0, 0), area: Any = None, special_flags: int = 0
        ) -> Any:
            box = blit(target, source, dest, area, special_flags)
            if source in pieces:
                self._carry(source, target, dest, area)
            return box

        def each_blitted(target: Any, blit_sequence: Any, doreturn: Any = True) -> list:
            return [blitted(target, *each) for each in blit_sequence]

        def filled(target: Any, color: Any, rect: Any = None, special_flags: int = 0) -> Any:
            if rect is None and not special_flags:
                pieces.pop(target, None)
            return fill(target, color, rect, special_flags)

        def copying(real: Callable) -> Callable:
            return lambda *args, **options: self._copied(real, *args, **options)

        copies = {name: copying(getattr(kind, name)) for name in ("copy", "convert", "convert_alpha")}
        replace_methods(kind, blit=blitted, blits=each_blitted, fblits=each_blitted, fill=filled, **copies)
        for name in ("scale", "smoothscale", "scale_by", "smoothscale_by", "scale2x", "rotozoom"):
            wrap(self._pygame.transform, name, self._copied)

    def _copied(self, real: Callable, surface: Any, *args: Any, **options: Any) -> Any:
        copy = real(surface, *args, **options)
        if pieces := self.on(surface):
            scales = [
                new / max(old, 1) for new, old in zip(copy.get_size(), surface.get_size(), strict=True)
            ] * 2
            self._pieces[copy] = [
                (text, tuple(round(n * scale) for n, scale in zip(box, scales, strict=True)), *rest)
                for text, box, *rest in pieces
            ]
        return copy

    def _carry(self, source: Any, target: Any, dest: Any, area: Any = None) -> None:
        left, top = self._pygame.Rect(dest).topleft if len(dest) == 4 else (int(dest[0]), int(dest[1]))
        x, y = self._pygame.Rect(area).topleft if area else (0, 0)
        across, down = target.get_abs_offset()
        left, top, target = left - x + across, top - y + down, target.get_abs_parent()
        pieces = self.on(target)[-MOST_PIECES:]
        for text, box, *rest in self.on(source):
            box = box[0] + left, box[1] + top, box[2], box[3]
            pieces = [*(piece for piece in pieces if not _replaces(box, piece[1])), (text, box, *rest)]
        self._pieces[target] = pieces

    def visible(self, pieces: list[tuple], screen: Any) -> list[dict]:
        lines: list[dict] = []
        pieces = [piece for piece in pieces if self._can_be_read(piece, screen)]
        for text, box, _, colour in sorted(pieces, key=lambda piece: piece[1]):
            if line := next((line for line in lines if _runs_on(line, text, box)), None):
                gap = box[0] - line["box"][0] - line["box"][2]
                line["text"] += " " * (gap > box[3] / 8) + text
                line["box"] = tuple(self._pygame.Rect(line["box"]).union(box))
            else:
                look = " #{:02x}{:02x}{:02x} ".format(*colour)
                lines.append({"id": -1, "kind": "drawn", "box": box, "text": text, "look": look})
        for line in lines:
            line["text"], line["box"] = (
                " ".join(line["text"].split()),
                clipped(line["box"], screen.get_rect()),
            )
        return sorted(lines, key=lambda line: (line["box"][1], line["box"][0]))

    def _can_be_read(self, piece: tuple, screen: Any) -> bool:
        """Whether the points of its ink mostly have one colour, and those between them another."""
        (left, top, width, height), inside = piece[1], screen.get_rect().collidepoint
        ink, paper = (
            [
                screen.get_at(at)[:3]
                for x, y in points
                if inside(at := (left + int(x * width), top + int(y * height)))
            ]
            for points in self._points(piece)
        )
        if not ink or not paper:
            return False
        usual = sorted(ink)[len(ink) // 2]
        contrast = sorted(_distance(colour, usual) for colour in paper)[len(paper) // 3]
        alike = sum(_distance(colour, usual) < contrast / 2 for colour in ink)
        return contrast >= LEAST_CONTRAST and alike >= 0.7 * len(ink)

    def _points(self, piece: tuple) -> tuple[list, list]:
        """Of ink and of paper, as shares of its width and height."""
        text, _, surface, colour = piece
        width, height = surface.get_size()
        if (key := (text, width, height)) not in self._samples:
            scored = []
            for n in range(1, 25 * SAMPLES):  # these steps fill a square evenly
                x, y = int(n * 0.7548777 % 1 * width), int(n * 0.5698403 % 1 * height)
                pixel = surface.get_at((x, y))
                inked = pixel[3] * max(0, 1 - _distance(pixel, colour) / 200)
                scored.append((inked, ((x + 0.5) / width, (y + 0.5) / height)))
            most = max(scored)[0]
            self._samples[key] = (
                [at for inked, at in scored if inked >= 0.85 * most][:SAMPLES],
                [at for inked, at in scored if inked <= 0.05 * most][:SAMPLES],
            )
        return self._samples[key]


def _distance(one: Any, other: Any) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) + abs(one[2] - other[2])


def _replaces(box: tuple, older: tuple) -> bool:
    shared = clipped(box, older)
    return bool(shared) and 2 * shared[2] * shared[3] > max(box[2] * box[3], older[2] * older[3])


def _runs_on(line: dict, text: str, box: tuple) -> bool:
    """Whether a piece follows on in the same line. Single characters side by side may be the marks of a board."""
    left, top, width, height = line["box"]
    gap, level = box[0] - left - width, abs(2 * (box[1] - top) + box[3] - height) < min(height, box[3])
    are_marks = len(text.strip()) == 1 and len(line["text"].strip()) == 1
    return level and -height / 4 <= gap <= (1 if are_marks else 0.6 * min(height, box[3]))
