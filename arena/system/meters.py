"""What a child process uses, read from outside, where it cannot tamper with it."""

import os
import signal
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Protocol

from arena.system import LINUX

_CPU_STEP = {"win32": 1 / 64, "darwin": 0.0}.get(sys.platform, 0.01)
_COUNT_THREADS_EVERY = 1.0 if sys.platform == "win32" else 0.0
"""Seconds between counts of a process's threads, for which Windows lists every process."""


class Meter(Protocol):
    """Readings of one process. Once it is gone, they are zero."""

    cpu_step: float
    """The seconds by which `cpu` jumps."""

    def cpu(self) -> float:
        """The CPU seconds of the process, over all its threads."""

    def size(self) -> tuple[int, int]:
        """The resident bytes of the process, and its number of threads."""

    def queued(self) -> float | None:
        """The seconds that the process, or we, were ready to run but had no core, if known."""

    def ask_where(self) -> bool:
        """Make the process print its stack. Returns whether this system can."""

    def kill(self) -> None: ...


def open_meter(pid: int) -> Meter:
    return _LinuxMeter(pid) if LINUX else _PortableMeter(pid)


class _LinuxMeter:
    cpu_step = 0.0

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._clock = (~pid << 3) | 2  # What clock_getcpuclockid() would give.
        self._stat = f"/proc/{pid}/stat"

    def cpu(self) -> float:
        try:
            return time.clock_gettime(self._clock)
        except OSError:
            return 0.0

    def size(self) -> tuple[int, int]:
        try:
            with open(self._stat, "rb", buffering=0) as file:  # noqa: PTH123  (once a game)
                fields = file.read(1024).rpartition(b")")[2].split()
            return int(fields[21]) * os.sysconf("SC_PAGE_SIZE"), int(fields[17])
        except (OSError, IndexError):
            return 0, 0

    def queued(self) -> float | None:
        try:
            threads = [Path("/proc/thread-self"), *Path(f"/proc/{self._pid}/task").iterdir()]
            return sum(int((path / "schedstat").read_bytes().split()[1]) for path in threads) / 1e9
        except OSError:
            return None

    def ask_where(self) -> bool:
        with suppress(OSError):
            os.kill(self._pid, signal.SIGUSR1)
        return True

    def kill(self) -> None:
        _kill_group(self._pid)


@cache
def _cpu_scale() -> float:
    """The factor that turns psutil's CPU times into seconds, found by timing this process.

    For an Intel Python on Apple silicon, some versions take ticks of 41.7 ns for nanoseconds.
    """
    if _CPU_STEP:  # Only macOS needs it, and coarse readings would mislead.
        return 1.0
    import psutil

    reported = sum(psutil.Process().cpu_times()[:2])
    actual = time.process_time()
    return actual / reported if 0 < 2 * reported < actual else 1.0


class _PortableMeter:
    cpu_step = _CPU_STEP

    def __init__(self, pid: int) -> None:
        import psutil

        self._pid = pid
        self._gone_error = psutil.Error
        self._process = None
        self._threads, self._next_count = 0, 0.0
        with suppress(self._gone_error):
            self._process = psutil.Process(pid)

    def cpu(self) -> float:
        with suppress(self._gone_error):
            return _cpu_scale() * sum(self._process.cpu_times()[:2]) if self._process else 0.0
        return 0.0

    def size(self) -> tuple[int, int]:
        with suppress(self._gone_error):
            if self._process:
                if (now := time.monotonic()) >= self._next_count:
                    self._threads = self._process.num_threads()
                    self._next_count = now + _COUNT_THREADS_EVERY
                return self._process.memory_info().rss, self._threads
        return 0, 0

    def queued(self) -> float | None:
        return None

    def ask_where(self) -> bool:
        return False

    def kill(self) -> None:
        with suppress(self._gone_error):
            for process in (
                (*self._process.children(recursive=True), self._process) if self._process else ()
            ):
                process.kill()
        _kill_group(self._pid)


def _kill_group(pid: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
