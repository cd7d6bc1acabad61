"""Programs generated over combinations of dialect features: correct ones lose nothing, faulty ones one check."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from support.dialects import failed, in_process, not_passed, talking

FEATURES = {
    "move": [
        "number",
        "keypad",
        "space",
        "comma",
        "two-prompts",
        "each-part",
        "late",
        "b2",
        "named",
        "command",
    ],
    "first": [1, 0],
    "board": ["bars", "spaces", "padded", "numbers", "box", "list", "underscores", "colour"],
    "marks": ["XO", "xo", "X0", "RY"],
    "words": ["english", "polite", "spanish", "german", "finnish"],
    "names": ["mark", "number", "asked"],
    "starter": ["first", "second", "random"],
    "again": [False, True, "from the start"],
    "clear": [False, True],
    "debug": [False, True],
    "last_board": [True, False],
    "passing": [False, True],
    "between": [None, None, "question", "enter"],
    "turn": ["words", "words", "arrow", "bold"],
}
FAULTS = [
    *("legality.refuses", "legality.range", "legality.junk", "legality.keeps-turn"),
    *("gameover.win", "gameover.tie", "gameover.winner"),
    *("messages.turn", "messages.refusal", "messages.result"),
]
talks = st.fixed_dictionaries(
    {name: st.sampled_from(values) for name, values in FEATURES.items()}
    | {"opening": st.lists(st.sampled_from(["rules", "key", "menu", "word", "pause", "marks"]), unique=True)}
).map(
    # A style shows that the turn has changed, but doesn't teach us which name is whose.
    lambda talk: (
        talk
        if talk["turn"] == "words"
        else talk | {"starter": "first", "opening": sorted({*talk["opening"]} - {"marks"})}
    )
)


def budgets(quick, slow):
    return [pytest.param(*quick), *(pytest.param(*case, marks=pytest.mark.slow) for case in slow)]


@pytest.mark.parametrize(
    ("game", "examples"),
    budgets(("tictactoe", 4), [("tictactoe", 80), ("nim", 40), ("connect4", 10), ("othello", 6)]),
)
def test_a_correct_program_gets_full_marks_in_any_dialect(game, examples):
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(talks)
    def holds(talk):
        result = in_process(talking(game, **talk), game)

        assert not_passed(result) == {}
        assert result.score == result.max_score

    holds()


@pytest.mark.parametrize(
    ("game", "examples"),
    budgets(("tictactoe", 2), [("tictactoe", 30), ("nim", 15), ("connect4", 8), ("othello", 5)]),
)
def test_a_correct_game_against_the_computer_loses_only_for_its_weak_play_in_any_dialect(game, examples):
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(talks)
    def holds(talk):
        result = in_process(talking(game, **talk, computer=True), game)

        assert failed(result).keys() <= {"ai.optimal", "ai.tactics", "ai.strength"}
        assert not_passed(result).keys() - failed(result).keys() <= {"gameover.winner"}  # as in unknown words

    holds()


LACKS = {
    "nim": {"gameover.win", "gameover.tie"},
    "othello": {"legality.refuses", "gameover.win", "gameover.tie"},
}


def can_have(game, talk, fault):
    """Named cells leave no number to get wrong. Unknown words, or a bare 0 for a name, are no proof of who won."""
    if fault in LACKS.get(game, ()):  # the sample program has no such fault in this game
        return False
    if fault == "gameover.winner":
        taught = talk["turn"] == "words" or talk["names"] == "mark" and game != "nim"
        return taught and talk["words"] != "finnish" and (talk["marks"], talk["names"]) != ("X0", "mark")
    return talk["move"] != "named" or fault not in ("legality.range", "legality.junk")


@pytest.mark.parametrize(
    ("game", "examples"),
    budgets(("tictactoe", 4), [("tictactoe", 100), ("nim", 40), ("connect4", 20), ("othello", 12)]),
)
def test_one_fault_fails_just_its_check_in_any_dialect(game, examples):
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(st.tuples(talks, st.sampled_from(FAULTS)).filter(lambda case: can_have(game, *case)))
    def holds(case):
        talk, fault = case

        assert list(failed(in_process(talking(game, **talk, fault=fault), game))) == [fault]

    holds()


def test_a_number_that_is_taken_as_a_name_is_no_take_from_one_pile():
    talk = {"names": "asked", "starter": "second", "words": "finnish", "clear": True, "first": 0}

    assert not_passed(in_process(talking("nim", **talk), "nim")) == {}


def test_a_question_before_each_turn_is_answered_where_the_computer_begins():
    files = talking("tictactoe", between="question", starter="second", computer=True)

    assert not_passed(in_process(files)).keys() <= {"ai.optimal", "ai.tactics", "ai.strength"}
