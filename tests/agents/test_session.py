import pytest

from boardmark.agents import load_agent
from boardmark.agents.session import HUMAN, Seat, Session, move_values
from boardmark.engine import BoardmarkError, IllegalMove, Rng, new_game

RANDOM = Seat("random", load_agent("random"))


def play(session, text):
    for word in text.split():
        session.play(session.state.parse_move(word))
        while session.agent:
            session.play(session.thought()())


def test_undo_goes_back_to_the_persons_last_move():
    session = Session(new_game("connect4"), [HUMAN, RANDOM])
    play(session, "4")
    state, log = session.state, [*session.log]
    play(session, "1")
    session.undo()
    assert (session.state, session.log, len(session.moves)) == (state, log, 2)
    session.undo()
    with pytest.raises(BoardmarkError, match="no move to take back"):
        session.undo()


def test_a_refused_move_changes_nothing():
    session = Session(new_game("tictactoe"), moves=[4])
    with pytest.raises(IllegalMove):
        session.play(4)
    assert (session.moves, session.log, session.status) == (
        [4],
        ["Player 1 (X) plays 5."],
        "Player 2's turn.",
    )


def test_a_forced_pass_is_made_told_and_taken_back_with_its_move():
    session, rng = Session(new_game("othello")), Rng(1)
    while "passes" not in "".join(session.log[-1:]):
        if session.state.game_over():
            session.new_game()
        state = session.state
        session.play(rng.choice(state.legal_moves()))
    assert session.state.turn == state.turn and session.before == state
    session.undo()
    assert session.state == state


def test_undo_does_not_give_another_roll_but_a_new_game_does():
    session = Session(new_game("snakes", sides=100), seed=3)
    face = session.chance()
    session.play(face)
    session.undo()
    assert session.chance() == face
    session.new_game()
    assert session.chance() != face


def test_the_value_of_each_move_is_for_its_player():
    assert move_values(new_game("tictactoe").after("1 4 2 5")) == {2: 1, 5: 0, 6: -1, 7: -1, 8: -1}
    nim = new_game("nim")
    assert [nim.format_move(move) for move, value in move_values(nim).items() if value == 1] == [
        "1:1",
        "2:1",
        "3:1",
    ]
    assert move_values(new_game("connect4")) is None
