"""What is special to a game lies in modules of that game's name. Shared code finds it as an `Extra`."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

from boardmark.jobs.layers import LAYERS

ROOT = Path(__file__).parents[2]
GAMES = set(tomllib.loads((ROOT / "tests/release/public.toml").read_text(encoding="utf-8"))["games"])
SHARED = set(LAYERS) - {"fixtures"}
FINDERS = ("fixtures/__init__.py", "fixtures/examples/__init__.py", "fixtures/kit/__init__.py")

MAY_NAME = {
    "engine/games.py": GAMES,  # the registry
    # These import our games' extras.
    "agents/__init__.py": GAMES,
    "grader/games/__init__.py": GAMES,
    "web/pictures/__init__.py": GAMES,
    "web/play/tables.py": GAMES,
    "cli/games/__init__.py": GAMES,
    "fixtures/kit/__init__.py": GAMES - {"snakes"},  # those that the lab's handout offers
    "cli/game_setup.py": {"maze"},  # the choices of --runner
    "cli/list.py": {"maze"},  # and their list
    "cli/solve.py": {"life"},  # the default of --generations
    "grader/catalogue/api.py": {"life", "snakes", "tictactoe"},
    "grader/games/lines.py": {"connect4", "tictactoe"},
    "grader/games/own_rules.py": {"nim"},  # its limit on a take
    "grader/strategies.py": {"snakes"},  # the public `boards`
    "grader/doors/clicks/lab.py": GAMES - {"nim", "snakes"},  # the other names that students give them
    # Every lab is given mazes to load, since it names its game only once it runs.
    "grader/catalogue/clicks.py": {"maze"},
    "grader/catalogue/labs.py": {"life", "maze", "nim", "tictactoe"},
    "grader/playing.py": {"maze", "snakes"},
    "web/play/lab.py": {"maze"},
}


def games_in(name):
    return GAMES.intersection(re.split(r"[/._]", name.lower()))


def games_named(source):
    """By a string that is a game's name, or by an import of, or from, a module of a game's."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(text)) if text in GAMES:
                found.add(text)
            case ast.alias(name) | ast.ImportFrom(str(name)):
                found |= games_in(name)
    return found


def test_shared_code_names_no_game():
    paths = [path.relative_to(ROOT).as_posix() for layer in SHARED for path in (ROOT / layer).rglob("*.py")]
    named = {
        (path, game)
        for path in (*paths, *FINDERS)
        for game in games_named((ROOT / path).read_text(encoding="utf-8"))
        if game not in games_in(path) and game not in MAY_NAME.get(path, ())
    }
    assert not named


@pytest.mark.parametrize(
    "source",
    [
        "if state.name == 'nim': pass",
        "TITLES = {'nim': 'Nim'}",
        "from ..engine.nim import Take",
        "from ..engine import Nim",
        "from . import nim",
        "import boardmark.engine.nim",
    ],
)
def test_each_way_to_name_a_game_is_noticed(source):
    assert games_named(source) == {"nim"}
