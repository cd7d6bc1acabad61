"""What is special to a game on the command line. Its module here may define any of these.

FLAGS            which of --file, --size, --start and --runner apply to it
first_state      builds the game from a `Setup`
draw             a state as text
PROMPT           a subclass of `Prompt`
answer           what `solve` prints, in place of the best moves; its parameters are the flags that it takes
classes_table    opens a student's classes for this game on the page
"""

from typing import Any

from ...engine.games import game_module

Solved = tuple[dict[str, Any], list[str]]  # an answer as JSON, and as lines of text


def special(game: str, name: str, default: Any = None) -> Any:
    return getattr(game_module(__package__, game), name, default)
