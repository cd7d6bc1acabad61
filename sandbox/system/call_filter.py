"""The system calls that isolated code may not make on Linux, as a seccomp program."""

import errno
import os
import struct
import sys
from functools import cache
from typing import NamedTuple

from ..limits import Isolation
from .warden.confine import OWN_GROUP, OWN_PID, SCOPES_SIGNALS, SCOPES_SOCKETS

_MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}  # as the kernel names them
# The number of each call on those two machines.
_NUMBERS: dict[str, tuple[int, int | None]] = {
    "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219), "syslog": (103, 116),
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7),
    "getxattr": (191, 8), "lgetxattr": (192, 9), "fgetxattr": (193, 10),
    "listxattr": (194, 11), "llistxattr": (195, 12), "flistxattr": (196, 13),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
    "open": (2, None), "openat": (257, 56), "openat2": (437, 437), "truncate": (76, 45),
    "fcntl": (72, 25), "ioctl": (16, 29), "io_uring_setup": (425, 425),
    "inotify_add_watch": (254, 27), "fanotify_init": (300, 262),
    "connect": (42, 203), "bind": (49, 200), "listen": (50, 201),
    "socket": (41, 198), "socketpair": (53, 199), "mq_open": (240, 180), "mq_unlink": (241, 181),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195),
    "semget": (64, 190), "semop": (65, 193), "semtimedop": (220, 192), "semctl": (66, 191),
    "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188), "msgctl": (71, 187),
    "setpgid": (109, 154), "setsid": (112, 157), "prlimit64": (302, 261),
    "setpriority": (141, 140), "ioprio_set": (251, 30), "sched_setaffinity": (203, 122),
    "sched_setparam": (142, 118), "sched_setscheduler": (144, 119), "sched_setattr": (314, 274),
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "pidfd_send_signal": (424, 424),
    "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240),
}  # fmt: skip
_NEWER_CALLS = 463  # from Linux 6.13 on. Some of them set attributes too, and no program needs them.
_AF_UNIX, _AF_VSOCK, _SOCK_STREAM, _SOCK_SEQPACKET, _SOCK_NONBLOCK = 1, 40, 1, 5, 0o4000
_F_SETOWN, _F_SETOWN_EX, _F_SETLEASE, _F_NOTIFY, _F_SET_RW_HINT = 8, 15, 1024, 1026, 1036
_O_ACCMODE, _O_TRUNC, _TERMINAL_REQUESTS = 3, 0o1000, 0x5400
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _ERROR, _WORD = 0x7FFF0000, 0x50000, 0xFFFFFFFF
_PRETEND = 0  # as an error number: the call does nothing, and succeeds


class _Argument(NamedTuple):
    """A test of the low 32 bits of a call's argument."""

    place: int
    value: int
    equal: bool = True
    mask: int = _WORD


class _Rule(NamedTuple):
    calls: str
    error: int
    when: tuple[_Argument, ...] = ()  # all must hold


def _unless(place: int, *values: int, mask: int = _WORD) -> tuple[_Argument, ...]:
    return tuple(_Argument(place, value, False, mask) for value in values)


