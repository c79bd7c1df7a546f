"""Which cores and how many open files this process may use."""

import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from arena.errors import ArenaError
from arena.system import LINUX

_MOST_SHARERS = 8

MOST_WORKERS = 61 if sys.platform == "win32" else 256
"""Windows cannot wait on more pipes at once."""


def usable_cores() -> int:
    """The cores that we may run on, or a container's CPU quota, rounded up, if that is less."""
    if not LINUX:
        return os.cpu_count() or 1
    from loky import cpu_count  # It is slow to import.

    try:
        return int(cpu_count())
    except ValueError as error:
        raise ArenaError(
            f"The cores cannot be counted ({error}). Unset LOKY_MAX_CPU_COUNT, or give --jobs."
        ) from None


@contextmanager
def pinned_to_a_core() -> Iterator[None]:
    """Keep this thread, and the bots that it starts, on a core that no other worker has.

    They take turns, and waking a process on another core costs more than a decision does.
    """
    with ExitStack() as undo:
        if LINUX:
            with suppress(OSError):
                usual = os.sched_getscheduler(0), os.sched_getparam(0)
                # A bot that we wake then waits until we have sent all of a beat's questions.
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
                undo.callback(_if_allowed, os.sched_setscheduler, 0, *usual)
            with suppress(OSError):
                undo.callback(_if_allowed, os.sched_setaffinity, 0, os.sched_getaffinity(0))
                _move_to_a_free_core(undo.enter_context(socket.socket(socket.AF_UNIX)))
        yield


def keep_beside_us(pid: int) -> None:
    """Give a process this thread's cores, which may have changed since its parent was started."""
    if LINUX:
        with suppress(OSError):
            os.sched_setaffinity(pid, os.sched_getaffinity(0))


def _if_allowed(change: Callable[..., None], *arguments: object) -> None:
    with suppress(OSError):
        change(*arguments)


def _move_to_a_free_core(claim: socket.socket) -> None:
    """Claim a core by the socket's name, which is free again once it closes. Nothing listens."""
    # Containers do not see each other's claims, so begin with the core that the system chose.
    fields = Path("/proc/thread-self/stat").read_bytes().rpartition(b")")[2].split()
    current = int(fields[36])  # `man proc` calls this field "processor".
    cores = sorted(os.sched_getaffinity(0), key=lambda core: (core < current, core))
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
