"""A state as an SVG that needs no page around it, for a notebook or a file."""

from markupsafe import escape

from ..engine import State
from .boards import position_layers
from .pictures import Picture
from .templating import inline

_CELL_PIXELS, _LEAST_PIXELS, _MOST_PIXELS = 36, 160, 480
_MOST_CELLS = 100_000  # beyond which a notebook would choke on the picture


def state_svg(state: State) -> str | None:
    """None if the game has no grid."""
    grid = state.grid
    if not 0 < len(grid.cells) <= _MOST_CELLS:
        return None
    picture = Picture.for_game(type(state)).of(state)
    left, top, width, height = picture.box
    longer = max(width, height)
    scale = min(max(longer / 10 * _CELL_PIXELS, _LEAST_PIXELS), _MOST_PIXELS) / longer
    across, down = round(width * scale), round(height * scale)
    pieces = "".join(layer.svg() for layer in position_layers(picture, state, None))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board {escape(picture.name)}" role="img" '
        f'aria-label="{escape(picture.describe(grid))}" viewBox="{left:g} {top:g} {width:g} {height:g}" '
        f'width="{across}" height="{down}" '
        f'style="width:{across}px;max-width:none;background:var(--page);font-family:sans-serif">'
        f"<style>{escape(_style())}</style>{picture.backdrop()}{pieces}</svg>"
    )


def _style() -> str:
    """The pages' colours and the boards' rules. None of it may reach a notebook's own page."""
    colours = str(inline("base.css")).partition("*, ::before")[0].replace(":root", ".board")
    return colours + str(inline("boards.css")).partition("\n.stepper")[0]
