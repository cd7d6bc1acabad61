"""Stand-ins for the libraries that play sounds. They need neither a device nor the file."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _nothing(*args: object, **options: object) -> int:
    return 0


class Silent:
    """A sound or a channel, which is never busy."""

    def __init__(self, *args: object, **options: object) -> None:
        pass

    def play(self, *args: object, **options: object) -> Silent:
        return self

    def __getattr__(self, name: str) -> Any:
        return _nothing


def silence_winsound() -> None:
    module = sys.modules["winsound"] = type(sys)("winsound")
    flags = (
        "SND_FILENAME SND_ALIAS SND_LOOP SND_MEMORY SND_PURGE SND_ASYNC SND_NODEFAULT SND_NOSTOP SND_NOWAIT"
    )
    flags += " SND_SYNC MB_OK MB_ICONASTERISK MB_ICONEXCLAMATION MB_ICONHAND MB_ICONQUESTION"
    vars(module).update(
        dict.fromkeys(flags.split(), 0), Beep=_nothing, PlaySound=_nothing, MessageBeep=_nothing
    )


def silence_mixer(mixer: Any) -> None:
    for module in (mixer, mixer.music):
        for name, value in list(vars(module).items()):
            if type(value) is type(len) and not name.startswith("_"):
                setattr(module, name, _nothing)
    vars(mixer).update(Sound=Silent, Channel=Silent, find_channel=Silent, get_init=lambda: (44100, -16, 2))
