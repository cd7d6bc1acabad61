"""Nim programs with heaps and rules of their own."""

import pytest

from boardmark.grader.results import Status
from support.dialects import edited, failed, in_process, not_passed, talking
from support.solutions import solution_files

FREE = {"rows": "any", "misere": "any"}
MISERE = ["None if any(board) else player", "None if any(board) else 1 - player"]
SAYS_SO = ["seats = opening()", 'print("Whoever takes the last one loses.")\nseats = opening()']
STOPS_AT_ONE = [
    "None if any(board) else player",
    "None if sum(board) > 1 else player if any(board) else 1 - player",
]


@pytest.mark.parametrize("board", ["bars", "list", "box"])
def test_heaps_left_to_the_student_are_read_from_the_screen(board):
    result = in_process(talking("nim", heaps=[2, 6, 1, 4], board=board), "nim", options=FREE)

    assert (not_passed(result), result.options["rows"]) == ({}, [2, 6, 1, 4])


def test_new_heaps_in_a_second_game_are_no_fault():
    dealt = 'list(TALK.get("heaps", [7, 5, 3]))', "[random.randint(1, 5) for _ in range(3)]"

    assert not_passed(in_process(edited(talking("nim", again=True), *dealt), "nim", options=FREE)) == {}


def test_a_players_number_is_not_a_heap():
    source = """sticks, player = 19, 1
while sticks > 0:
    take = input(f"Sticks: {sticks} | Player {player} to take: ")
    if take in ("1", "2", "3"):
        sticks, player = sticks - int(take), 3 - player
"""

    result = in_process({"game.py": source.encode()}, "nim", options=FREE)

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    assert result.options["rows"] == "any"
    beside = edited(talking("nim", board="list"), '"Heaps:", board', '"Heaps:", board, end=" | "')
    read = in_process(beside, "nim", options=FREE)
    assert (not_passed(read), read.options["rows"]) == ({}, [7, 5, 3])


def test_the_label_of_a_lone_heap_is_not_a_heap():
    asks = 'play([int(size) for size in input("Pile sizes: ").split()])'
    files = edited(
        solution_files("nim"),
        "play(list(START))",
        asks,
        '" O" * pebbles',
        'f" {pebbles}"',
        "> 3",
        "> len(rows)",
    )

    result = in_process(files, "nim", options=FREE)

    assert (not_passed(result), result.options["rows"]) == ({}, [7, 5, 3])


def test_the_last_pebble_may_be_forbidden_where_it_loses():
    files = edited(
        talking("nim"), *STOPS_AT_ONE, "if column < 1 or", "if column < 1 or column == sum(board) or"
    )

    assert not_passed(in_process(files, "nim", options=FREE)) == {}


def test_a_row_that_is_always_refused_is_a_finding_and_no_unknown_dialect():
    files = edited(talking("nim"), "if column < 1 or", "if row == 2 or column < 1 or")

    assert list(failed(in_process(files, "nim"))) == ["legality.accepts"]


def test_rows_drawn_with_other_numbers_than_are_typed_leave_only_the_board_to_a_person():
    result = in_process(edited(solution_files("nim"), "start=1", "start=0"), "nim")

    assert not_passed(result) == {"legality.accepts": "undecided"}
    assert "draws rows 0, 1, 2, but takes moves in rows 1, 2, 3" in "".join(c.message for c in result.checks)


@pytest.mark.parametrize(
    "edit",
    [
        ['f"Row {number}:" + " O" * pebbles', 'f"{number}:" + " 1" * pebbles'],
        [
            "    for number, pebbles in enumerate(rows, start=1):",
            '    print("A:%d B:%d C:%d" % tuple(rows), end="" if rows != START else "\\n"); return\n    if 0:',
        ],
        [
            "    for number, pebbles in enumerate(rows, start=1):",
            "    for level in range(7, 0, -1):\n"
            '        print("\\t" + " ".join("*" if size >= level else " " for size in rows))\n'
            '    print("\\t1 2 3")\n    if 0:',
        ],
    ],
    ids=["pebbles like a label", "words after the heaps", "upright stacks"],
)
def test_a_picture_of_heaps_costs_nothing(edit):
    result = in_process(edited(solution_files("nim"), *edit), "nim")

    assert (not_passed(result), "opens" in result.reading) == ({}, False)


def test_a_player_who_is_stuck_after_choosing_an_empty_row_has_found_a_fault():
    trap = 'while rows[row - 1] == 0:\n            input("Too many. How many? ")\n        count = int('

    assert not_passed(in_process(edited(solution_files("nim"), "count = int(", trap), "nim")) == {
        "legality.refuses": "failed"
    }


def test_a_row_that_wraps_round_is_found_in_a_move_of_one_line():
    files = talking("nim", move="space", first=0, fault="legality.range")

    assert list(failed(in_process(files, "nim"))) == ["legality.range"]


