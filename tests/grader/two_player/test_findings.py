"""What a finding says, and what it costs."""

import subprocess
import sys
from itertools import combinations, groupby
from unittest.mock import Mock

import pytest

from boardmark.engine import new_game
from boardmark.grader.actions.moves import NEW_GAME, script_of
from boardmark.grader.assignment import Requirements
from boardmark.grader.games import plan_for
from boardmark.grader.results import Look, Status
from boardmark.grader.suites.two_player.moments import Setting, Step
from boardmark.grader.suites.two_player.shrink import shorter
from boardmark.grader.suites.two_player.telling import in_common
from boardmark.sandbox import Cause, Limits
from support.dialects import edited, failed, in_process, not_passed, quickly
from support.solutions import fault, faults, solution_files

PLAIN = solution_files("tictactoe")
QUICK = Limits(move_seconds=0.3, output_kb=64)


def test_typing_a_findings_input_by_hand_shows_the_fault(tmp_path):
    files = fault("tictactoe", "missed-diagonal").files
    (tmp_path / "game.py").write_bytes(files["game.py"])

    finding = failed(quickly(files))["gameover.win"]
    typed = "\n".join(finding.input) + "\n"
    by_hand = subprocess.run(
        [sys.executable, "game.py"], cwd=tmp_path, input=typed, capture_output=True, text=True
    )

    assert sorted(finding.moves[::2]) == ["3", "5", "7"]
    assert by_hand.stdout.endswith(finding.frames[-1].printed)
    assert "wins" not in by_hand.stdout
    assert finding.hint.endswith("the diagonal from the top right.\nIt gets the other 7 cases right.")


def test_a_crash_shows_the_students_own_line_and_none_of_ours():
    ending = failed(quickly(fault("tictactoe", "junk-crashes").files))["legality.junk"].ending

    assert (ending.cause, ending.file) == (Cause.CRASH, "game.py")
    assert "int(answer)" in ending.source
    assert ending.message.startswith("ValueError")


def test_a_last_cell_win_that_is_also_called_a_tie_is_one_fault():
    files = edited(
        PLAIN,
        *(
            "    if winner(board) is None:",
            '    if " " not in board:\n        print("Both X and O played well.")',
        ),
        *('    else:\n        print(f"Game over', '    if winner(board):\n        print(f"Game over'),
    )

    assert not_passed(in_process(files)) == {"gameover.win": "failed"}


def test_long_output_is_shown_with_the_part_that_matters():
    noisy = edited(
        fault("tictactoe", "loser-named").files,
        "            announce(",
        "            print('.' * 50000); announce(",
    )

    printed = failed(in_process(noisy))["gameover.winner"].frames[-1].printed

    assert len(printed) < 4000
    assert printed.endswith("Player O wins.\n")


TAKES_ALL = edited(
    PLAIN,
    *("problem = problem_with(answer, board)", "problem = None"),
    *("if game_over(board):", "if False:"),
)


@pytest.mark.parametrize(
    ("files", "status", "earned"),
    [
        ({"game.py": b""}, Status.DID_NOT_START, 0),
        ({"game.py": b'print("X wins! O wins! A tie! Invalid move.")'}, Status.DID_NOT_START, 0),
        (TAKES_ALL, Status.GRADED, 1.85),
    ],
    ids=["empty", "only prints", "takes every move"],
)
def test_doing_nothing_earns_nothing(files, status, earned):
    result = in_process(files)

    assert (result.status, result.earned) == (status, earned)


def test_a_check_that_no_script_reaches_says_what_blocks_it():
    result = in_process(fault("tictactoe", "silent-end").files)

    blocked = next(check for check in result.checks if check.id == "gameover.winner")
    assert (blocked.status, blocked.blocked_by) == ("not-reached", "messages.result")


def pairs_of_faults():
    own = [f for f in faults("tictactoe") if f.solution == "python" and f.check != "runs.starts"]
    pairs = []
    for first, second in combinations(own, 2):
        try:
            pairs.append((first, second, second.applied_to(first.files)))
        except (AssertionError, ValueError):
            continue  # both edit the same line
    return pairs


@pytest.mark.parametrize("share", [150, pytest.param(1, marks=pytest.mark.slow)])
def test_taking_one_of_two_faults_out_never_lowers_the_score(share):
    alone, lowered = {}, []
    for first, second, both in pairs_of_faults()[::share]:
        earned = in_process(both).earned
        for left in (first, second):
            if left.name not in alone:
                alone[left.name] = in_process(left.files).earned
            if alone[left.name] < earned:
                lowered.append((first.name, second.name, earned, alone[left.name]))

    assert len(set(alone.values())) > 1
    assert lowered == []


