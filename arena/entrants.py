"""Reads who takes part: a built-in agent, a bot's files, or a command."""

import os
import re
import shlex
import shutil
import sys
from itertools import islice
from pathlib import Path, PurePosixPath

from msgspec import Struct

from ..agents import agent_names
from ..engine.errors import BoardmarkError, suggest
from ..engine.text import decode_text, valid_text
from ..sandbox.java_source import java_files, needed_by
from ..sandbox.program import Files, Program, imported_names

COMMAND = "cmd:"
INTERFACE = "GameBot"
MOST_FILES, MOST_MB = 2000, 64

_NAMED = re.compile(r"([^\s:=/\\][^:=/\\]*)=(.+)", re.DOTALL)
_CHOOSES = re.compile(r"^(?:def\s+choose\b|choose\s*[:=]|from\s.*\simport\s.*\bchoose\b)", re.MULTILINE)
_IMPLEMENTS = rf"\b(?:class|record)\s+{{}}\b[^{{{{]*\bimplements\b[^{{{{]*\b{INTERFACE}\b"


class Entrant(Struct, frozen=True):
    """It has an `agent`, a `program` or a `problem`."""

    name: str
    agent: str = ""
    program: Program | None = None
    problem: str = ""  # why it can't be started, and so forfeits every game


def split_name(text: str) -> tuple[str, str]:
    """ "NAME=AGENT" as its two parts. Without a name, the first is empty."""
    found = None if os.path.exists(text) else _NAMED.fullmatch(text)
    return (found[1], found[2]) if found else ("", text)


def is_outside(spec: str) -> bool:
    """Whether AGENT names a file, a folder or a command. A built-in name comes before a folder's."""
    if spec.partition(":")[0].strip() in agent_names():
        return False
    looks_like_a_path = re.search(r"[/\\]|\.(py|java|zip)$", spec, re.IGNORECASE)
    return spec.startswith(COMMAND) or bool(looks_like_a_path) or os.path.exists(spec)


def read_entrant(spec: str, name: str = "") -> Entrant:
    if not is_outside(spec):
        if (agent := spec.partition(":")[0].strip()) not in agent_names():
            raise BoardmarkError(f'There is no agent or file "{agent}". {suggest(agent, agent_names())}')
        return Entrant(valid_text(name or spec), agent=spec)
    if spec.startswith(COMMAND):
        return _command(spec.removeprefix(COMMAND), name)
    path = Path(spec).expanduser()
    if not path.exists():
        raise BoardmarkError(f"{spec}: there is no such file or folder.")
    if not path.is_file() or path.suffix.lower() not in (".py", ".java"):
        raise BoardmarkError(
            f'{spec} isn\'t a .py or .java file. Any other program takes part as "cmd:COMMAND".'
        )
    return entrant_of(name or path.stem, _with_neighbours(path), main=path.name)


def entrant_of(name: str, files: Files, main: str = "") -> Entrant:
    """The bot among one author's files. `main` is its file, if that is known."""
    name, files = valid_text(name), {valid_text(path): data for path, data in files.items()}
    bots = [
        (path, Program(files, "python", path))
        for path, data in files.items()
        if path.lower().endswith(".py") and (path == valid_text(main) or _CHOOSES.search(decode_text(data)))
    ]
    for source in java_files(files):
        text = decode_text(files[source.path])
        kinds = [kind for kind in source.types if re.search(_IMPLEMENTS.format(re.escape(kind)), text)]
        for kind in sorted(kinds, key=lambda kind: kind != source.stem)[:1]:
            bots.append((source.path, Program(files, "java", source.qualified(kind))))
    if main:
        bots = [bot for bot in bots if bot[0] == valid_text(main)]
    if not bots:
        wanted = f"a Python function choose(state, rng), or a Java class that implements {INTERFACE}"
        return Entrant(name, problem=f"holds no bot: that is {wanted}.")

    def rank(bot: tuple[str, Program]) -> tuple[object, ...]:
        stem = PurePosixPath(bot[0]).stem.lower()
        return stem != "bot", "starter" in stem, bot[0].count("/"), -len(files[bot[0]]), bot[0]

    return Entrant(name, program=min(bots, key=rank)[1])


def _with_neighbours(path: Path) -> Files:
    """A source file, and those beside it that it uses."""
    beside = {
        each.name: each for each in path.parent.iterdir() if each.suffix == path.suffix and each.is_file()
    }
    if path.suffix.lower() == ".java":
        files = _read(beside | {path.name: path})
        sources = java_files(files)
        needed = needed_by([source for source in sources if source.path == path.name], sources)
        return {source.path: files[source.path] for source in needed}
    files = _read({path.name: path})
    for name in (queue := [path.name]):
        words = imported_names(decode_text(files[name]))
        used = {other: each for other, each in beside.items() if each.stem in words and other not in files}
        files |= _read(used)
        queue += used
    return files


def _command(text: str, name: str) -> Entrant:
    """The files and folders that a command names go with it, and are all that it sees of ours."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.sep == "\\" else text)
    except ValueError as error:
        raise BoardmarkError(f"{COMMAND}{text}: {str(error).lower()}.") from None
    if not words:
        raise BoardmarkError(f'Write a command after "{COMMAND}", as in "{COMMAND}./my-bot".')
    carried: dict[str, Path] = {}
    label = Path(words[0]).stem
    for place, word in enumerate(words):
        path = Path(os.path.expanduser(word))
        if place == 0 and _is_installed(word):
            continue
        if word and os.path.exists(path):
            top = path.resolve().name
            label = label if carried else Path(top).stem
            inside = islice(path.rglob("*"), MOST_FILES + 1) if path.is_dir() else [path]
            carried |= {PurePosixPath(top, *each.relative_to(path).parts).as_posix(): each for each in inside}
            words[place] = f"./{top}"
        elif place == 0:
            raise BoardmarkError(
                f'{COMMAND}{text}: there is no program "{word}". Build it, or give its path.'
            )
    files = _read(carried)
    return Entrant(valid_text(name or label), program=Program(files, "command", run=tuple(words)))


def _is_installed(word: str) -> bool:
    """Such a program stays where it is, and a cluster's workers need their own."""
    if word in ("python", "python3", sys.executable):
        return True
    name = os.path.basename(word)
    found = shutil.which(name)
    return bool(found and os.path.isabs(found)) and word in (name, found)


def _read(paths: dict[str, Path]) -> dict[str, bytes]:
    files = {name: path for name, path in sorted(paths.items()) if path.is_file()}
    if len(paths) > MOST_FILES or sum(path.stat().st_size for path in files.values()) > MOST_MB << 20:
        raise BoardmarkError(
            f"{os.path.commonpath(list(map(os.path.abspath, paths.values())))} is too large for a bot: the "
            f"limit is {MOST_FILES:,} files and {MOST_MB} MB. Put the bot in a folder of its own."
        )
    return {name: path.read_bytes() for name, path in files.items()}
