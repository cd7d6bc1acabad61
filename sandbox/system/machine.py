"""Chooses the way in which this machine starts processes, at a level of isolation."""

import os
import secrets
import sys
from collections.abc import Iterable
from pathlib import Path

from ...engine.errors import BoardmarkError
from ..limits import Isolation, Limits
from ..process import Launcher, NoIsolation
from .portable import PortableLauncher
from .scratch import INTERPRETER, Scratch

_SPARE_USERS = range(20_000, 60_000)
_CAPABILITIES = {"CHOWN": 0, "DAC_OVERRIDE": 1, "FOWNER": 3, "KILL": 5, "SETGID": 6, "SETUID": 7}


def is_portable() -> bool:
    """Whether we use only what Windows and macOS have too."""
    return (
        sys.platform != "linux"
        or os.environ.get("BOARDMARK_PORTABLE") == "1"
        or not os.path.isdir("/proc/self")
    )


def open_launcher(scratch: Scratch, limits: Limits, isolation: Isolation, needs: Iterable[Path]) -> Launcher:
    """`needs` are the files and folders of the program's runtime."""
    if is_portable():
        if isolation is not Isolation.LIMITS_ONLY:
            raise NoIsolation(isolation, "it needs Linux")
        return PortableLauncher(limits)
    from .linux import LinuxLauncher

    user = 0
    if isolation is Isolation.OTHER_USER:
        if os.geteuid():
            raise NoIsolation(isolation, "you aren't root")
        if lacking := _lacking_capabilities():
            raise NoIsolation(isolation, f"root lacks {', '.join(lacking)} here")
        if closed := [path for path in needs if not can_show(path, isolation)]:
            raise BoardmarkError(
                f"Programs run as an unprivileged user here, who can't read {closed[0]}. "
                "Install it where every user can read it."
            )
        user = _spare_user()
    return LinuxLauncher(scratch, limits, isolation, tuple(needs), user)


def can_show(path: Path, isolation: Isolation) -> bool:
    return isolation is not Isolation.OTHER_USER or not path.exists() or _open_to_all(path)


def interpreter_for(isolation: Isolation) -> str:
    """Our own Python. If another user can't reach it, as under /root, the system's of the same version."""
    if isolation is not Isolation.OTHER_USER or is_portable():
        return INTERPRETER
    name = f"python{sys.version_info.major}.{sys.version_info.minor}"
    for path in (INTERPRETER, f"/usr/local/bin/{name}", f"/usr/bin/{name}"):
        if os.path.exists(path) and _open_to_all(Path(path)):
            return path
    raise NoIsolation(isolation, f"other users can't read {INTERPRETER}")


def _lacking_capabilities() -> list[str]:
    """Of those that it takes to run a program as another user, end it and remove its files."""
    held = int(Path("/proc/self/status").read_bytes().partition(b"CapEff:")[2].split()[0], 16)
    return [f"CAP_{name}" for name, bit in _CAPABILITIES.items() if not held >> bit & 1]


def _open_to_all(path: Path) -> bool:
    path = path.resolve()
    return bool(path.stat().st_mode & 0o004) and all(parent.stat().st_mode & 0o001 for parent in path.parents)


def _spare_user() -> int:
    """A number with no account and no process, so that one box can't touch another."""
    import grp
    import pwd

    taken = {user.pw_uid for user in pwd.getpwall()} | {group.gr_gid for group in grp.getgrall()}
    for entry in os.scandir("/proc"):
        try:
            taken.add(entry.stat().st_uid)
        except OSError:
            continue
    while (user := secrets.choice(_SPARE_USERS)) in taken:
        pass
    return user
