"""Bots in the sandbox: what they are given, and what costs them a game."""

import os
import subprocess
import sys
from random import Random

import psutil
import pytest

from boardmark.arena.entrants import entrant_of, read_entrant
from boardmark.arena.outside_agent import open_agent
from boardmark.arena.tryout import try_bot
from boardmark.engine import BoardmarkError, new_game
from boardmark.sandbox import Isolation, best_isolation
from boardmark.sandbox.bots.conditions import Conditions, bot_limits
from boardmark.sandbox.bots.forfeits import Unplayable
from support.bots import STARTERS, games_in, java_bot, protocol_bot, python_bot, standings, summary_of, write
from support.clusters import ended, until

SPIN = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass"
MARK = f"left-behind-{os.getpid()}"


def tryout(entrant, game="connect4", games=4, start_seconds=10, **options):
    limits = bot_limits(0.3, start_seconds, memory_mb=200)
    return try_bot(entrant, Conditions(game, options, limits, start_seconds, (), best_isolation()), games, 1)


def python(*parts, name="bot.py"):
    return entrant_of("bot", {name: python_bot(*parts).encode()})


def java(*parts):
    return entrant_of("bot", {"Mine.java": java_bot("Mine", *parts).encode()})


def command(folder, *parts):
    return read_entrant(f"cmd:python3 '{write(folder, {'bot.py': protocol_bot(*parts)}) / 'bot.py'}'")


@pytest.mark.parametrize("game", ["nim", "othello"])
def test_the_python_and_c_starters_play_games_with_counts_and_passes(game, tmp_path):
    subprocess.run(["cc", STARTERS / "protocol_starter.c", "-o", tmp_path / "starter"], check=True)
    for spec in (str(STARTERS / "python_starter.py"), f"cmd:'{tmp_path / 'starter'}'"):
        assert tryout(read_entrant(spec), game).forfeit is None


@pytest.mark.parametrize(
    ("move", "top", "offence", "words"),
    [
        (
            "return 7",
            "",
            "illegal-move",
            "returned 7, but that move is off the board: in Python the columns are 0 to 6",
        ),
        (
            "return 3",
            "",
            "illegal-move",
            "column 3 is full, counting from 0. The legal moves were 0, 1, 2, 4",
        ),
        ("return '4'", "", "junk", "returned '4', which isn't one of state.legal_moves(), such as 0"),
        ("return", "", "junk", "returned None"),
        ("[][3]", "", "crash", "IndexError: list index out of range (bot.py, line 3: [][3])"),
        ("raise SystemExit", "", "crash", "exited"),
        ("input()", "", "crash", "EOFError"),
        ("while True: pass", "", "time", "0.3 s of CPU time on a move"),
        ("hog = bytearray(2**28); sum(hog)", "", "memory", "200 MB"),
        ("while True: print('x' * 9999)", "", "limit", "printed more than"),
        ("pass", "def (", "no-start", "bot.py, line 1"),
    ],
)
def test_a_python_bots_forfeit_says_why(move, top, offence, words):
    forfeit = tryout(python(move, top)).forfeit
    assert (forfeit.offence, words in forfeit.message) == (offence, True), forfeit


@pytest.mark.parametrize("module", ["boardmark.agents", "numpy"])
def test_a_bot_that_lacks_a_package_is_not_played(module):
    with pytest.raises(Unplayable, match=f"No module named '{module}'.*--package"):
        tryout(python("pass", f"import {module}"))


@pytest.mark.parametrize(
    ("move", "offence", "words"),
    [
        pytest.param('if (true) return "9";', "junk", "a column from 1 to 7", marks=pytest.mark.slow),
        ('System.err.println("oh"); position.moves().get(99);', "crash", "Mine.java, line 13"),
        pytest.param("while (position != null) {}", "time", "CPU time on a move", marks=pytest.mark.slow),
        ("int x = ;", "no-start", "didn't compile"),
    ],
)
def test_a_java_bots_forfeit_says_why(move, offence, words):
    forfeit = tryout(java(move)).forfeit
    assert (forfeit.offence, words in forfeit.message) == (offence, True), forfeit
    assert forfeit.output == ("oh\n" if offence == "crash" else "")


@pytest.mark.parametrize(
    ("answer", "top", "offence", "words"),
    [
        ("print(1, flush=True)", "", "illegal-move", "column 1 is full"),
        ("print('thinking', flush=True)", "", "junk", "answered 'thinking'"),
        ("pass", "print('Welcome!', flush=True)", "junk", "standard error"),
        ("print(rest[0])", "", "time", "flush"),
        ("while True: pass", "", "time", "CPU time"),
        ("sys.exit('gave up')", "", "crash", "exit status 1"),
        ("pass", "sys.exit()", "no-start", "exited"),
    ],
)
def test_a_commands_forfeit_says_why(tmp_path, answer, top, offence, words):
    forfeit = tryout(command(tmp_path, answer, top), games=40, start_seconds=1).forfeit
    assert (forfeit.offence, words in forfeit.message) == (offence, True), forfeit
    assert ("gave up" in forfeit.output) == ("gave up" in answer)


