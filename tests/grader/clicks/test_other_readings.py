"""Programs that are right by a looser handout than ours: they lose nothing, or else a person is asked."""

import pytest
from msgspec.structs import replace

from boardmark.grader.assignment import Requirements
from boardmark.grader.loading import load_assignment
from boardmark.grader.submission import grade_submission
from support.solutions import edited_solution as edited

CLICK = "    def mouse_clicked(self, x, y):\n"
STEP = "        else:\n            self.step()"
WAITS = (STEP, "        elif self.seeded:\n            self.step()")
UNSEEDED = ("self.finished = False", "self.finished = self.seeded = False")
OUTSIDE = (
    CLICK + "        if not self.left.contains(x, y) and not self.seeded:\n            self.seeded = True\n"
)
STOP = '        elif label == "Stop":'
OWN_START = """
        squares = [(r, c) for r in range(self.maze.rows) for c in range(self.maze.columns)]
        self.started = True
        self.enter(*next(s for s in squares if self.maze.get(*s) == Cell.OFF), "Go.")"""
RUN = "while self.started and not self.game_over(): self.step()"


def case(id, name, *edits, language="python", quick=False):
    return pytest.param(name, language, edits, id=id, marks=() if quick else pytest.mark.slow)


def lost(name, files, **changes):
    """The checks of the basic points that didn't pass."""
    result = grade_submission(replace(load_assignment(name), every_position=False, **changes), files)
    basic = {id for criterion in result.criteria if not criterion.extra for id in criterion.checks}
    assert basic
    return {c.id: c.status for c in result.checks if c.id in basic and c.status != "passed"}


@pytest.mark.parametrize(
    ("name", "language", "edits"),
    [
        case("a click outside ends the seeding", "life-lab", WAITS, UNSEEDED, (CLICK, OUTSIDE), quick=True),
        case(
            "and shows a generation",
            "life-lab",
            WAITS,
            UNSEEDED,
            (CLICK, OUTSIDE + "            self.step()\n"),
        ),
        case(
            "a choice ends the seeding",
            "life-lab",
            WAITS,
            UNSEEDED,
            ('("Next", "Stop",', '("First generation done", "Show a generation", "Stop",'),
            (STOP, f'        elif "done" in label:\n            self.seeded = True\n{STOP}'),
        ),
        case("Life exits at its end", "life-lab", ('is over.")', 'is over.")\n        exit()')),
        case("Life has no New Game", "life-lab", ('"Stop", "New Game")', '"Stop")')),
        case(
            "a button runs the maze",
            "maze-lab",
            ("            self.step()", f"            {RUN}"),
            ('"Step"', '"Solve"'),
            quick=True,
        ),
        case("a click runs the maze", "maze-lab", ('move the mouse.")', f'move the mouse.")\n        {RUN}')),
        case(
            "the maze exits at its end",
            "maze-lab",
            ("else message)", "else message)\n        if self.game_over(): exit()"),
        ),
        case("an exit at the win", "connect4-lab", ('wins.")', 'wins."); exit()')),
        case("an exit at the last pebble", "nim-lab", ('wins.")', 'wins."); exit()')),
        case(
            "System.exit at the win",
            "tictactoe-lab",
            ('nobody wins.");', 'nobody wins."); System.exit(0);'),
            language="java",
            quick=True,
        ),
    ],
)
def test_another_right_reading_loses_nothing(name, language, edits):
    assert lost(name, edited(name, *edits, which=language)) == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("life-lab", ('"Stop"', '"Enough"')),
        ("maze-lab", ('starts.")', 'starts.")' + OWN_START)),
    ],
    ids=["a control that we don't know", "a mouse that chooses its start"],
)
def test_what_we_cannot_drive_goes_to_a_person(name, edit):
    assert set(lost(name, edited(name, edit)).values()) == {"undecided"}


@pytest.mark.slow
def test_an_assignment_may_still_ask_for_a_new_game():
    files = edited("life-lab", ('"Stop", "New Game")', '"Stop")'))

    assert lost("life-lab", files, require=Requirements(new_game=True)) == {"restart.new-game": "failed"}
