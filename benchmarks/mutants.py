"""Measures how many mutants of the console solutions the built-in rubrics catch.

python benchmarks/mutants.py [tictactoe/python nim/java ...] [--sample N] [--jobs N]

Whether a mutant plays differently is decided here, with none of the grader's code. It and the original get the
same lines: seeded games, half of them with bad moves and junk, each followed by a second game or a stray line.
Their replies are compared by the facts in them, which a pattern written for each solution picks out: the cells
shown, whose turn it is, a refusal, the result, the offer of another game, and how the run ended. A mutant whose
text differs while those facts don't has changed only wording or decoration, and should lose no points.
So has one that numbers or marks the two players otherwise, and keeps to it.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from boardmark.engine import Rng, TwoPlayerState, new_game
from boardmark.grader.intake import read_submission
from boardmark.grader.loading import load_assignment
from boardmark.grader.submission import examine_submission
from boardmark.grader.validating import Fate, mutants_of, try_mutants
from boardmark.jobs import open_executor
from boardmark.sandbox import Box, Limits, Reply, best_isolation, find_program

SOLUTIONS = Path(__file__).parents[1] / "fixtures" / "solutions"
GAMES, BATCH = 400, 20
JUNK = ("", "x", "hello")
SAME, DECORATION, DIFFERENT = "the same", "wording or decoration", "plays differently"


class Manner(NamedTuple):
    typed: Callable[..., list[str]]  # a move's parts, from 0, as lines
    facts: str  # where a pattern has a group, only the group is the fact
    names: str = r"(?<=Player )-?\d+"  # what may be renamed, if that is kept to


MANNERS = {
    "tictactoe/python": Manner(
        lambda row, column: [str(3 * row + column + 1)],
        r"^ .(?: \| .)+$|Player \S+ (?:turn|wins)|tie|Invalid",
    ),
    "tictactoe/java": Manner(
        lambda row, column: [f"{row + 1} {column + 1}"],
        r"(?<= )[^\d\s](?= \|)|Player \S+ (?:it|has)|draw|Try again|Play again",
        r"(?<=Player )-?\d+|\b[XO]\b",
    ),
    "nim/python": Manner(
        lambda row, count: [str(row + 1), str(count)] if 0 <= row < 3 else [str(row + 1)],
        r"^Row .*|Player \S+ (?:turn|wins)|Invalid|Play again",
    ),
    "nim/java": Manner(
        lambda row, count: [f"{chr(ord('A') + row)} {count}"],
        r"[ABC]: -?\d+|Player \S+ (?:to|is)|Try again|Another game",
    ),
    "connect4/python": Manner(
        lambda column: [str(column + 1)], r"^[.XO ]+$|Player \S+ (?:turn|wins)|tie|Invalid|Play again"
    ),
    "othello/python": Manner(
        lambda row, column: [f"{chr(ord('a') + column)}{row + 1}"],
        r"^\d ([^\w\n]*(?:[A-Z][^\w\n]*)*)$|\S+ (?:it.s your|wins by \d+ to \d+|has to pass)|tie|Invalid|Play again",
    ),
}


def game_lines(start: TwoPlayerState, manner: Manner, rng: Rng, careless: bool) -> list[str]:
    state, lines = start, []
    while moves := state.legal_moves():
        legal = [state.parts(move) for move in moves]
        while careless and legal[0] and rng.below(3) == 0:
            parts = tuple(rng.below(axis.size + 4) - 2 for axis in state.axes)
            if rng.below(4) == 0:
                lines += [*manner.typed(*legal[0])[:-1], rng.choice(JUNK)]
            elif parts not in legal:
                lines += manner.typed(*parts)
        move = rng.choice(moves)
        lines += manner.typed(*state.parts(move)) if state.parts(move) else []
        state = state.play(move)
    return lines


def runs_for(game: str, manner: Manner) -> list[list[str]]:
    rng, start, runs = Rng(f"benchmark {game}"), new_game(game), []
    for number in range(GAMES):
        again = ["y", *game_lines(start, manner, rng, False), "n"]
        runs.append(game_lines(start, manner, rng, number % 2 == 1) + rng.choice([again, ["n"], ["1"]]))
    return runs


def facts_of(run: list[Reply], manner: Manner) -> list[object]:
    pattern, numbers, marks = re.compile(manner.facts, re.MULTILINE), {}, {}

    def in_order_met(name: re.Match[str]) -> str:
        met = numbers if name[0][-1].isdigit() else marks
        return met.setdefault(name[0], "PQRSTUVW"[len(met) % 8])

    texts = (re.sub(manner.names, in_order_met, reply.text) for reply in run)
    return [
        ([found[found.lastindex or 0] for found in pattern.finditer(text)], ending_of(reply))
        for text, reply in zip(texts, run, strict=True)
    ]


def ending_of(reply: Reply) -> str:
    return reply.ending.cause if reply.ending else ""


def replies(
    files: dict[str, bytes], runs: list[list[str]], enough: Callable[[int, list[Reply]], bool]
) -> list:
    """Each run's replies, up to the first of which `enough` is true."""
    program, answers = find_program(files), []
    assert program
    with Box(program, Limits(move_seconds=0.5), best_isolation()) as box, box.console() as console:
        while len(answers) < len(runs):
            for answer in console.replay(runs[len(answers) : len(answers) + BATCH]):
                answers.append(answer)
                if enough(len(answers) - 1, answer):
                    return answers
    return answers


