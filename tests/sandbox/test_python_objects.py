"""Calls into a Python program."""

import pytest

from boardmark.sandbox import Call, Cause, Earlier, Member

FILES = {
    "hw/board.py": """
        import enum, random
        made = 0
        class Mark(enum.Enum):
            X = 1
        class Board:
            def __init__(self, size=3):
                global made
                made += 1
                self.size = size
            def itself(self): return self
            def divide(self, by):
                print("dividing")
                return self.size // by
        def same(value): return value
        def fill(rows):
            rows[0][0] = Mark.X
            raise KeyError("full")
        def roll(): return random.random()
        def ask(): return input()
        def leave(): exit()
        def spin():
            while True: pass
        if __name__ == "__main__":
            input()
        """,
    "hw/broken.py": "class Player:\n  def (",
}


@pytest.fixture
def objects(open_box):
    return open_box(FILES).objects()


def test_values_come_back_as_they_went_in(objects):
    value = [
        None,
        True,
        -3,
        1.5,
        float("inf"),
        "é\n",
        (1, (2,)),
        {(0, 1), (2, 2)},
        {1: [], "ref": {"set": 2}},
    ]
    assert objects.call("board", "same", value).value == value


def test_an_object_keeps_its_identity_and_survives_an_exception(objects):
    board = objects.new("Board", 6).value
    assert objects.call(board, "itself").value == board != objects.new("board.Board", 6).value
    failed = objects.call(board, "divide", 0)
    assert (failed.error, failed.printed, failed.missing) == ("ZeroDivisionError", "dividing\n", False)
    assert (failed.ending.file, failed.ending.source) == ("hw/board.py", "return self.size // by")
    assert objects.call("board", "leave").ending.cause == Cause.EXIT
    assert objects.call("board", "ask").error == "EOFError"
    assert objects.get(board, "size").value == 6


def test_a_call_that_raises_gives_the_name_of_its_exception(objects):
    assert objects.call("board", "fill", [[None]]).error == "KeyError"


def test_what_is_missing_is_told_from_what_is_broken(objects):
    assert objects.call("board", "nothing").missing
    assert objects.new("Nothing").missing
    broken = objects.new("Player")
    assert (broken.missing, broken.ending.cause, broken.ending.line) == (False, Cause.BUILD, 2)


def test_members_give_signatures(objects):
    assert objects.members("Board").value == [
        Member("__init__", "constructor", ("size",), optional=1),
        Member("itself", "method"),
        Member("divide", "method", ("by",)),
    ]


def test_a_reset_forgets_globals_and_seeds_again(objects):
    board, roll = objects.new("Board").value, objects.call("board", "roll").value
    objects.reset()
    assert (objects.get("board", "made").value, objects.call("board", "roll").value) == (0, roll)
    assert objects.get(board, "size").missing
    objects.reset(seed=2)
    assert objects.call("board", "roll").value != roll


@pytest.mark.parametrize("way", ["best", "portable"], indirect=True)
def test_a_batch_stops_at_a_limit_and_the_next_call_has_a_new_process(objects):
    calls = [
        Call("Board", args=[8], action="new"),
        Call(Earlier(0), "divide", [2]),
        Call("board", "spin", seconds=0.1),
    ]
    made, divided, spun = objects.batch([*calls, Call("board", "roll")])
    assert (divided.value, spun.ending.cause) == (4, Cause.CPU)
    assert "0.1 s" in spun.ending.message
    assert objects.new("Board").value != made.value
    assert objects.get(made.value, "size").missing
