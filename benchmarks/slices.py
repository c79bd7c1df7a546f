"""Times commands that take turns on the machine, a fifth of a second each. It needs Linux.

A shared machine's speed swings from one second to the next. This way, all get the same swings.
"""

import ctypes
import os
import resource
import select
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryFile
from time import perf_counter

import psutil

_SLICE = 0.2
_PR_SET_CHILD_SUBREAPER = 36


class Timed:
    """An `arena` command that runs only when it is given a slice."""

    def __init__(self, words: Sequence[object], checkout: Path) -> None:
        self.cpu = self.wall = 0.0
        """Seconds. The CPU time is that of all its processes."""
        self.output: bytes | None = None
        """None until it has ended."""
        self._command = [sys.executable, "-m", "arena", *map(str, words)]
        self._file = TemporaryFile()  # noqa: SIM115  (`close` closes it)
        self._process = subprocess.Popen(
            self._command,
            cwd=checkout,
            stdout=self._file,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._signal(signal.SIGSTOP)
        self._ended = os.pidfd_open(self._process.pid)

    def _signal(self, number: int) -> None:
        """Signal the command and its workers. Bots are in other groups, but work only if asked."""
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, number)

    def run_a_slice(self) -> None:
        started = perf_counter()
        self._signal(signal.SIGCONT)
        has_ended, _, _ = select.select([self._ended], [], [], _SLICE)
        self.wall += perf_counter() - started
        if not has_ended:
            self._signal(signal.SIGSTOP)
            return
        cpu_before = _cpu_of_children()
        if self._process.wait():
            raise SystemExit(f"This failed: {' '.join(self._command)}")
        while orphans := list(filter(self._is_its_own, psutil.Process().children())):
            psutil.wait_procs(orphans)
        self.cpu = _cpu_of_children() - cpu_before
        self._file.seek(0)
        self.output = self._file.read()

    def _is_its_own(self, process: psutil.Process) -> bool:
        return os.getsid(process.pid) == self._process.pid

    def close(self) -> None:
        if self._process.returncode is None:
            self._signal(signal.SIGKILL)
            self._process.wait()
        os.close(self._ended)
        self._file.close()


def in_slices(commands: Sequence[tuple[Sequence[object], Path]]) -> list[Timed]:
    """Run each command from its checkout, to its end."""
    # A worker that is cut short leaves its bots as orphans. They become ours, with their time.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with ExitStack() as cleanup:
        timed = [cleanup.enter_context(closing(Timed(*command))) for command in commands]
        while running := [one for one in timed if one.output is None]:
            for one in running:
                one.run_a_slice()
    return timed


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
