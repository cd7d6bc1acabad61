"""Programs in other languages, by a build and a run command."""

import pytest

from boardmark.engine.errors import BoardmarkError
from boardmark.sandbox import Cause, Limits, Reply

GAME = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    #include <unistd.h>
    int main(void) {
        int a, b;
        srand(time(NULL)); system("clear"); sleep(1000);
        printf("%d? ", rand());
        while (scanf("%d %d", &a, &b) == 2) {
            if (a == 1) while (clock() < CLOCKS_PER_SEC / 5) {}
            if (a == 2) for (;;) {}
            if (a == 3) for (;;) printf("%9999d", b);
            if (a == 4) abort();
            if (a == 5) pause();
            printf("%d\nagain? ", a + b);
        }
    }
    """
C = {"build": ["gcc -o game *.c"], "run": ["./game"]}
BOT = """
    import sys
    for line in sys.stdin:
        print("thinking", file=sys.stderr, flush=True)
        while line == "hang\\n": pass
        while line == "chatter\\n": print("x" * 999, flush=True)
        if line == "quit\\n": sys.exit(3)
        print(line.upper(), end="", flush=True)
    """


@pytest.mark.parametrize("way", ["bubblewrap", "landlock", "other-user"], indirect=True)
def test_c_shows_its_prompt_and_a_quiet_spell_is_not_a_wait(open_box):
    first, second = open_box({"game.c": GAME}, **C).console().replay([["1", "6", "x"]] * 2)
    assert first == second
    assert first[0].text.endswith("? ")
    assert first[1:3] == [Reply(""), Reply("7\nagain? ")]
    assert first[3].ending.cause == Cause.EXIT


def test_c_meets_each_limit_and_is_seeded(open_box):
    box = open_box({"game.c": GAME}, Limits(move_seconds=0.3, wall_seconds=0.5, output_kb=64), **C)
    console = box.console()
    causes = [console.replay([[f"{kind} 0"]])[0][-1].ending.cause for kind in (2, 3, 4, 5)]
    assert causes == [Cause.CPU, Cause.OUTPUT, Cause.CRASH, Cause.WALL]
    assert console.start() != box.console(seed=2).start()


@pytest.mark.parametrize(
    "wait", ["select.select([0], [], [])", "p = select.epoll(); p.register(0, 1); p.poll()"]
)
def test_an_event_loop_is_seen_to_wait(open_box, wait):
    box = open_box(f"import select; print('?'); {wait}; print(input())", run=["python", "game.py"])
    assert [reply.text for reply in box.console().replay([["a"]])[0]] == ["?\n", "a\n"]


def test_a_compile_error_names_its_line(open_box):
    ending = open_box({"game.c": "int main(void) {\n  return y;\n}"}, **C).console().start().ending
    assert (ending.cause, ending.file, ending.line, ending.source) == (Cause.BUILD, "game.c", 2, "return y;")


def test_a_missing_tool_is_our_problem(open_box):
    with pytest.raises(BoardmarkError, match='"no-such-compiler" is not installed'):
        open_box({"game.c": GAME}, build=["no-such-compiler"], run=["./game"])


@pytest.mark.parametrize("way", ["best", "portable"], indirect=True)
def test_raw_lines_are_exchanged_under_the_limits(open_box):
    box = open_box(BOT, Limits(move_seconds=5, output_kb=64), run=["python", "game.py"])
    with box.lines() as bot:
        bot.send("a" * 60_000)
        assert bot.receive() == Reply("A" * 60_000)
        bot.send("quit")
        assert bot.receive().ending.message == "exit status 3"
        assert bot.errors == "thinking\n" * 2
    with box.lines() as bot:
        bot.send("chatter")
        assert [bot.receive() for _ in range(200)][-1].ending.cause == Cause.OUTPUT


@pytest.mark.parametrize("way", ["best", "portable"], indirect=True)
def test_a_file_that_cannot_be_run_is_an_ending(open_box):
    bot = open_box({"bot.txt": "words"}, run=["bot.txt"]).lines()
    assert bot.receive().ending.message == "exit status 127"
    assert "bot.txt can't be run" in bot.errors


def test_a_raw_command_that_hangs_meets_the_cpu_limit(open_box):
    bot = open_box(BOT, run=["python", "game.py"]).lines()
    bot.send("hang")
    assert bot.receive(seconds=0.1).ending.cause == Cause.CPU


@pytest.mark.parametrize("way", ["portable"], indirect=True)
def test_the_portable_way_says_that_it_cannot_converse_with_a_command(open_box):
    with pytest.raises(BoardmarkError, match="WSL"):
        open_box(BOT, run=["python", "game.py"]).console()
