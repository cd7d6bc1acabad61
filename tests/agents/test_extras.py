"""A subclass of a game inherits its extras, and never an answer that rests on its parent's rules."""

import json
import subprocess
import sys
from dataclasses import fields, replace
from importlib import import_module

import msgspec
import pytest
from click.testing import CliRunner

from boardmark.agents import Commentary, Tactics, load_agent, solve
from boardmark.agents.commentary import commentary_for
from boardmark.agents.session import Session
from boardmark.agents.tactics import tactics_for
from boardmark.cli.drawing import draw
from boardmark.cli.main import main
from boardmark.engine import BoardmarkError, Rng, game_names, game_type, games, new_game
from boardmark.engine.connect4 import Connect4
from boardmark.engine.life import Life
from boardmark.engine.nim import Nim
from boardmark.engine.othello import Othello
from boardmark.engine.snakes import Snakes
from boardmark.engine.tictactoe import TicTacToe
from boardmark.grader import grade_submission, load_assignment
from boardmark.grader.actions.moves import Kind, action_for
from boardmark.grader.games import plan_for
from boardmark.grader.suites.two_player.targeted import targeted_scripts
from boardmark.sandbox.bots.game_sources import game_sources
from boardmark.web.play.scene import Request
from boardmark.web.play.tables import table_for
from support.dialects import edited, failed, not_passed
from support.own_games import manual_game
from support.solutions import solution_files

NoDiagonals = manual_game("no_diagonals.py:NoDiagonals")
FewestDiscs = manual_game("fewest_discs.py:FewestDiscs")
WhiteBegins = manual_game("white_begins.py:WhiteBegins")


class TakeThree(Nim):
    name = "take-three"

    def legal_moves(self):
        return tuple(move for move in super().legal_moves() if move.count <= 3)

    def why_not(self, move):
        return super().why_not(move) or ("take at most 3" if move.count > 3 else "")


class NoughtsBegin(TicTacToe):
    name = "noughts-begin"
    first_player = 1


class Frozen(Life):
    name = "frozen"

    def _stepped(self):
        return replace(self, still=True)


class OtherSnakes(Snakes):
    name = "other-snakes"


TWISTS = (NoDiagonals, FewestDiscs, WhiteBegins, TakeThree, NoughtsBegin)


@pytest.fixture
def installed(monkeypatch):
    named = {game.name: game for game in (*TWISTS, Frozen, OtherSnakes)}
    monkeypatch.setattr(games._GAMES, "_installed", named)
    monkeypatch.setattr(games._GAMES, "_loaded", dict(named))


@pytest.mark.parametrize("name", game_names())
def test_a_subclass_looks_and_speaks_like_its_parent(name):
    def seen(start):
        session = Session(start, moves=start.legal_moves()[:1])
        assert type(session.state) is type(start)
        scene = table_for(session).scene()
        shown = scene.figures, scene.controls, scene.settings, [row.detail for row in scene.players]
        return draw(session.state), type(commentary_for(start)), shown

    start = new_game(name)
    child = type("Child", (game_type(name),), {"name": "child"})

    assert seen(child.new()) == seen(start)


def test_a_subclass_keeps_the_evaluation():
    centre, edge = (tactics_for(NoDiagonals()).guess(NoDiagonals().after(move)) for move in "41")

    assert centre < edge  # for the second player


def value(state):
    """By the rules alone, for the player to move."""
    if state.game_over():
        return 0 if state.winner is None else 1 if state.winner == state.turn else -1
    return max(-value(state.play(move)) for move in state.legal_moves())


def late_positions(game, free):
    rng = Rng(game.name)
    for _ in range(60):
        state = game.new()
        while not state.game_over() and str(state.grid).count(".") > free:
            moves = state.legal_moves()
            state = state.play(rng.choice([m for m in moves if not state.play(m).game_over()] or moves))
        yield state


@pytest.mark.parametrize(
    ("parent", "states"),
    [
        (Connect4, lambda: late_positions(NoDiagonals, 6)),
        (Othello, lambda: late_positions(FewestDiscs, 4)),
        (Nim, lambda: (TakeThree.new((one, two)) for one in range(1, 6) for two in range(5))),
    ],
)
def test_a_subclass_is_solved_by_its_own_rules(parent, states):
    differences = 0
    for state in states():
        assert solve(state).value == value(state), state
        as_parent = parent(*(getattr(state, field.name) for field in fields(parent)))
        differences += solve(as_parent).value != value(state)
    assert differences


def test_the_nim_sum_is_not_offered_for_other_rules():
    def cards(start):
        return [card.title for card in table_for(Session(start)).handle(Request(name="values")).cards]

    with pytest.raises(BoardmarkError, match="nim-sum plays only nim, not take-three"):
        load_agent("nim-sum", TakeThree.new())
    assert "The nim-sum is 1" in cards(Nim.new())
    assert "The nim-sum is 1" not in cards(TakeThree.new())


