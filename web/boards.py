"""Boards as SVG, still or stepping through slides. They need base.css and boards.css."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup, escape

from ..engine import Grid, State, TwoPlayerState
from ..engine.grid import Place
from ..engine.record import Record
from ..engine.state import board_rows
from ..grader.results import Look
from .pictures import Picture
from .pictures.program import ProgramPicture
from .pictures.shapes import Layer


class Slide(NamedTuple):
    grid: Grid
    caption: str = ""
    last: Sequence[Place] = ()
    line: Sequence[Place] = ()


def _framed(picture: Picture, content: str, label: str) -> Markup:
    box = " ".join(f"{number:g}" for number in picture.box)
    return Markup(
        f'<svg class="board {picture.name}" viewBox="{box}" role="img" aria-label="{escape(label)}">'
        f"{picture.backdrop()}{content}</svg>"
    )


def picture_svg(picture: Picture, layers: Iterable[Layer], label: str) -> Markup:
    return _framed(picture, "".join(layer.svg() for layer in layers), label)


def layers_svg(style: str, layers: Iterable[Layer]) -> str:
    """One cell with no backdrop, as a token beside a player's name."""
    content = "".join(layer.svg() for layer in layers)
    return f'<svg class="board {style}" viewBox="0 0 10 10" aria-hidden="true">{content}</svg>'


def position_layers(picture: Picture, state: State, before: State | None) -> list[Layer]:
    if not isinstance(state, TwoPlayerState):
        return picture.position(state)
    last = changed_cells(before.grid, state.grid) if before else ()
    return picture.position(state) + picture.marks(last, state.winning_cells())


def changed_cells(before: Grid, after: Grid) -> list[Place]:
    """The cells that a move filled or emptied. One that only changed sides was flipped, not played."""
    changes = enumerate(zip(before.cells, after.cells, strict=False))
    return [divmod(at, after.columns) for at, (old, new) in changes if old != new and "." in (old, new)]


def stepper_html(game: type[State], slides: Sequence[Slide], look: Look | None = None) -> Markup:
    """A board that stepper.js steps through. It opens on the last slide, as it does with no script."""
    picture = Picture.for_game(game)(slides[-1].grid.rows, slides[-1].grid.columns)
    picture = ProgramPicture(picture, look) if look else picture
    layers = [picture.pieces(slide.grid) + picture.marks(slide.last, slide.line) for slide in slides]
    return _stepper(picture, layers, [slide.caption for slide in slides], slides[-1].grid)


def _or_the_one_before(before: bytes, picture: bytes) -> bytes:
    return picture or before


def pictures_html(pictures: Sequence[bytes], captions: Sequence[str]) -> Markup:
    """Pictures of a program's own window, as a stepper. A step with none keeps the one before it."""
    shown: Iterable[bytes] = accumulate(pictures, _or_the_one_before)
    images = Markup().join(
        Markup('<img src="data:image/png;base64,{}" alt="The window. {}">').format(
            b64encode(picture).decode(), caption
        )
        for picture, caption in zip(shown, captions, strict=True)
    )
    return _figure(Markup('<div class="frames window">{}</div>').format(images), captions)


def record_html(record: Record, own_captions: Sequence[str] = ()) -> Markup:
    """A whole game, as a stepper with a caption for the start and for each move."""
    state = record.start()
    states, captions, names = [state], ["Start"], record.players
    for number, (before, move, state) in enumerate(record.steps(), 1):
        who = f"{names[before.turn]}: " if before.turn < len(names) else ""
        states.append(state)
        captions.append(f"{number}. {who}{before.format_move(move)}")
    captions = own_captions or captions
    if not state.grid.cells:
        texts = Markup().join(Markup("<pre>{}</pre>").format("\n".join(board_rows(each))) for each in states)
        return _figure(Markup('<div class="frames">{}</div>').format(texts), captions)
    picture = Picture.for_game(type(state)).of(states[0])
    layers = [
        position_layers(picture, now, before) for before, now in zip([None, *states], states, strict=False)
    ]
    return _stepper(picture, layers, captions, state.grid)


def _stepper(picture: Picture, slides: list[list[Layer]], captions: Iterable[str], final: Grid) -> Markup:
    content = "".join(_over_time(layer) for layer in zip(*slides, strict=True))
    return _figure(_framed(picture, content, f"At the end: {picture.describe(final)}"), captions)


def _figure(board: Markup, captions: Iterable[str]) -> Markup:
    spans = Markup().join(Markup("<span>{}</span>").format(caption) for caption in captions)
    return Markup('<figure class="stepper">{}<figcaption class="frames">{}</figcaption></figure>').format(
        board, spans
    )


def _over_time(slides: Sequence[Layer]) -> str:
    """One layer through all the slides. A shape is written once, with when it comes and when it goes."""
    since: dict[str, int] = {}
    lives: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for number, parts in enumerate([*(set(slide.parts) for slide in slides), set()]):
        for part in sorted(since.keys() - parts):
            lives[since.pop(part), number].append(part)
        since |= dict.fromkeys(parts - since.keys(), number)
    return "".join(
        Layer(slides[0].style, parts).svg(
            f' data-from="{first}"' + f' data-until="{end}"' * (end < len(slides))
        )
        for (first, end), parts in lives.items()
    )
