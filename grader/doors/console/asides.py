"""Finds the questions that a program asks between moves, such as "Undo?" or a silent wait for Enter."""

from .entry import Entry
from .prober import Prober
from .questions import Lines, answers, calls_it_wrong, choices, wants_no_move
from .terminal import names_of

_MOST_ANSWERS = 4
_MOST_IN_A_ROW = 3
_MOVES = 4
_PLAIN = ("", "n", "no", "N", "y", "yes", "Y")

Asides = dict[str, str]  # the answer to each


def asides_of(prober: Prober, opening: Lines, entry: Entry) -> tuple[Lines, Asides]:
    """The opening without them, and the answers that lead from each move back to the question for a move."""
    plan, asked = prober.plan, prober.run(opening)
    given = list(zip(asked, opening, strict=False))
    # A number that no menu offers might be a move, and among heaps a letter might be half of one.
    has_a_grid = isinstance(plan.board(plan.start), str)

    def way_back(lines: Lines, known: Asides, depth: int) -> tuple[Lines, Asides] | None:
        if (now := prober.last(lines)).asks_like(asked[-1]):
            return lines, known
        if now.ending or not depth:
            return None
        plain = ["n", ""] if wants_no_move(now.text) else ["", "n"]
        guesses = [
            *(answer for earlier, answer in given if now.asks_like(earlier) and answer in choices(now.text)),
            *plain,
            *(a for _, a in answers(now.text, (), {})),
        ]
        tries = (
            [known[now.question]] if now.question in known else list(dict.fromkeys(guesses))[:_MOST_ANSWERS]
        )
        ways = (
            way_back((*lines, answer), known | {now.question: answer}, depth - 1)
            for answer in tries
            if answer in _PLAIN or (has_a_grid and (answer.isalpha() or answer in choices(now.text)))
            if not calls_it_wrong(prober.shown((*lines, answer)))
        )
        return next(filter(None, ways), None)

    lines, asides = opening, {}
    for move in max(plan.games, key=len)[:_MOVES]:
        if not (found := way_back(lines + entry.lines(plan.start.parts(move)), asides, _MOST_IN_A_ROW)):
            break
        lines, asides = found
    run = prober.run(lines)
    others = {"", *(name for each in run if each.question not in asides for name in names_of(each))}
    for each in [each for each in run if each.question in asides]:
        # The words before a silent wait belong to something else.
        names = names_of(each)[: 3 if asides[each.question] else 2]
        asides |= {name: asides[each.question] for name in names if name not in others}
    return tuple(a for e, a in given if e.question not in asides), asides