@pytest.mark.parametrize("game", TWISTS)
def test_inherited_scripts_keep_to_the_new_rules_and_reach_each_winner(game):
    plan, winners = plan_for(game.new(), 1), set()

    for script in targeted_scripts(plan):
        state = plan.start
        for action in script:
            if action.kind is Kind.NEW_GAME:
                state = plan.start
            elif action.kind is Kind.ILLEGAL:
                assert state.move_at(action.parts) not in state.legal_moves()
            elif action.kind is Kind.MOVE:
                state = state.play(skipped) if (skipped := state.forced_pass()) is not None else state
                state = state.play(state.move_at(action.parts))
        winners.add(state.winner)

    assert winners >= {0, 1}


def test_a_move_that_only_the_subclass_forbids_is_tried():
    start = TakeThree.new()

    tried = plan_for(start, 1).illegal(start, action_for(start, start.parse_move("1:1")))

    assert (0, 4) in [action.parts for action in tried]


def test_an_ending_is_not_told_in_the_words_of_the_parents_rules():
    end = FewestDiscs().after("d3c3b3d2e1d6d7e3f4")  # Black has every disc

    assert plan_for(FewestDiscs(), 1).ending(end, end.sides) == "White has won"


@pytest.mark.parametrize(
    ("parent", "game", "edit", "fault"),
    [
        ("nim", TakeThree, ("count < 1 or", "count < 1 or count > 3 or"), "legality.refuses"),
        pytest.param(
            "connect4", NoDiagonals, (", (1, 1), (1, -1)]", "]"), "gameover.not-early", marks=pytest.mark.slow
        ),
    ],
)
def test_a_program_is_graded_by_the_rules_of_the_subclass(installed, parent, game, edit, fault):
    assignment = msgspec.structs.replace(load_assignment(parent), game=game.name)
    usual = solution_files(parent)

    assert not_passed(grade_submission(assignment, edited(usual, *edit))) == {}
    assert set(failed(grade_submission(assignment, usual))) == {fault}


def test_the_command_line_sets_up_and_solves_a_subclass_by_its_own_rules(installed):
    def run(*words):
        return CliRunner().invoke(main, ["solve", *words], catch_exceptions=False)

    assert json.loads(run("frozen", "--file", "glider", "--json").stdout)["generations"] == 1
    assert "isn't a two-sided game" in run("other-snakes").output


def test_the_nearest_extra_is_taken_and_an_exact_one_only_by_its_own_game():
    class Parent(Connect4): ...

    class Child(Parent): ...

    class Shared(Commentary, game=Parent): ...

    class Own(Commentary, game=Parent, exact=True): ...

    assert [Commentary.for_game(game) for game in (Connect4, Parent, Child)] == [Commentary, Own, Shared]


@pytest.mark.parametrize(
    ("game", "message"), [("nim", "takes the game's class"), (Nim, "NimSearch and Mine are both for Nim")]
)
def test_an_extra_for_no_game_or_a_second_one_is_refused(game, message):
    with pytest.raises(BoardmarkError, match=message):

        class Mine(Tactics, game=game): ...


def test_a_bot_gets_the_rules_of_a_game_and_its_parent_without_their_extras(tmp_path, monkeypatch):
    (tmp_path / "parent_game.py").write_text(
        "import boardmark.web.pictures as pictures\n"
        "from boardmark.agents import UNIT, Tactics\n"
        "from boardmark.engine.nim import Nim\n"
        "MOST = 3\n"
        "HALF = UNIT // 2\n"
        "def secret(): return HALF\n"
        "class Parent(Nim): ...\n"
        "class Guesses(Tactics, game=Parent): ...\n"
        "class Look(pictures.Picture, game=Parent): ...\n"
    )
    (tmp_path / "child_game.py").write_text(
        "from parent_game import Guesses, Parent\n"
        "class Child(Parent): ...\n"
        "class Better(Guesses, game=Child): ...\n"
    )
    monkeypatch.syspath_prepend(tmp_path)

    sources = json.loads(game_sources(import_module("child_game").Child))

    assert (
        sources["parent_game"]
        == "from boardmark.engine.nim import Nim\nMOST = 3\nclass Parent(Nim):\n    ..."
    )
    assert sources["child_game"] == "from parent_game import Parent\nclass Child(Parent):\n    ..."


@pytest.mark.parametrize(
    ("code", "unused"),
    [
        ("import boardmark.engine", {"agents", "sandbox", "grader", "arena", "web", "cli"}),
        (
            "from boardmark.cli.main import main; main(['solve', 'nim'], standalone_mode=False)",
            {"sandbox", "jobs", "grader", "web"},
        ),
    ],
)
def test_extras_are_loaded_only_with_the_layer_that_uses_them(code, unused):
    code += "\nimport sys; print(*(m.split('.')[1] for m in sys.modules if m.startswith('boardmark.')))"

    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1].split()

    assert "engine" in loaded and unused.isdisjoint(loaded)
