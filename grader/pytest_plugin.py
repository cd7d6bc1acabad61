"""The pytest plugin: `pytest --boardmark ASSIGNMENT` has a test for each check. Unasked, it does nothing."""

import re
from collections.abc import Generator
from pathlib import Path

import pytest

_ASSIGNMENT = "Test a program against this assignment: a built-in name or a folder."
_PATH = "The program to test: a file, folder or zip. The default is the current folder."

HEADLINE = pytest.StashKey[str]()  # the points, once the program is graded
_PICKED = pytest.StashKey[list[str]]()  # the ids of checks among the arguments

_CHECK_ID = re.compile(r".*::([\w-]+\.[^:\[]+)")  # no Python test has a dot in its name


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("boardmark")
    group.addoption("--boardmark", metavar="ASSIGNMENT", help=_ASSIGNMENT)
    group.addoption("--boardmark-path", metavar="PATH", help=_PATH)
    parser.addini("boardmark", _ASSIGNMENT)
    parser.addini("boardmark_path", "The program to test. The default is the folder of this file.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session: pytest.Session) -> None:
    """A check's id names no file, so it is taken out before pytest looks for one."""
    config = session.config
    if config.getoption("boardmark") or config.getini("boardmark"):
        config.stash[_PICKED] = [found[1] for found in map(_CHECK_ID.fullmatch, config.args) if found]
        config.args = [argument for argument in config.args if not _CHECK_ID.fullmatch(argument)]


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, pytest.Session) and (asked := _asked(collector.config)):
        from .pytest_checks import checks_of

        report.result.append(checks_of(collector, *asked, collector.config.stash.get(_PICKED, [])))
    return report


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter", config: pytest.Config) -> None:
    if line := config.stash.get(HEADLINE, ""):
        terminalreporter.write_line(line, bold=True)


def _asked(config: pytest.Config) -> tuple[str | Path, Path] | None:
    """The assignment and the program. In a configuration file, paths start from that file's folder."""
    here, home = config.invocation_params.dir, config.inipath.parent if config.inipath else config.rootpath
    name, path = config.getoption("boardmark"), config.getoption("boardmark_path")
    stated_name, stated_path = config.getini("boardmark"), config.getini("boardmark_path")
    program = here / path if path else home / stated_path if stated_path or not name else here
    if name:
        return name, program
    names_others = config.args_source is pytest.Config.ArgsSource.ARGS and not config.stash.get(_PICKED, [])
    if stated_name and not names_others:
        return home / stated_name if (home / stated_name).exists() else stated_name, program
    return None
