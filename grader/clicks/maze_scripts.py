"""What a maze program is asked to load, and what is clicked and pressed after that."""

from .maze_journey import walls_of
from .mazes import Puzzle
from .script import NEW_GAME, Action, Script, pressing
from .view import Act, View, new_game_control
from .window import Window

STEPS_A_CELL = 10  # the most that the handout allows


class MazeScripts:
    def __init__(self, window: Window, first: View, known: list[Puzzle]) -> None:
        self._puzzles = known
        self._step = pressing("step", first, "Step", "next|move")
        self._again = Action(NEW_GAME, (new_game_control(first) or Act.button("New Game"),))
        (load,) = pressing("load", first, "Load", "open|file|read").acts
        # The name may be typed before the control is used, or after it, or be enough by itself.
        ways = [(Act.type(""), load), (Act.enter(""), load), (load, Act.enter(""))]
        tries = window.play([self._naming(way, known[0].file) for way in ways])
        self._way = next(
            (way for way, views in zip(ways, tries, strict=True) if walls_of(views[-1]) == known[0].drawn),
            ways[0],
        )

    @staticmethod
    def _naming(way: tuple[Act, ...], file: str) -> tuple[Act, ...]:
        return tuple(act._replace(text=file) if act.verb in ("type", "enter") else act for act in way)

    def _load(self, file: str) -> Action:
        return Action("load", self._naming(self._way, file), f"load {file}")

    def _journey(self, puzzle: Puzzle, steps: int | None = None, astray: Act | None = None) -> Script:
        """Load, click, and step: by default to past the most that the handout allows."""
        refused = (
            [Action("astray", (astray,), "wall" if astray.verb == "click" else "outside")] if astray else []
        )
        start = Action("start", (Act.click(*puzzle.start),), "{},{}".format(*puzzle.start))
        count = STEPS_A_CELL * puzzle.open_cells + 2 if steps is None else steps
        return (self._load(puzzle.file), *refused, start, *[self._step] * count)

    def scripts(self) -> list[Script]:
        one, other, *_ = self._puzzles
        shut = next(puzzle for puzzle in self._puzzles if not puzzle.has_a_way_out)
        scripts = [self._journey(puzzle) for puzzle in self._puzzles]
        scripts += [self._journey(one, astray=act) for act in (Act.click(1, 1), Act.outside())]
        scripts.append((self._load("no-such-maze.txt"), *self._journey(one)))
        for before in (
            self._journey(one, 1),
            self._journey(one, 3),
            self._journey(shut, 3),
            self._journey(self._puzzles[-3], 3),
        ):
            scripts.append((*before, *self._journey(other)))
            scripts.append((*before, self._again, *self._journey(other)))
        for puzzle, steps in ((one, 1), (one, 3), (self._puzzles[8], 4)):
            scripts.append((*self._journey(puzzle, steps), self._again, *self._journey(puzzle)[1:]))
        return scripts
