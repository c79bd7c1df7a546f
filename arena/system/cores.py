"""Which cores and how many open files this process may use."""

import os
import socket
import sys
from contextlib import suppress

from arena.system import LINUX

_MOST_SHARERS = 8
_claims: list[socket.socket] = []


MOST_WORKERS = 61 if sys.platform == "win32" else 256
"""Windows cannot wait on more pipes at once."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if LINUX else os.cpu_count() or 1


def pin_to_a_core() -> None:
    """Keep this thread, and the bots that it starts, on a core that no other worker has.

    They take turns, and waking a process on another core costs more than a decision does. A core is
    claimed by a socket's name, which the system frees when the process ends. Nothing listens on it.
    """
    if not LINUX:
        return
    cores = sorted(os.sched_getaffinity(0))
    with suppress(OSError):
        # A bot that we wake then waits until we have sent all of a beat's questions.
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    with suppress(OSError):
        _claims.append(claim := socket.socket(socket.AF_UNIX))
        for sharers in range(_MOST_SHARERS):
            for core in cores:
                with suppress(OSError):
                    claim.bind(f"\0quacks-arena core {core}, worker {sharers}")
                    os.sched_setaffinity(0, {core})
                    return


def open_files_allowed() -> int:
    """Raise the limit on open files as far as we need and may, and return it."""
    wanted = 2048
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if not 0 <= soft < wanted:
        return wanted
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
