"""Life on the command line: a pattern from a file, stepped by hand or followed to its end."""

from ...agents.life import GENERATIONS, follow
from ...engine import BoardmarkError, new_game
from ...engine.life import Life
from ...engine.life_files import read_pattern
from ...engine.wording import counted
from ..drawing import draw_cells
from ..game_setup import Setup
from ..prompt import SteppedPrompt
from ..terminal import progress, say
from . import Solved

FLAGS = ("file", "size")


def first_state(setup: Setup) -> Life:
    options, size = setup.options(), setup.dimensions()
    if setup.file is None:
        return new_game(setup.game, **(size | options))
    if options:
        raise BoardmarkError("A pattern from --file takes no --option. --size sets the size of its grid.")
    return read_pattern(*setup.read(), (size["rows"], size["columns"]) if size else None)


def draw(state: Life) -> str:
    return draw_cells(state.rows, state.columns, lambda: state.grid.to_rows(), {"*": "green"})


def answer(setup: Setup, generations: int = GENERATIONS) -> Solved:
    first = setup.first_state().after(setup.moves)
    with progress(generations, "Generations") as advance:
        span = follow(first, generations, advance)
    last, after = span.last, f"after {counted(span.generations, 'generation')}"
    reason = last.ending or ("repeats" if span.period else "limit")
    verdict = {
        "empty": f"It ends {after}: no cell is alive.",
        "still": f"It ends {after}: nothing changes any more.",
        "repeats": f"It repeats {after}, with period {span.period}, and so never ends.",
        "limit": f"It has neither ended nor repeated {after}. A larger --generations goes further.",
    }[reason]
    lines = [draw(last), "", verdict, f"Alive: {first.population:,} at first, {last.population:,} at last."]
    if travel := span.travel:
        lines.append(
            f"Until it meets the edge it travels, with period {travel.period}: "
            f"{travel.down:+} in rows and {travel.right:+} in columns."
        )
    facts = {"generations": span.generations, "ended": last.game_over(), "reason": reason}
    facts |= {"population": last.population, "first_population": first.population, "period": span.period}
    return facts | {"travel": travel and travel._asdict()}, lines


class LifePrompt(SteppedPrompt):
    cell_does = "switch a cell of the first generation"

    def click(self, row: int, column: int) -> None:
        if self.session.moves:
            raise BoardmarkError("only the first generation can be changed. Type new to go back to it")
        self.session.new_game(self.session.start.toggled(row, column))

    def run_on(self, steps: int | None) -> None:
        if steps is None:  # an oscillator never ends, so stop where it repeats
            span = follow(self.session.state)
            steps = span.generations
            if span.period and not span.last.game_over():
                say(f"It repeats every {span.period} generations, so it will never end.")
        super().run_on(steps)


PROMPT = LifePrompt