def test_a_file_that_is_no_program_does_not_start(tmp_path):
    notes = write(tmp_path, {"notes.txt": "words"}) / "notes.txt"
    assert tryout(read_entrant(f"cmd:'{notes}'")).forfeit.offence == "no-start"


def test_a_start_that_never_ends_has_a_limit_of_its_own():
    assert "--start-seconds" in tryout(python("pass", "while True: pass"), start_seconds=0.5).forfeit.message


def test_each_game_starts_with_fresh_state_in_the_same_process():
    top = "import math, os\nturns = []\nmath.games = getattr(math, 'games', 0) + 1"
    move = """
        turns.append(state)
        assert len(turns) <= 5
        assert math.games < 30, 'thirty games in one process'
    """
    found = tryout(python(move, top), "tictactoe", games=40)
    assert "thirty games" in found.forfeit.message
    assert found.wins + found.draws + found.losses == 30


def test_a_java_bot_in_a_package_may_print_and_starts_each_game_fresh():
    move = """System.out.println(position);
        if (++turns > 4 || !position.options().equals(List.of("rows=3,4", "misere=true"))) return "stale";
        if (position.moves().isEmpty() && !position.board().equals(List.of("***.", "****"))) return "board";"""
    source = "package class9.bots;" + java_bot("Bot", move, "static int turns;")
    entrant = entrant_of("bot", {"src/Bot.java": source.encode(), "src/GameBot.java": b"their own copy"})
    assert tryout(entrant, "nim", games=10, rows="3,4", misere="yes").forfeit is None


def test_a_bot_may_have_a_library_modules_name():
    assert tryout(python("random.random()", "import random", name="random.py")).forfeit is None


def test_a_bot_file_brings_the_files_that_it_uses_and_no_others(tmp_path):
    files = {
        "bot.py": python_bot(top="import aid"),
        "aid.py": "from more import *",
        "more.py": "",
        "rival.py": "",
    }
    entrant = read_entrant(str(write(tmp_path, files) / "bot.py"))
    assert sorted(entrant.program.files) == ["aid.py", "bot.py", "more.py"]
    assert tryout(entrant).forfeit is None


def test_a_bot_file_brings_its_packages_and_the_data_that_it_names(tmp_path):
    top = """
        from brain.eval import WEIGHTS
        import os
        BOOKS = open("My Book.txt").read(), open(f"size{7}.json").read(), os.listdir("tables")
    """
    used = {"bot.py": python_bot(top=top), "brain/eval.py": "WEIGHTS = open('brain/w.dat').read()"}
    used |= dict.fromkeys(["My Book.txt", "size7.json", "tables/a.bin", "brain/w.dat"], "1")
    others = dict.fromkeys(["grades.txt", "cup.json", "rival/book.txt", "tables/rival.py"], "")
    entrant = read_entrant(str(write(tmp_path, used | others) / "bot.py"))
    assert entrant.program.files.keys() == used.keys()
    assert tryout(entrant, games=1).forfeit is None


def test_a_java_file_brings_the_data_that_it_names(tmp_path):
    source = java_bot("Mine", members='java.io.File book = new java.io.File("data", "book.txt");')
    write(tmp_path, {"Mine.java": source, "data/book.txt": "", "notes.txt": ""})
    assert sorted(read_entrant(str(tmp_path / "Mine.java")).program.files) == ["Mine.java", "data/book.txt"]


@pytest.mark.parametrize("name", ["my bots/first bot", "it's"])
def test_a_command_may_have_any_name(tmp_path, name):
    script = (
        "#!/bin/sh\nwhile read word a rest; do case $word in new) echo ready;; legal) echo $a;; esac; done"
    )
    program = write(tmp_path, {name: script}) / name
    assert tryout(read_entrant(f'cmd:"{program}"'), games=1).forfeit is None


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        ("tictactoe", 9, "cells are 0 to 8"),
        ("othello", 99, "cells are 0 to 63"),
        ("nim", (3, 1), "rows are 0 to 2"),
    ],
)
def test_a_python_move_off_the_board_is_told_the_range_as_python_counts(game, move, words):
    with pytest.raises(BoardmarkError, match=words):
        new_game(game).play(move)


def test_a_bot_with_its_own_generator_plays_the_same_games_again(tmp_path):
    move = "return random.choice([random, random.Random()]).choice(state.legal_moves())"
    bot = write(tmp_path, {"own.py": python_bot(move, "import random")}) / "own.py"
    for run in "ab":
        summary = summary_of("connect4", f"x={bot}", f"y={bot}", "--no-openings", "-o", tmp_path / run)
    assert summary["distinct_games"] == 20
    assert games_in(tmp_path / "a") == games_in(tmp_path / "b")