def test_the_same_heaps_in_another_order_are_the_same_game():
    assert in_process(talking("nim", heaps=[3, 5, 7]), "nim").score == 10


@pytest.mark.parametrize(
    "edits",
    [
        MISERE,
        [*STOPS_AT_ONE, *SAYS_SO],
        [*STOPS_AT_ONE, "{} wins!", "You must take the last one, so {} wins"],
    ],
    ids=["plays on", "stops at one", "says why at the end"],
)
def test_a_rule_left_to_the_student_is_read_from_how_it_ends(edits):
    result = in_process(edited(talking("nim"), *edits), "nim", options=FREE)

    assert (not_passed(result), result.options["misere"]) == ({}, True)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (talking("nim", heaps=[3, 4, 5]), "its heaps are 3, 4, 5, not 7, 5, 3"),
        (edited(talking("nim"), *MISERE, *SAYS_SO), "the last pebble loses"),
        (
            edited(
                talking("nim"),
                "if column < 1 or",
                "if not 1 <= column <= 3 or",
                "How many: ",
                "How many (3 is the most): ",
            ),
            "at most 3",
        ),
    ],
    ids=["heaps", "misere", "limit"],
)
def test_other_rules_than_the_assignments_go_to_a_person(files, reason):
    result = in_process(files, "nim")

    assert (result.status, failed(result)) == (Status.NEEDS_REVIEW, {})
    assert reason in result.checks[1].message


def test_heaps_that_are_first_drawn_after_a_move_are_read():
    files = edited(solution_files("nim"), "    player = 1\n    show(rows)", "    player = 1")

    assert not_passed(in_process(files, "nim")) == {}


def test_a_program_that_asks_for_its_heaps_is_given_each_variant():
    asks = '[int(input(f"Pebbles in row {n + 1}? ")) for n in range(int(input("How many rows? ")))]'
    files = edited(solution_files("nim"), "[7, 5, 3]", asks, "row > 3", "row > len(rows)", " (1-3)", "")

    result = in_process(files, "nim", variants=({"rows": [2, 4]}, {"rows": [1, 2, 3, 4]}))

    assert (result.score, not_passed(result)) == (10, {})


def test_a_program_that_asks_for_its_heaps_can_be_given_one_pile():
    asks = '[int(input(f"Pebbles in row {n + 1}? ")) for n in range(int(input("How many rows? ")))]'
    files = edited(solution_files("nim"), "[7, 5, 3]", asks, "row > 3", "row > len(rows)", " (1-3)", "")

    result = in_process(files, "nim", variants=({"rows": [9]},))
    careless = in_process(edited(files, "count < 1 or ", ""), "nim", variants=({"rows": [9]},))

    assert (result.score, not_passed(result)) == (10, {})
    assert not_passed(careless)["legality.refuses"] == "failed"


STACKS = """for level in range(max(rows), 0, -1):
        print("".join("| = |" if size >= level else "|   |" for size in rows))
    print("| 1 || 2 || 3 |")"""


@pytest.mark.parametrize(
    "picture",
    [
        "print([['|'] * size for size in rows])",
        "print([[1] * size for size in rows])",
        "[print(['|'] * size) for size in rows]",
        STACKS,
    ],
    ids=["nested lists", "nested lists of ones", "a list a line", "framed stacks"],
)
def test_heaps_are_read_from_lists_and_framed_stacks(picture):
    files = edited(solution_files("nim"), "def show(rows):", f"def show(rows):\n    {picture}\n    return")

    assert not_passed(in_process(files, "nim")) == {}


ONE_PILE = """
def game():
    pile, ours = 14, True
    while pile:
        print(f"Left: {pile}  " + "i" * pile)
        if not ours:
            take = (pile - 1) % 4 or 1
            print("I take", take)
        elif (take := input("How many (1-3)? ")) not in ("1", "2", "3")[:pile]:
            print("Not allowed.")
            continue
        pile, ours = pile - int(take), not ours
    print("I took the last one, so you win." if ours else "You took the last one, so I win.")

game()
"""


@pytest.mark.parametrize("games", ["game()", "while True: game()"])
def test_a_pile_beside_its_letters_and_a_winner_who_is_not_the_taker(games):
    files = {"game.py": ONE_PILE.replace("\ngame()", f"\n{games}").encode()}

    result = in_process(files, "nim", options=FREE | {"max_take": "any"})

    assert (failed(result), result.options) == ({}, {"rows": [14], "max_take": 3, "misere": True})


TEN_STONES = """import random
def game(pile):
    while True:
        print("Stones left:", pile)
        while (take := input("Take 1-3: ")) not in ["1", "2", "3"][:pile]:
            print("Invalid.")
        if not (pile := pile - int(take)):
            return print("You lose.")
        print("Stones left:", pile)
        print("I take", take := (pile - 1) % 4 or 1)
        if not (pile := pile - take):
            return print("You win.")
print("Whoever takes the last stone loses.")
game(10)
"""
ANY = {**FREE, "max_take": "any"}