def compare(files: dict[str, bytes], runs: list[list[str]], right: list[list[Reply]], manner: Manner) -> str:
    def differs(number: int, run: list[Reply]) -> bool:
        return run != right[number] and facts_of(run, manner) != facts_of(right[number], manner)

    answers = replies(files, runs, differs)
    if differs(len(answers) - 1, answers[-1]):
        return DIFFERENT
    return SAME if answers == right else DECORATION


def measure(name: str, sample: int | None, jobs: int) -> Counter[tuple[str, Fate]]:
    game, manner, isolation = name.partition("/")[0], MANNERS[name], best_isolation()
    assignment = load_assignment(game)
    files, runs = read_submission(SOLUTIONS / name, assignment), runs_for(game, manner)
    right = replies(files, runs, lambda *_: False)
    solution, counts = examine_submission(assignment, files, isolation), Counter()
    with open_executor(jobs) as executor:
        mutants = mutants_of(files)[:sample]
        for trial in try_mutants(assignment, files, solution, mutants, isolation, executor):
            mutant = trial.mutant
            kind = "" if trial.fate is Fate.BROKEN else compare(mutant.applied_to(files), runs, right, manner)
            counts[kind, trial.fate] += 1
            print(f"\r{name}: {counts.total()} of {len(mutants)}", end="", file=sys.stderr)
            if kind and trial.fate is not (Fate.CAUGHT if kind == DIFFERENT else Fate.UNNOTICED):
                print(f"{name}:{mutant.line}: {kind}, {trial.fate} {' '.join(trial.checks)}")
                print(f"    - {mutant.before}\n    + {mutant.after}", flush=True)
    return counts


def row_of(name: str, counts: Counter[tuple[str, Fate]]) -> dict[str, object]:
    kinds = Counter()
    for (kind, _), count in counts.items():
        kinds[kind] += count
    caught, review = counts[DIFFERENT, Fate.CAUGHT], counts[DIFFERENT, Fate.NEEDS_REVIEW]
    return {
        "solution": name,
        "mutants": counts.total(),
        "don't compile": kinds[""],
        "the same": kinds[SAME],
        "decoration": kinds[DECORATION],
        "of those, lost points": counts[SAME, Fate.CAUGHT] + counts[DECORATION, Fate.CAUGHT],
        "differ": kinds[DIFFERENT],
        "caught": caught,
        "review": review,
        "missed": kinds[DIFFERENT] - caught - review,
        "lost points": f"{caught / max(kinds[DIFFERENT], 1):.1%}",
        "denied full marks": f"{(caught + review) / max(kinds[DIFFERENT], 1):.1%}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("solutions", nargs="*", default=list(MANNERS), help=", ".join(MANNERS))
    parser.add_argument("--sample", type=int, help="mutants of each solution (default: all)")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    counts = {name: measure(name, arguments.sample, arguments.jobs) for name in arguments.solutions}
    rows = [row_of(name, own) for name, own in counts.items()]
    print("\n" + tabulate([*rows, row_of("all", sum(counts.values(), Counter()))], headers="keys"))


if __name__ == "__main__":
    main()