_ALWAYS = [
    _Rule("setpgid setsid", _PRETEND),  # so that one signal ends all of its processes
    _Rule("add_key request_key keyctl syslog io_uring_setup", errno.ENOSYS),
    _Rule(" ".join(name for name in _NUMBERS if name.endswith("xattr")), errno.ENOTSUP),
    _Rule("socket", errno.EACCES, (_Argument(0, _AF_VSOCK),)),  # no namespace holds these
]
# Without namespaces, it shares these with every process of the machine.
_SHARED = [
    _Rule("socket", errno.EACCES, _unless(0, _AF_UNIX)),
    _Rule(" ".join(name for name in _NUMBERS if name.startswith(("shm", "sem", "msg", "mq"))), errno.EACCES),
    _Rule("inotify_add_watch fanotify_init", errno.EACCES),
]
_UNIX_SOCKETS = [
    _Rule("socket", errno.EACCES),
    # One of a pair of datagram sockets can still send to any address.
    _Rule("socketpair", errno.EACCES, _unless(1, _SOCK_STREAM, _SOCK_SEQPACKET, mask=0xF)),
]
# What Landlock leaves to the owner of a file or process. A filter can't tell the program's own from ours.
_OWNERS_RIGHTS = [
    _Rule("chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat", _PRETEND),
    # "Now", for a path: Path.touch creates the file only if this fails.
    _Rule("utimensat", errno.EACCES, (*_unless(1, 0), _Argument(2, 0))),
    _Rule("utimensat", _PRETEND),
    _Rule("truncate", errno.EACCES),
    _Rule("openat2", errno.ENOSYS),
    *(
        _Rule(call, errno.EACCES, (_Argument(place, flags, mask=mask),))
        for call, place in (("open", 1), ("openat", 2))
        for flags, mask in ((_O_TRUNC, _O_TRUNC | _O_ACCMODE), (_O_ACCMODE, _O_ACCMODE))  # not for writing
    ),
    _Rule("ioctl", errno.ENOTTY, _unless(1, _TERMINAL_REQUESTS, mask=0xFF00)),
    *(
        _Rule("fcntl", errno.EACCES, (_Argument(1, request),))
        for request in (_F_SETOWN, _F_SETOWN_EX, _F_SETLEASE, _F_NOTIFY, _F_SET_RW_HINT)
    ),
    _Rule("prlimit64", errno.EPERM, _unless(0, 0, OWN_PID)),
    _Rule(
        "setpriority ioprio_set sched_setaffinity sched_setparam sched_setscheduler sched_setattr", _PRETEND
    ),
]
_SIGNALS = [
    _Rule("kill", errno.EPERM, _unless(0, 0, OWN_PID, OWN_GROUP)),
    _Rule("tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", errno.EPERM, _unless(0, OWN_PID)),
    _Rule("pidfd_send_signal", errno.EPERM),
]


def can_filter_calls() -> bool:
    return os.uname().machine in _MACHINES and sys.maxsize > 2**32


@cache
def call_filter(isolation: Isolation, landlock: int) -> bytes:
    """What the level, with this version of Landlock, doesn't stop by itself. Empty for no filter."""
    if isolation is Isolation.LIMITS_ONLY or not can_filter_calls():
        return b""
    rules = _ALWAYS
    if isolation is Isolation.OTHER_USER:
        rules = rules + _SHARED + _UNIX_SOCKETS
    elif isolation is Isolation.LANDLOCK:
        rules = rules + _SHARED + _OWNERS_RIGHTS
        rules += _UNIX_SOCKETS * (landlock < SCOPES_SOCKETS) + _SIGNALS * (landlock < SCOPES_SIGNALS)
    return _assembled(rules)


def display_filters() -> tuple[bytes, bytes]:
    """What a host adds while it starts its display, and afterwards. Neither allows anything more.

    Under the first, asking for a Unix socket gives file 0, which is taken to be bound or connected as asked.
    """
    lending = [
        _Rule(
            "socket",
            _PRETEND,
            (_Argument(0, _AF_UNIX), _Argument(1, _SOCK_STREAM, mask=_SOCK_NONBLOCK | 0xF)),
        ),
        _Rule("socket", errno.EACCES),
        _Rule("connect bind listen", _PRETEND),
    ]
    return _assembled(lending), _assembled(_UNIX_SOCKETS)


def _assembled(rules: list[_Rule]) -> bytes:
    """Each step is an operation, how many steps to skip if a test holds and if it doesn't, and a value."""
    machine = os.uname().machine
    load_number, unknown = (_LOAD, 0, 0, 0), (_RETURN, 0, 0, _ERROR | errno.ENOSYS)
    code = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, _MACHINES[machine]), unknown]
    code += [load_number, (_IF_AT_LEAST, 0, 1, _NEWER_CALLS), unknown]
    for rule in rules:
        body = [(_RETURN, 0, 0, _ERROR | rule.error)]
        for test in rule.when:
            if_equal, if_not = (0, len(body)) if test.equal else (len(body), 0)
            load = (_LOAD, 0, 0, 16 + 8 * test.place)
            body[:0] = [load, (_AND, 0, 0, test.mask), (_IF_EQUAL, if_equal, if_not, test.value)]
        body += [load_number] * bool(rule.when)
        for name in rule.calls.split():
            if (number := _NUMBERS[name][list(_MACHINES).index(machine)]) is not None:
                code += [(_IF_EQUAL, 0, len(body), number), *body]
    code.append((_RETURN, 0, 0, _ALLOW))
    return b"".join(struct.pack("HBBI", *step) for step in code)
