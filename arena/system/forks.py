"""On Linux, a bot that is slow to load is loaded once, and each game is played in a fork of it.

The process that forks has run the bot's code, so nothing that it says is believed. Under seccomp,
each of its forks waits for our permission, which we give once for each game.
"""

import errno
import os
import re
import select
import signal
import socket
import stat
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from arena.system.confinement import call_libc
from arena.system.meters import Meter, open_meter

if TYPE_CHECKING:
    from seccompy.notify import Listener

_MOST_CALLS_AT_ONCE = 64
_PIDFD_SEND_SIGNAL, _PIDFD_OPEN = 424, 434
"""These calls have one number on every architecture. Conda's Python has no function for them."""
_SHARED_AND_WRITABLE = re.compile(rb"(?m)^\S+ .w.s ")


class Forks:
    """The forks of one process, of which one lives at a time."""

    def __init__(self) -> None:
        self._socket, self.its_end = socket.socketpair()
        """The process inherits `its_end`, and sends its seccomp listener through it."""
        self._listener: Listener | None = None
        self._usual_files: set[Path] | None = None
        self._may_fork = False
        self._pidfd: int | None = None
        self._parent = 0
        self.pid = 0
        """The process in which the bot's code runs now: the fork, or else its parent."""

    @property
    def has_fork(self) -> bool:
        return self._pidfd is not None

    def attach(self, pid: int, is_guarded: bool) -> None:
        """Begin to watch a process, before it runs the bot."""
        self._parent = self.pid = pid
        with self._socket, self.its_end, suppress(OSError):
            # A container may refuse a listener or a pidfd. The process then never forks.
            if is_guarded:
                from seccompy.notify import Listener

                self._socket.setblocking(False)
                self._listener = Listener(socket.recv_fds(self._socket, 1, 1)[1][0])
            os.close(call_libc("syscall", _PIDFD_OPEN, pid, 0))
            self._usual_files = set(_open_files(pid))

    def is_safe_to_fork(self) -> bool:
        """Whether a fork would lack no thread, and share nothing that a game could change."""
        if self._usual_files is None:
            return False
        try:
            files = [path.stat() for path in set(_open_files(self._parent)) - self._usual_files]
            threads = len(list(Path(f"/proc/{self._parent}/task").iterdir()))
            maps = Path(f"/proc/{self._parent}/maps").read_bytes()
        except OSError:
            return False
        shares_memory = _SHARED_AND_WRITABLE.search(maps)
        return threads == 1 and not shares_memory and all(map(_can_be_reset, files))

    def permit_one(self, wait: float) -> None:
        """Let the next fork through. `answer` does that if it comes later than `wait` seconds."""
        self._may_fork = True
        self.answer(wait)

    def answer(self, wait: float = 0) -> None:
        """Allow or refuse the forks and signals that wait for us."""
        if self._listener is None:
            return
        from seccompy import SeccompError, syscall_name
        from seccompy.notify import RespFlag

        waiting = select.poll()
        waiting.register(self._listener, select.POLLIN)
        for _ in range(_MOST_CALLS_AT_ONCE):
            if not any(events & select.POLLIN for _, events in waiting.poll(1000 * wait)):
                return
            wait = 0
            with suppress(SeccompError):  # The caller was interrupted, or has ended.
                call = self._listener.recv()
                is_signal = syscall_name(call.nr) in ("kill", "tgkill")
                is_allowed = call.args[0] == self.pid if is_signal else self._may_fork
                if is_allowed:
                    self._listener.respond(call.id, flags=RespFlag.CONTINUE)
                    self._may_fork &= is_signal
                else:
                    self._listener.respond(call.id, error=errno.EPERM)

    def adopt(self, pid: int) -> Meter | None:
        """Return a meter of both processes, or None if `pid` is not the living fork."""
        self._may_fork = False
        with suppress(OSError):
            pidfd = call_libc("syscall", _PIDFD_OPEN, pid, 0)  # It fails for a mere thread.
            try:
                fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2]
                state, parent = fields.split()[:2]
                if int(parent) == self._parent and state != b"Z":
                    self._pidfd, self.pid = os.dup(pidfd), pid
                    return _BothMeter(open_meter(self._parent), open_meter(pid))
            finally:
                os.close(pidfd)
        return None

    def end_fork(self) -> None:
        """Kill the fork, if there is one, and wait until it is gone."""
        if self._pidfd is not None:
            with suppress(ProcessLookupError):
                call_libc("syscall", _PIDFD_SEND_SIGNAL, self._pidfd, signal.SIGKILL, 0, 0)
            ended = select.poll()
            ended.register(self._pidfd, select.POLLIN)
            ended.poll()
            os.close(self._pidfd)
            self._pidfd, self.pid = None, self._parent

    def close(self) -> None:
        self.end_fork()
        self._socket.close()
        self.its_end.close()
        if self._listener:
            self._listener.close()


def _open_files(pid: int) -> list[Path]:
    return list(Path(f"/proc/{pid}/fd").iterdir())


def _can_be_reset(file: os.stat_result) -> bool:
    """Whether an open file can be reset after a game. A pipe, socket or deleted file cannot."""
    return stat.S_ISCHR(file.st_mode) or (stat.S_ISREG(file.st_mode) and file.st_nlink > 0)


class _BothMeter:
    """Meters a fork with its parent. The parent should only wait, so any time it uses counts."""

    cpu_step = 0.0

    def __init__(self, parent: Meter, fork: Meter) -> None:
        self._parent, self._fork = parent, fork
        self._parents_cpu = 0.0
        self.queued, self.ask_where, self.kill = fork.queued, fork.ask_where, parent.kill

    def cpu(self) -> float:
        self._parents_cpu = max(self._parents_cpu, self._parent.cpu())  # It is 0 once it is gone.
        return self._parents_cpu + self._fork.cpu()

    def size(self) -> tuple[int, int]:
        (memory, threads), (its_memory, its_threads) = self._parent.size(), self._fork.size()
        return max(memory, its_memory), threads + its_threads - 1
