"""Walks through the positions of a game."""

from boardmark.engine import Rng


def every_position(start):
    seen, waiting = {start}, [start]
    while waiting:
        state = waiting.pop()
        fresh = {state.play(move) for move in state.legal_moves()} - seen
        seen |= fresh
        waiting += fresh
    return seen


def random_game(start, seed, longest=200):
    """The states of a seeded game, from the start."""
    rng, states = Rng(seed), [start]
    while not states[-1].game_over() and len(states) <= longest:
        states.append(states[-1].play(rng.choice(states[-1].legal_moves())))
    return states
