"""What differs between Linux, macOS and Windows, behind one face."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def cores_for(workers: int) -> list[int | None]:
    """A core for each worker, where the system lets us choose.

    A worker and its bots take turns, and waking a process on another core costs more than a
    decision does. Counting from our own core keeps two small runs out of each other's way.
    """
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        with suppress(OSError, ValueError):
            ours = cores.index(
                int(Path("/proc/self/stat").read_text().rpartition(")")[2].split()[36])
            )
            return [cores[(ours + 1 + worker) % len(cores)] for worker in range(workers)]
    return [None] * workers


def pin_to(core: int | None) -> None:
    if sys.platform == "linux" and core is not None:
        with suppress(OSError):
            os.sched_setaffinity(0, {core})


def die_with_parent() -> None:
    """On Linux the kernel sees to it, even if this process is stuck."""
    if sys.platform == "linux":
        import ctypes

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, int(signal.SIGKILL), 0, 0, 0)
