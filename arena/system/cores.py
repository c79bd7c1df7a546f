"""Which cores and how many open files this process may use."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from arena.system import LINUX

_LAST_CORE_FIELD = 36


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if LINUX else os.cpu_count() or 1


def cores_for(workers: int) -> list[int | None]:
    """A core for each worker, where the system lets us choose.

    A worker and its bots take turns, and waking a process on another core costs more than a
    decision does. Counting from our own core keeps two small runs out of each other's way.
    """
    if LINUX:
        cores = sorted(os.sched_getaffinity(0))
        with suppress(OSError, ValueError):
            fields = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()
            ours = cores.index(int(fields[_LAST_CORE_FIELD]))
            return [cores[(ours + 1 + worker) % len(cores)] for worker in range(workers)]
    return [None] * workers


def pin_to(core: int | None) -> None:
    if core is not None:
        with suppress(OSError):
            os.sched_setaffinity(0, {core})


def open_files_allowed() -> int:
    """After asking for more, as any process may."""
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
