"""Starts processes on Linux, through a warden that isolates them and outlives us to end them."""

import marshal
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from ..hosts.python.display import linked_sockets
from ..limits import Isolation, Limits
from ..process import Launch, NoIsolation
from .call_filter import call_filter, can_filter_calls
from .linux_process import PATIENCE, LinuxProcess, exchange, line_pair, open_streams
from .scratch import INTERPRETER, Scratch, package_files, run_package, write_files
from .view import view_of
from .warden.confine import landlock_version
from .warden.folders import remove_files_of

WARDEN = "boardmark_warden"
_SYSTEM_FACTS = ["/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"]
_DEVICES = [f"/dev/{name}" for name in ("null", "zero", "full", "random", "urandom", "tty")]  # bubblewrap's
LONG_AGO = 10**9  # a host takes a file with this time to be unchanged
_OPEN_TO_ALL = ["/tmp", "/var/tmp", "/var/crash", "/run/lock", "/dev/shm", "/dev/mqueue"]


class LinuxLauncher:
    def __init__(
        self, scratch: Scratch, limits: Limits, isolation: Isolation, needs: tuple[Path, ...], user: int
    ) -> None:
        self._scratch = scratch
        self._limits = limits
        self._isolation = isolation
        self._needs = needs
        self._user = user
        self._began = time.time() - 1  # a file's time comes from a coarser clock
        self._landlock = landlock_version()
        if isolation is Isolation.LANDLOCK and not self._landlock:
            raise NoIsolation(isolation, "this kernel has no Landlock")
        if isolation is Isolation.LANDLOCK and not can_filter_calls():
            raise NoIsolation(isolation, "this processor isn't supported")
        write_files(scratch.ours, package_files(Path(__file__).parent / "warden", WARDEN))
        self._start_warden()

    def _start_warden(self) -> None:
        scratch, command = self._scratch, run_package(INTERPRETER, self._scratch.ours, WARDEN)
        given = [str(folder) for folder in (scratch.ours, scratch.original, scratch.built)]
        readable, listable, devices = [], [], []
        if self._isolation is Isolation.BUBBLEWRAP:
            # Root owns the machine's devices, and bubblewrap can't show them read-only, so the warden does.
            devices = [] if os.geteuid() else _DEVICES
            rights = ["--cap-add", "CAP_SYS_ADMIN"] if devices else []
            command, readable = [*self._bubblewrap(), *rights, *command], ["/"] if self._landlock else []
        elif self._isolation is Isolation.LANDLOCK:
            readable, listable = (
                [*view_of(self._needs).allowed(), *given, *_SYSTEM_FACTS],
                view_of(self._needs).listable(),
            )
        self._orders, theirs = line_pair()
        with theirs:
            try:
                self._warden = subprocess.Popen(
                    command,
                    stdin=theirs.fileno(),
                    stdout=scratch.lifeline,  # so the folder stays until the warden has ended everything
                    stderr=subprocess.PIPE,
                    env={},
                    cwd="/",
                    start_new_session=True,
                )
            except OSError as error:
                self._orders.close()
                if error.filename is None:  # no process could be made at all
                    raise
                raise NoIsolation(self._isolation, f"{command[0]}: {error.strerror}") from None
        setup = {"readable": readable, "listable": listable, "devices": devices}
        if exchange(self._orders, marshal.dumps(setup)) != b"ok":
            self._orders.close()
            raise NoIsolation(
                self._isolation, self._warden.communicate()[1].decode(errors="replace").strip()[-500:]
            )

    def _bubblewrap(self) -> list[str]:
        root, work = str(self._scratch.root), str(self._scratch.work)
        if not (bwrap := shutil.which("bwrap")):
            raise NoIsolation(self._isolation, "bwrap is not on the path")
        return [
            bwrap,
            *("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--as-pid-1", "--hostname", "box"),
            *("--proc", "/proc", "--dev", "/dev", *view_of(self._needs).mounts()),
            *("--ro-bind", root, root, "--bind", work, work),
            *("--bind", str(self._scratch.shared_memory), "/dev/shm"),
            *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
        ]

    def start(self, launch: Launch, folder: Path) -> LinuxProcess:
        if self._warden.poll() is not None:
            self.close()
            self._start_warden()
        if self._user:
            self._share()
        ours, theirs = open_streams(launch.streams)
        if launch.display:
            theirs += linked_sockets(str(self._scratch.built))
        line, far_end = line_pair()
        with far_end, suppress(OSError):
            socket.send_fds(
                self._orders, [marshal.dumps(self._order(launch, folder))], [far_end.fileno(), *theirs]
            )
        terminal = os.dup(theirs[0]) if launch.streams == "terminal" else None
        for file in set(theirs):
            os.close(file)
        process = LinuxProcess(line, ours, terminal)
        if (said := exchange(line, b"")) not in (b"ok", b""):  # a program can end its keeper that quickly
            process.stop()
            raise NoIsolation(self._isolation, said.decode(errors="replace"))
        return process

    def _order(self, launch: Launch, folder: Path) -> dict[str, object]:
        limits, isolation = launch.limits or self._limits, self._isolation
        return {
            "command": launch.command,
            "environment": launch.environment,
            "folder": str(folder),
            "isolated": isolation is not Isolation.LIMITS_ONLY,
            "shared_memory": str(self._scratch.shared_memory),
            "writable": ["/dev/shm"]
            if isolation is Isolation.BUBBLEWRAP
            else [],  # elsewhere it is everyone's
            "landlock": self._landlock,
            "filter": call_filter(isolation, self._landlock),
            "user": self._user,
            "own_count": isolation in (Isolation.BUBBLEWRAP, Isolation.OTHER_USER),
            "processes": limits.processes,
            "file_size": limits.file_mb << 20,
            "memory": (limits.memory_mb + launch.overhead_mb) << 20,
            "data": 0 if launch.reserves_memory else (limits.memory_mb + launch.overhead_mb // 2) << 20,
        }

    def _share(self) -> None:
        """Let the other user, and nobody else, read what we wrote, whatever our umask."""
        scratch = self._scratch
        os.chown(scratch.root, 0, self._user)
        scratch.root.chmod(0o750)
        scratch.work.chmod(0o755)
        for top in (scratch.ours, scratch.original, scratch.built / "classes"):
            for folder, _, files in os.walk(top):
                for path in (folder, *(os.path.join(folder, name) for name in files)):
                    os.chmod(path, 0o755 if os.stat(path).st_mode & 0o100 else 0o644)
        scratch.built.chmod(0o755)

    def hand_over(self, folder: Path) -> None:
        for inner, _, files in os.walk(folder, topdown=False):
            for path in (*(os.path.join(inner, name) for name in files), inner):
                if self._user:
                    os.lchown(path, self._user, self._user)
                elif self._isolation is Isolation.LANDLOCK:  # where the host can't set the time itself
                    os.utime(path, (LONG_AGO, LONG_AGO))

    def close(self) -> None:
        with self._orders, suppress(OSError):
            self._orders.shutdown(socket.SHUT_RDWR)
        try:
            self._warden.communicate(timeout=PATIENCE)
        except subprocess.TimeoutExpired:
            self._warden.kill()
        for folder in {*_OPEN_TO_ALL, str(self._scratch.root.parent)} if self._user else ():
            remove_files_of(self._user, self._began, folder)