def test_a_bot_can_read_its_rival_only_with_isolation_off(tmp_path):
    rival = write(tmp_path, {"rival.py": python_bot()}) / "rival.py"
    spy = python(f"open({str(rival)!r}).close()")
    with pytest.raises(BoardmarkError, match="only the files in their own folder"):
        tryout(spy)
    assert try_bot(spy, Conditions("nim", isolation=Isolation.LIMITS_ONLY), 2, 1).forfeit is None


UNRULY = {
    "hanging.py": python_bot("while True: pass"),
    "crashing.py": python_bot("print('my last words')\nstate.nothing"),
    # It rewrites the rules, which it has only a copy of, and then makes a move that it has made legal.
    "cheating.py": python_bot(
        "type(state).legal_moves = lambda self: (3,)\ntype(state).format_move = lambda *_: '8'"
    ),
    "chattering.py": python_bot("print('4\\nready\\n' * 50)\nos.write(1, b'5\\n')", "import os"),
    "slow-starting.py": python_bot(top=SPIN.format(0.5)),
    "parent.py": python_bot(
        top=f"""
        import subprocess, sys
        subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', '{MARK}'], start_new_session=True)
        """
    ),
    "empty/notes.txt": "I ran out of time.",
}


def left_behind():
    return [each for each in psutil.process_iter(["cmdline"]) if MARK in (each.info["cmdline"] or ())]


def test_an_unruly_field_ends_with_the_right_forfeits_and_no_process_left(tmp_path):
    bots = write(tmp_path / "bots", UNRULY)
    options = "--schedule", "gauntlet", "--games", 4, "--move-seconds", 0.2, "-o", tmp_path / "cup"
    rows = standings(summary_of("connect4", bots, "random", *options))
    assert {
        name: [(why["offence"], why["times"]) for why in row["reasons"]] for name, row in rows.items()
    } == {
        "hanging": [("time", 4)],
        "crashing": [("crash", 4)],
        "cheating": [("junk", 4)],
        "chattering": [],
        "slow-starting": [],
        "parent": [],
        "random": [],
    }
    assert all(row["losses"] == 4 for row in rows.values() if row["reasons"])
    crashes = [game for game in games_in(tmp_path / "cup") if "crashing" in game["players"]]
    assert {game["forfeit"]["output"] for game in crashes} == {"my last words\n"}
    assert all(game["players"][game["winner"]] == "random" for game in crashes)
    until(lambda: all(map(ended, left_behind())), patience=20)


def test_a_bot_is_started_again_after_a_forfeit(tmp_path):
    files = {"moody.py": python_bot("while state.turn: pass")}
    options = "--games", 4, "--move-seconds", 0.2, "-o", tmp_path / "cup"
    summary_of("nim", write(tmp_path / "bots", files), "random", *options)
    games = [game for game in games_in(tmp_path / "cup") if {*game["players"]} == {"moody", "random"}]
    assert [bool(game["forfeit"]) for game in games] == [False, True, False, True]


@pytest.mark.slow
def test_a_busy_machine_causes_no_forfeit(tmp_path):
    files = {"thinker.py": python_bot(SPIN.format(0.1), SPIN.format(0.4)), "Mine.java": java_bot("Mine")}
    talker = write(tmp_path, {"talker.py": protocol_bot("sum(range(3_000_000)); print(rest[0], flush=True)")})
    entrants = write(tmp_path / "bots", files), f"cmd:python3 '{talker / 'talker.py'}'"
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(4 * os.cpu_count())]
    try:
        summary = summary_of(
            "tictactoe", *entrants, "--games", 2, "--move-seconds", 0.2, "--start-seconds", 1
        )
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
    assert [row["reasons"] for row in summary["standings"]] == [[], [], []]


def test_a_bot_as_an_agent_follows_new_games_and_moves_taken_back(tmp_path):
    answer = "print(rest[-1] if count == 9 - len(rest) else 'lost count', flush=True)"
    source = protocol_bot(answer).replace(
        '    if word == "new"',
        '    count = len(rest) if word == "moves" else globals().get("count")\n    if word == "new"',
    )
    spec, start = f"cmd:python3 '{write(tmp_path, {'last.py': source}) / 'last.py'}'", new_game("tictactoe")
    with open_agent(spec, start) as agent:
        for moves, move in [("1", 8), ("192", 7), ("9", 7), ("", 8), ("19", 7)]:
            assert agent.choose(start.after(moves), Random(1)) == move
    broken = write(tmp_path, {"broken.py": python_bot("1 / 0")}) / "broken.py"
    with (
        open_agent(str(broken), start) as agent,
        pytest.raises(BoardmarkError, match="broken crashed: ZeroDiv"),
    ):
        agent.choose(start, Random(1))
