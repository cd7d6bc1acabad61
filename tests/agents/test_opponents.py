"""Loading agents, and how they play."""

import random

import pytest

from boardmark.agents import agent_names, describe_agent, load_agent
from boardmark.engine import BoardmarkError, Rng, new_game
from support.positions import random_game

GAMES = ["tictactoe", "nim", "connect4", "othello"]
QUICK = ["random", "easy", "medium", "alphabeta:nodes=200", "mcts:simulations=5"]


def play(name, specs, rng):
    state, agents, moves = new_game(name), [load_agent(spec) for spec in specs], []
    while not state.game_over():
        moves.append(agents[state.turn].choose(state, rng))
        state = state.play(moves[-1])
    return state.winner, tuple(moves)


def share(name, agent, opponent, games):
    """The agent's share of the points, with the seats taken in turn."""
    points = 0
    for game in range(games):
        winner, _ = play(name, [opponent, agent] if game % 2 else [agent, opponent], Rng(game))
        points += 0.5 if winner is None else winner == game % 2
    return points / games


@pytest.mark.parametrize("make_rng", [random.Random, Rng])
@pytest.mark.parametrize("spec", QUICK)
@pytest.mark.parametrize("name", GAMES)
def test_a_seed_always_gives_the_same_game(name, spec, make_rng):
    assert play(name, [spec, "random"], make_rng(1)) == play(name, [spec, "random"], make_rng(1))


@pytest.mark.parametrize("spec", [*QUICK, "minimax", "hard"])
def test_other_seeds_give_other_games(spec):
    assert len({play("tictactoe", [spec, spec], Rng(seed)) for seed in range(6)}) > 3


@pytest.mark.parametrize("spec", ["easy", "medium", "hard", "alphabeta:nodes=1", "mcts:simulations=1"])
@pytest.mark.parametrize(
    ("name", "moves", "win"),
    [("tictactoe", "1425", "3"), ("connect4", "121212", "1"), ("nim", "1:7 2:5", "3:3")],
)
def test_a_win_in_one_is_always_taken(spec, name, moves, win):
    state = new_game(name).after(moves)
    assert {state.format_move(load_agent(spec).choose(state, Rng(seed))) for seed in range(10)} == {win}


@pytest.mark.parametrize("spec", ["medium", "alphabeta:nodes=500", "mcts:simulations=300"])
def test_a_threat_is_always_blocked(spec):
    state = new_game("connect4").after("17171")
    assert {load_agent(spec).choose(state, Rng(seed)) for seed in range(10)} == {0}


@pytest.mark.parametrize(
    ("name", "agent", "opponent", "games"),
    [
        *((name, "medium", "easy", 16) for name in GAMES),
        ("tictactoe", "hard", "medium", 60),
        ("nim", "hard", "medium", 60),
        ("connect4", "mcts:simulations=100", "random", 6),
        ("connect4", "alphabeta:nodes=3000", "medium", 6),
        pytest.param("othello", "alphabeta:nodes=1500", "medium", 4, marks=pytest.mark.slow),
    ],
)
def test_the_stronger_agent_wins_the_match(name, agent, opponent, games):
    assert share(name, agent, opponent, games) >= 0.58


@pytest.mark.parametrize("name", ["connect4", "othello"])
def test_minimax_plays_the_last_moves_of_a_large_game(name):
    games = (random_game(new_game(name), seed) for seed in range(200))
    state = max(games, key=len)[-6]
    assert load_agent("minimax", state).choose(state, Rng(1)) in state.legal_moves()


@pytest.mark.parametrize(
    ("spec", "name", "options", "other"),
    [
        ("minimax", "othello", {}, "alphabeta"),
        ("minimax", "connect4", {}, "alphabeta"),
        ("minimax", "nim", {"rows": [50] * 5}, "alphabeta"),
        ("nim-sum", "tictactoe", {}, "hard"),
        *((spec, "snakes", {}, "random") for spec in ("minimax", "nim-sum", "alphabeta", "mcts", "hard")),
    ],
)
def test_an_agent_that_cannot_play_a_game_names_one_that_can(spec, name, options, other):
    state = new_game(name, **options)
    with pytest.raises(BoardmarkError, match=f'Use "{other}"'):
        load_agent(spec, state)
    with pytest.raises(BoardmarkError, match=f'Use "{other}"'):
        load_agent(spec).choose(state, Rng(1))
    load_agent(other, state)


@pytest.mark.parametrize("spec", [*QUICK, "minimax", "nim-sum"])
def test_there_is_no_move_to_choose_in_a_finished_game(spec):
    with pytest.raises(BoardmarkError, match="game is over"):
        load_agent(spec).choose(new_game("nim").after("1:7 2:5 3:3"), Rng(1))


def test_options_follow_the_name():
    agent = load_agent("mcts: simulations=2000, exploration=0.5")
    assert (agent.simulations, agent.exploration) == (2000, 0.5)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("minmax", 'Did you mean "minimax"'),
        ("mcts:sims=5", 'mcts has no option "sims"'),
        ("mcts:2000", "NAME=VALUE"),
        ("mcts:simulations=many", "must be a whole number"),
        ("mcts:simulations=0", "from 1 to 1,000,000"),
        ("mcts:exploration=nan", "must be a number"),
        ("mcts:exploration=-1", "0 or more"),
        ("alphabeta:depth=1,depth=2", "given twice"),
        ("hard:nodes=5", "It takes none"),
    ],
)
def test_a_bad_name_or_option_has_a_way_out(spec, message):
    with pytest.raises(BoardmarkError, match=message):
        load_agent(spec)


def test_every_agent_describes_itself_in_a_sentence():
    assert all(describe_agent(name).endswith(".") for name in agent_names())
