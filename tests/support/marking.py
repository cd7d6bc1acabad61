"""A class that needs its markers, and markers who work on it by keyboard or as the page's scripts do."""

import shutil
from contextlib import contextmanager
from threading import Thread

from boardmark.grader.course.cells import Cell
from boardmark.grader.course.following import Follower
from boardmark.grader.course.marking import Change, Marking
from boardmark.grader.course.standing import Standing
from boardmark.sandbox import require_isolation
from boardmark.web import reports
from boardmark.web.loopback import listening
from boardmark.web.review.runs import Runs
from boardmark.web.review.server import make_app
from support.browser import Visitor
from support.classes import LATE, MANUAL, Desk, nim

MARKUP = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
TEAMS = {19: "Red", 20: "Red", 21: "Blue", 22: "Blue", 23: "Blue"}


def class_of_thirty(desk):
    """A Canvas class, out of 12 here and 24 in its sheet. Gives the options for `grade`.

    s01 to s14 are right, and s15 to s18 name the wrong winner. s19 and s21 sent their teams' work. s24 and s25
    don't compile, s26 sent no program, s27 was late, s28 and s29 sent nothing, and s30 is right.
    """
    work = {number: {"nim.py": nim()} for number in (*range(1, 15), 19, 21, 27, 30)}
    work |= {number: {"nim.py": nim("player-1-always-named")} for number in range(15, 19)}
    work |= {24: {"nim.py": nim("syntax-error")}, 25: {"nim.py": nim("syntax-error")}}
    work[26] = {"notes.txt": b"I ran out of time."}
    desk.set(MANUAL + LATE)
    desk.collect(
        {
            f"sample_{'LATE_' * (number == 27)}{100 + number}_{9000 + number}_{path}": data
            for number, files in work.items()
            for path, data in files.items()
        }
    )
    names = {number: f"Sample {number:02}" for number in range(1, 31)} | {30: "Sample María"}
    sheet = "".join(f"{name},{100 + n},sample-{n:02}@example.edu,A,\n" for n, name in names.items())
    sheet = f"Student,ID,SIS Login ID,Section,Small Nim (7)\nPoints Possible,,,,24\n{sheet}"
    teams = "".join(f"s{n:02},sample-{n:02}@example.edu,{TEAMS.get(n, '')}\n" for n in names)
    return (
        "--sheet",
        desk.write("sheet.csv", sheet),
        "--roster",
        desk.write("teams.csv", f"id,email,team\n{teams}"),
    )


def copy_of(desk, folder):
    """Of a desk that is graded already, for a test to change."""
    copy = Desk(folder)
    shutil.copytree(desk.folder, folder, dirs_exist_ok=True)
    return copy


class Hand:
    """One marker's run of `review`, without the page. It sees what others did only when it looks."""

    def __init__(self, results, name):
        self.results, self.standing = results, Standing(results)
        self.marking = Marking(self.standing, name)

    def look(self):
        self.standing.refresh()
        return self

    def give(self, id, field, value, of="", others=()):
        cases = self.standing.cases
        seen = frozenset(mark.id for mark in self.standing.settler.cells(cases[id]).live(Cell(field, of)))
        works = {other: cases[other].work for other in others}
        return self.marking.give(id, cases[id].work, [Change(field, of, value, seen)], works)

    def write(self):
        Follower(self.results, reports).catch_up()


@contextmanager
def reviewing(results, name):
    """Serves the page in this process, and gives its address. The files have caught up when it ends."""
    standing = Standing(results)
    with (
        Follower(results, reports) as follower,
        Runs(lambda: require_isolation(True, [results])) as runs,
        listening(make_app(standing, Marking(standing, name), follower, runs), 0) as server,
    ):
        thread = Thread(target=server.serve_forever, args=[0.01], daemon=True)
        thread.start()
        try:
            yield server.address
        finally:
            server.shutdown()
            thread.join()


class Marker(Visitor):
    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def find(self, words):
        self.press("/")
        self.type(words)
        self.press("Enter")

    def text(self, part):
        return self.page.locator(f"#{part}").inner_text()

    @property
    def case(self):
        return self.page.locator("#summary h2").inner_text()