@pytest.mark.parametrize(
    ("edit", "check", "cause"),
    [
        ([TIE := """print("Game over, it's a tie.")""", "while True: pass"], "gameover.tie", Cause.CPU),
        ([TIE, "while True: print('Thinking')"], "gameover.tie", Cause.OUTPUT),
        pytest.param(
            ['return "Invalid move: that is not a number."', "while True: pass"],
            "legality.junk",
            Cause.CPU,
            marks=pytest.mark.slow,
        ),
    ],
    ids=["a hang", "a flood", "a hang on junk"],
)
def test_a_limit_fails_the_check_of_its_input_and_the_other_scripts_still_run(edit, check, cause):
    result = quickly(edited(PLAIN, *edit), limits=QUICK)

    assert not_passed(result) == {check: "failed"}
    assert failed(result)[check].ending.cause is cause


def test_running_out_of_the_total_budget_fails_nothing():
    slow = edited(PLAIN, "def show(board):", "def show(board):\n    sum(range(300_000))")

    result = quickly(slow, limits=Limits(total_seconds=0.6))

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    assert "total_seconds" in result.notes[0]


@pytest.mark.slow
def test_state_that_outlives_a_warm_run_accuses_nobody():
    leaky = edited(
        PLAIN,
        "def winner(board):",
        "import json\njson.runs = getattr(json, 'runs', 0) + 1\n\n\n"
        "def winner(board):\n    if json.runs > 120:\n        return None",
    )

    result = quickly(leaky)

    assert not_passed(result) == {}


@pytest.mark.parametrize(
    ("require", "check"),
    [
        (
            Requirements(
                turn="Player {mark}'s turn.", win="Player {mark} wins.", tie="a tie", refusal="Invalid"
            ),
            None,
        ),
        (Requirements(turn="Player {player}'s turn."), "messages.turn"),
        (Requirements(tie="Draw!"), "messages.result"),
        (Requirements(refusal="Try again"), "messages.refusal"),
        (Requirements(new_game=True), "restart.new-game"),
    ],
)
def test_an_assignment_may_ask_for_more(require, check):
    assert not_passed(in_process(PLAIN, require=require)) == ({check: "failed"} if check else {})


def test_o_may_begin_unless_the_assignment_says_otherwise():
    o_first = edited(PLAIN, 'player = "X"\n', 'player = "O"\n')

    assert in_process(o_first).score == 10
    assert "legality.accepts" in failed(in_process(o_first, require=Requirements(x_first=True)))


def test_exploring_finds_a_fault_of_history_and_changes_no_score():
    three_strikes = edited(
        PLAIN,
        *('player = "X"\n', 'player = "X"\n    strikes = 0\n'),
        *(
            "            continue",
            "            strikes += 1\n"
            "            player = other(player) if strikes == 5 else player\n"
            "            continue",
        ),
    )

    result = in_process(three_strikes, explore=True)

    assert result.score == 10
    assert result.explored[0].id == "legality.keeps-turn"
    assert len(result.explored[0].moves) <= 7


def test_a_fault_of_a_second_game_is_shrunk_to_the_quickest_two_games():
    plan = plan_for(new_game("tictactoe"), 1)
    long = max((game for game in plan.games if plan.end_of(game).winner == 0), key=len)
    script = (*script_of(plan.start, long), NEW_GAME, *script_of(plan.start, long))

    def is_two_games(script):
        first, *second = (list(group) for new, group in groupby(script, NEW_GAME.__eq__) if not new)
        ends = [plan.end_of([plan.start.move_at(a.parts) for a in game]) for game in (first, *second)]
        return [end.winner for end in ends] == [0, 0]

    while better := next(filter(is_two_games, shorter(plan, script)), None):
        script = better

    assert (len(long), len(script), script[5]) == (9, 11, NEW_GAME)


def test_a_bad_move_that_shows_only_on_the_next_board_has_not_cost_a_turn():
    late = """print(problem)
            if answer == "0" and board[-1] == " ":
                board[-1], player = player, other(player)"""
    files = edited(solution_files("tictactoe"), "print(problem)", late)

    assert "legality.keeps-turn" not in failed(result := in_process(files))
    assert "legality.range" in failed(result)


def test_no_hint_rests_on_a_facet_that_most_of_the_failing_cases_lack():
    plan = plan_for(new_game("connect4"), 1)
    setting = Setting(plan, Mock(look=lambda _: Look(), sides=("X", "O")), Requirements())

    def win(moves):
        game = list(plan.start.parse_moves(moves))
        return Step(setting, plan.end_of(game[:-1]), game[-1], plan.end_of(game), Mock(printed=""))

    five, other_five, four = map(win, ("1 1 2 2 4 4 5 5 3", "2 2 3 3 5 5 6 6 4", "2 2 3 3 5 5 4"))

    assert in_common(setting, [five], [other_five, four]).endswith("the move is in column 3.")
    assert in_common(setting, [five, four], [other_five, four]) == ""
