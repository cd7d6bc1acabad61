"""What a maze program is asked to load, and what is clicked and pressed after that."""

from .maze_run import walls_of
from .mazes import Course
from .view import Act, View, new_game_control
from .walks import NEW_GAME, Gesture, Walk, pressing
from .window import Window

STEPS_A_CELL = 10  # the most that the handout allows


class MazeWalks:
    def __init__(self, window: Window, first: View, known: list[Course]) -> None:
        self._courses = known
        self._step = pressing("step", first, "Step", "next|move")
        self._again = Gesture(NEW_GAME, (new_game_control(first) or Act.button("New Game"),))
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

    def _load(self, file: str) -> Gesture:
        return Gesture("load", self._naming(self._way, file), f"load {file}")

    def _run(self, course: Course, steps: int | None = None, astray: Act | None = None) -> Walk:
        """Load, click, and step: by default to past the most that the handout allows."""
        refused = (
            [Gesture("astray", (astray,), "wall" if astray.verb == "click" else "outside")] if astray else []
        )
        start = Gesture("start", (Act.click(*course.start),), "{},{}".format(*course.start))
        count = STEPS_A_CELL * course.open_cells + 2 if steps is None else steps
        return (self._load(course.file), *refused, start, *[self._step] * count)

    def walks(self) -> list[Walk]:
        one, other, *_ = self._courses
        shut = next(course for course in self._courses if not course.has_a_way_out)
        walks = [self._run(course) for course in self._courses]
        walks += [self._run(one, astray=act) for act in (Act.click(1, 1), Act.outside())]
        walks.append((self._load("no-such-maze.txt"), *self._run(one)))
        for before in (
            self._run(one, 1),
            self._run(one, 3),
            self._run(shut, 3),
            self._run(self._courses[-3], 3),
        ):
            walks.append((*before, *self._run(other)))
            walks.append((*before, self._again, *self._run(other)))
        for course, steps in ((one, 1), (one, 3), (self._courses[8], 4)):
            walks.append((*self._run(course, steps), self._again, *self._run(course)[1:]))
        return walks
