"""Starts the host."""

import _signal  # pyright: ignore[reportMissingImports]
import sys

from .channel import Channel


def main() -> None:
    channel = Channel()
    if channel.settings.get("most_parked"):
        from .parking import ParkingConsole as Served
    elif channel.settings["serves"] == "console":
        from .console import Console as Served
    elif channel.settings["serves"] == "window":
        from .window import Window as Served
    else:
        from .objects import Objects as Served
    for name in [name for name in sys.modules if name.startswith(__package__ or "")]:
        del sys.modules[name]
    sys.path.pop()  # our own folder
    server = Served(channel)
    if hasattr(_signal, "SIGXFSZ"):
        _signal.signal(_signal.SIGXFSZ, lambda _, frame: server.give_up("file-size", frame))
    server.watchdog.start()
    server.watchdog.wait_until_counted()
    try:
        server.serve()
    except BaseException as error:  # ours, though the program may have broken something that we need
        ending = server.ending_of(error)
        if ending["cause"] == "crash":
            ending |= {"cause": "unsupported", "message": f"Our host failed. {ending['message']}"}
        server.end(ending)
    channel.hang_up()