def one_pile(*edits):
    return in_process(edited({"game.py": TEN_STONES.encode()}, *edits), "nim", options=ANY)


def test_another_pile_that_is_dealt_at_once_is_no_wrong_board():
    assert not_passed(one_pile("game(10)", "game(10)\nwhile True:\n    game(random.randint(11, 20))")) == {}


def test_silence_after_the_computer_takes_the_last_stone_is_found():
    assert list(failed(one_pile('return print("You win.")', "return"))) == ["messages.result"]


def test_the_number_of_one_stone_among_many_is_not_the_pile():
    numbered = 'print(*(f"({n + 1})" for n in range(pile)))'

    assert failed(one_pile('print("Stones left:", pile)', numbered)) == {}


HEAPS = """heaps, player = [3, 6, 2], 1
def show():
    print(heaps)
while any(heaps):
    show()
    print(f"Player {player}'s turn")
    heap, count = input("Heap (1-3): "), input("How many: ")
    if heap in ("1", "2", "3") and count.isdigit() and 0 < int(count) <= heaps[int(heap) - 1]:
        heaps[int(heap) - 1] -= int(count)
        player = 3 - player
    else:
        print("Invalid.")
print(f"Player {3 - player} wins.")
"""


@pytest.mark.parametrize(
    "drawing",
    [
        '[print(*("[_]" if h >= n else "   " for h in heaps)) for n in range(6, 0, -1)];'
        'print("=" * 11 + "\\n 1   2   3")',
        '[print(f"Heap {n}:", "||||/" * (h // 5) + "|" * (h % 5), f"({h})") for n, h in enumerate(heaps, 1)]',
        'print("|", " | ".join(str(h or "X") for h in heaps), "|")',
    ],
    ids=["towers on a rule", "tallies", "an X for none"],
)
def test_heaps_are_read_whole(drawing):
    result = in_process(edited({"game.py": HEAPS.encode()}, "print(heaps)", drawing), "nim", options=ANY)

    assert (not_passed(result), result.options["rows"]) == ({}, [3, 6, 2])


def test_a_list_of_what_each_take_leaves_is_not_the_pile():
    listing = '[print(n, "-> leaves", pile - n) for n in (1, 2, 3)]\n        while (take'
    result = one_pile("while (take", listing)

    assert (failed(result), result.options["rows"]) == ({}, [10])


def test_a_heap_that_a_second_game_leaves_empty_is_no_new_deal():
    dealt = 'list(TALK.get("heaps", [7, 5, 3]))', "[7, 5, 3 * (not GAMES.append(1) and len(GAMES) == 1)]"
    files = edited(talking("nim", again=True), *dealt, "LETTERS =", "GAMES = []\nLETTERS =")

    assert list(failed(in_process(files, "nim", options=FREE))) == ["restart.new-game"]


def test_a_refused_letter_is_no_label_of_its_one_row():
    files = [
        *(
            'while (take := input("Take 1-3: ")) not in',
            'take = input("Take 1-3: ")\n        while take not in',
        ),
        *('print("Invalid.")', 'take = input("Only 1 to 3: ")'),
        *("game(10)", 'input("Your name: ")\ngame(10)'),
    ]

    assert (
        not_passed(
            in_process(edited({"game.py": TEN_STONES.encode()}, *files), "nim", options=ANY | {"rows": [10]})
        )
        == {}
    )


def test_a_take_that_ends_the_game_before_an_offer_of_another_counts_towards_the_limit():
    result = one_pile(
        *(
            '            return print("You lose.")\n        print("Stones left:", pile)',
            '            return print("You lose.")',
        ),
        *("game(10)", 'game(9)\nwhile input("Again? (y/n) ") == "y":\n    game(9)'),
        *("(pile - 1) % 4 or 1", "min(pile, 3)"),
    )

    assert (list(failed(result)), result.options["max_take"]) == (["ai.optimal"], 3)


def test_the_last_stone_may_be_told_in_words():
    told = 'print(f"There are {pile} stones left" if pile > 1 else "Just one stone left")'

    assert not_passed(one_pile('print("Stones left:", pile)', told)) == {}


def test_a_game_that_stops_unshown_at_one_stone_and_never_says_why():
    result = one_pile(
        *('print("Whoever takes the last stone loses.")\n', ""),
        *(
            'if not (pile := pile - int(take)):\n            return print("You lose.")',
            'if (pile := pile - int(take)) < 2:\n            return print("You win." if pile else "You lose.")',
        ),
        *(
            'if not (pile := pile - take):\n            return print("You win.")',
            'if (pile := pile - take) < 2:\n            return print("I win.")',
        ),
    )

    assert (failed(result), result.options["misere"]) == ({}, True)


def test_a_rule_that_can_be_read_both_ways_is_settled_by_its_results():
    result = one_pile(
        "Whoever takes the last stone loses.", "To win, be the last to move before they run out."
    )

    assert (not_passed(result), result.options["misere"]) == ({}, True)
