"""Any language, through the assignment's build and run commands."""

from pathlib import Path

from boardmark.grader.assignment import ProgramSettings
from support.dialects import edited, failed, quickly

IN_C = {"game.c": (Path(__file__).parents[1] / "programs" / "game.c").read_bytes()}
COMMANDS = ProgramSettings(build=("gcc", "-o", "game", "game.c"), run=("./game",))


def test_a_c_program_is_graded_though_its_output_is_buffered():
    faulty = edited(IN_C, " || count < 1", "", file="game.c")

    assert quickly(IN_C, "nim", program=COMMANDS).score == 10
    assert list(failed(quickly(faulty, "nim", program=COMMANDS))) == ["legality.refuses"]
