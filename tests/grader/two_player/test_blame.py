"""Which check a fault belongs to, what it blocks, and when it is only a doubt. No program runs here."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from boardmark.agents import solve
from boardmark.grader.actions.moves import Kind
from boardmark.grader.assignment import Criterion, Requirements
from boardmark.grader.examiner import HELD, Fault
from boardmark.grader.speech import Claim, Said
from boardmark.grader.suites.two_player import moments
from boardmark.grader.suites.two_player.moments import Attempt, Restart, Step
from boardmark.sandbox import Cause, Ending
from support.dialects import failed, not_passed
from support.fake_door import CRASH, EXIT, HANG, judged

GAMES = ["tictactoe", "nim", "connect4", "othello"]


def when(method, applies, does):
    """A fault: where `applies(program, *arguments)`, the method gives `does(program, *arguments)` instead."""

    def faulty(self, *arguments):
        if applies(self, *arguments):
            return does(self, *arguments)
        return getattr(super(fault, self), method)(*arguments)

    fault = type("Fault", (), {method: faulty})
    return fault


def always(method, does):
    return when(method, lambda *_: True, does)


def on_attempt(kind, does):
    return when("attempt", lambda _, action: action.kind is kind, does)


def stops(ending):
    return lambda program, *_: program.say(Said(), ending)


def asks_again(program, *_):
    return program.show(program.prompt())


def won(program):
    return program.state.winner is not None


def tied(program):
    return program.state.winner is None


def marks(program):
    return 9 - program.plan.board(program.state).count(".")


def announces(**said):
    return lambda program: program.show(program.result()._replace(**said))


def names_the_loser(**said):
    return when("end", won, lambda p: announces(winner=1 - p.state.winner, **said)(p))


def takes_it(program, _):
    """It puts a mark in the first empty cell."""
    board = program.plan.board(program.state).replace(".", "XO"[program.state.turn], 1)
    return asks_again(program)._replace(boards=(board,))


def refuses(program, *_):
    return program.show(program.prompt()._replace(refuses=True, unusual=True))


def loses_the_turn(program, action):
    program.state = replace(program.state, turn=1 - program.state.turn)
    return refuses(program)


def keeps_the_board(program):
    return asks_again(program)._replace(typed=("y",))


def begins_anyway(program):
    program.state = program.plan.start
    return asks_again(program)


class PlaysOn:
    def end(self):
        return self.show(self.result()._replace(asks=True, closes=False, offers_again=False))

    def late(self, action):
        return takes_it(self, action)


MISSES_A_DIAGONAL = when(
    "end", lambda p: set(p.state.winning_cells()) == {(0, 2), (1, 1), (2, 0)}, asks_again
)
SILENT_END = always("end", lambda p: p.show(Said(), EXIT))
JUNK_CRASHES = on_attempt(Kind.JUNK, stops(CRASH))
NO_TURNS = always("prompt", lambda _: Said(asks=True))
LOSER_NAMED = names_the_loser()

# The fault, the one check that it fails, and the length of the shortest script that shows it.
FAULTS = {
    "refuses a legal move": (when("move", lambda p, _: marks(p) == 8, refuses), "legality.accepts", 9),
    "crashes on a legal move": (
        when("move", lambda p, _: marks(p) == 7, stops(CRASH)),
        "legality.accepts",
        8,
    ),
    "takes a taken cell": (on_attempt(Kind.ILLEGAL, takes_it), "legality.refuses", 2),
    "takes a move off the board": (on_attempt(Kind.RANGE, takes_it), "legality.range", 1),
    "quits on a move off the board": (on_attempt(Kind.RANGE, stops(EXIT)), "legality.range", 1),
    "crashes on junk": (JUNK_CRASHES, "legality.junk", 1),
    "hangs on junk": (on_attempt(Kind.JUNK, stops(HANG)), "legality.junk", 1),
    "a refusal costs the turn": (always("attempt", loses_the_turn), "legality.keeps-turn", 1),
    "misses a win only after a refusal": (
        when("end", lambda p: p.refusals and won(p), asks_again),
        "legality.keeps-turn",
        6,
    ),
    "misses one line": (MISSES_A_DIAGONAL, "gameover.win", 5),
    "calls a win on the last cell a tie": (
        when("end", lambda p: marks(p) == 9, announces(claim=Claim.TIE, winner=None)),
        "gameover.win",
        9,
    ),
    "misses a tie": (when("end", tied, asks_again), "gameover.tie", 9),
    "calls a tie a win": (when("end", tied, announces(claim=Claim.WIN, winner=0)), "gameover.tie", 9),
    "hangs at a tie": (when("end", tied, stops(HANG)), "gameover.tie", 9),
    "names the loser": (LOSER_NAMED, "gameover.winner", 5),
    "says only game over": (always("end", announces(claim=Claim.BARE, winner=None)), "gameover.winner", 5),
    "announces the end and plays on": (PlaysOn, "gameover.stops", 6),
    "crashes at a tie": (when("end", tied, stops(CRASH)), "messages.result", 9),
    "never says whose turn it is": (NO_TURNS, "messages.turn", 0),
    "always says that it is X's turn": (
        always("prompt", lambda _: Said(turn=frozenset({0}), asks=True)),
        "messages.turn",
        1,
    ),
    "refuses in silence": (always("attempt", asks_again), "messages.refusal", 1),
    "keeps the board for a new game": (
        when("new_game", lambda p: p.state.game_over(), keeps_the_board),
        "restart.new-game",
        6,
    ),
    "misses a win only in a later game": (
        when("end", lambda p: p.games > 1, asks_again),
        "restart.new-game",
        11,
    ),
    "begins a game on no": (always("decline", begins_anyway), "restart.new-game", 6),
}


@pytest.mark.parametrize("game", GAMES)
def test_a_correct_program_passes_every_check(game):
    result = judged(game=game)

    assert (not_passed(result), result.score) == ({}, 10)


@pytest.mark.parametrize(("fault", "check", "moves"), FAULTS.values(), ids=FAULTS)
def test_a_fault_fails_one_check_with_its_shortest_script(fault, check, moves):
    result = judged(fault)

    assert {id: len(finding.moves) for id, finding in failed(result).items()} == {check: moves}
    assert all(one.blocked_by == check for one in result.checks if one.status not in ("passed", "failed"))


@pytest.mark.parametrize("game", GAMES[1:])
def test_faults_that_are_apart_each_fail_their_own_check_in_any_game(game):
    result = judged(JUNK_CRASHES, NO_TURNS, LOSER_NAMED, game=game)

    assert not_passed(result) == dict.fromkeys(
        ("legality.junk", "messages.turn", "gameover.winner"), "failed"
    )


@pytest.mark.parametrize(
    ("fault", "check", "blocked"),
    [
        (SILENT_END, "messages.result", {"gameover.winner", "restart.new-game"}),
        (
            always("end", asks_again),
            "gameover.win",
            {"gameover.winner", "gameover.stops", "messages.result", "restart.new-game"},
        ),
        (MISSES_A_DIAGONAL, "gameover.win", set()),
    ],
    ids=["ends in silence", "never ends", "misses one line"],
)
def test_a_fault_blocks_only_what_no_script_can_reach_round_it(fault, check, blocked):
    result = judged(fault)

    assert check in failed(result)
    assert {one.id: one.blocked_by for one in result.checks if one.blocked_by} == dict.fromkeys(
        blocked, check
    )


def test_a_win_that_is_missed_in_first_games_too_is_no_fault_of_the_restart():
    missed = when("end", lambda p: p.state.winner == 1 or (won(p) and p.games > 1), asks_again)

    assert list(failed(judged(missed))) == ["gameover.win"]


def test_a_game_that_is_cut_short_fails_for_ending_early():
    result = judged(when("answer", lambda p: marks(p) == 2, lambda p: p.show(Said(), EXIT)))

    assert {id: len(finding.moves) for id, finding in failed(result).items()} == {"gameover.not-early": 2}


@pytest.mark.parametrize(
    ("fault", "check"),
    [
        (names_the_loser(sure=False), "gameover.winner"),
        (always("prompt", lambda _: Said(asks=True, turn_unclear=True)), "messages.turn"),
        (on_attempt(Kind.JUNK, lambda p, _: p.say(Said(sure=False), EXIT)), "legality.junk"),
        (on_attempt(Kind.JUNK, stops(Ending(Cause.PACKAGE))), "legality.junk"),
        (when("end", tied, stops(Ending(Cause.UNSUPPORTED))), "messages.result"),
    ],
    ids=["unknown words", "unclear names", "any key quits", "a missing package", "stopped by the sandbox"],
)
def test_what_may_be_our_own_misreading_leaves_just_its_check_to_a_person(fault, check):
    result = judged(fault)

    assert not_passed(result) == {check: "undecided"}
    assert result.earned + result.pending == pytest.approx(10)


@pytest.mark.parametrize(
    "habit",
    [
        always("end", lambda p: p.say(p.result())),
        always("attempt", refuses),
        when("prompt", lambda p: p.games > 1, lambda p: Said(turn=frozenset({1 - p.state.turn}), asks=True)),
    ],
    ids=["no last board", "the board again after a refusal", "the other player begins a later game"],
)
def test_what_the_rules_leave_open_costs_nothing(habit):
    assert not_passed(judged(habit)) == {}


@pytest.mark.parametrize("only", ["only in a later game", "only after a refusal"])
def test_a_fault_that_needs_what_came_before_says_so(only):
    fault, check, _ = FAULTS[f"misses a win {only}"]

    assert failed(judged(fault))[check].message.endswith(f"This happens {only}.")


def test_a_fault_that_only_a_shared_process_brings_about_accuses_nobody():
    result = judged(when("end", lambda p: p.earlier_runs > 20, asks_again))

    assert not_passed(result) == {}
    assert "we began again" in result.notes[0]


def test_a_hint_says_what_the_failing_cases_share():
    hint = failed(judged(MISSES_A_DIAGONAL))["gameover.win"].hint

    assert hint.endswith("the diagonal from the top right.\nIt gets the other 7 cases right.")


def test_exact_words_are_looked_for_only_where_the_assignment_asks():
    says_draw = when("end", tied, lambda p: p.show(p.result())._replace(printed="It is a  Draw!\n"))

    assert not_passed(judged(says_draw, require=Requirements(tie="a Draw!"))) == {}
    assert not_passed(judged(says_draw, require=Requirements(tie="A tie"))) == {"messages.result": "failed"}


@pytest.mark.parametrize("moment", [Step, Attempt, Restart])
@pytest.mark.parametrize(
    ("outcome", "status"), [(HELD, "passed"), (Fault("No."), "failed"), (None, "undecided")]
)
def test_a_new_check_of_any_moment_gets_the_status_that_its_outcome_means(moment, outcome, status):
    def added(_):
        """A new rule."""
        return outcome

    rubric = (Criterion(name="New", points=1, checks=("new.rule",)),)
    with patch.dict(moments.check.checks), patch.dict(moments.check.functions[moment]):
        moments.check("new.rule", moment)(added)
        result = judged(criteria=rubric)

    assert {check.id: check.status for check in result.checks}["new.rule"] == status
    assert result.coverage["scripts"] > 0


class Computer:
    computer = 1


PERFECT = always("choose", lambda p: solve(p.state).best_moves[0])


@pytest.mark.parametrize(
    ("faults", "legal", "optimal"),
    [
        ([PERFECT], "passed", "passed"),
        ([], "passed", "failed"),
        ([when("answer", lambda p: marks(p) == 1, asks_again)], "failed", "not-reached"),
        ([when("answer", lambda p: marks(p) == 1, stops(HANG))], "undecided", "undecided"),
    ],
    ids=["perfect", "takes the first cell", "makes no move", "may only be slow"],
)
def test_a_computer_player_is_judged_by_the_solver(faults, legal, optimal):
    statuses = {check.id: check.status for check in judged(Computer, *faults).checks}

    assert (statuses["ai.legal"], statuses["ai.optimal"]) == (legal, optimal)


def at_random(program):
    return program.plan.rng(f"its {program.plan.board(program.state)}").choice(program.state.legal_moves())


@pytest.mark.parametrize("seed", range(3))
def test_a_column_is_filled_against_a_computer_that_plays_at_random(seed):
    checks = judged(Computer, always("choose", at_random), game="connect4", seed=seed).checks

    assert {check.id: check.status for check in checks}["legality.refuses"] == "passed"
