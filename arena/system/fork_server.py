"""On Linux, bots' processes are forked from one new Python that has imported what they need.

That is twenty times as quick as starting each. It also makes games faster: bots take turns on one
core, and with their code at the same (random) addresses they share its branch history.
multiprocessing's own fork server would import the user's script, which may hold the seed.
"""

import os
import pickle
import select
import signal
import socket
import time
from contextlib import suppress
from subprocess import DEVNULL, Popen, TimeoutExpired
from threading import Lock
from typing import Any

from arena.system.cores import keep_beside_us
from arena.system.fork_loop import LONGEST_MESSAGE


class ForkServer:
    """The process that forks. It ends, and its bots with it, when our end of its socket closes."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        """`command` must call `fork_loop.fork_on_request`."""
        self._lock = Lock()
        self._socket, its_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with its_end:
            self._process = Popen(
                command, stdin=its_end.fileno(), stdout=DEVNULL, stderr=DEVNULL, env=environment
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: object, descriptors: list[int]) -> Any:
        with self._lock:
            try:
                socket.send_fds(self._socket, [pickle.dumps(request)], descriptors)
                reply = self._socket.recv(LONGEST_MESSAGE)
            except BaseException:
                self.close()  # Or the next request would get this one's reply.
                raise
        if not reply:
            raise ProcessLookupError(0, "the process that starts it has ended")
        answer = pickle.loads(reply)
        if isinstance(answer, OSError):
            raise answer
        return answer

    def close(self) -> None:
        self._socket.close()
        self._process.kill()
        self._process.wait()


class ForkedProcess:
    """A child of the fork server, with as much of `Popen`'s interface as a bot's process needs."""

    def __init__(
        self, server: ForkServer, environment: dict[str, str], inherited: list[int]
    ) -> None:
        self._server = server
        self.returncode: int | None = None
        (its_in, our_in), (our_out, its_out), (our_err, its_err) = (os.pipe() for _ in range(3))
        self.stdin = os.fdopen(our_in, "wb", 0)
        self.stdout, self.stderr = os.fdopen(our_out, "rb", 0), os.fdopen(our_err, "rb", 0)
        its_ends = [its_in, its_out, its_err]
        try:
            self.pid: int = server.ask(environment, [*its_ends, *inherited])
        finally:
            for descriptor in its_ends:
                os.close(descriptor)
        keep_beside_us(self.pid)
        self._hangup = select.poll()
        self._hangup.register(our_out, select.POLLHUP)

    def poll(self) -> int | None:
        return self._reap() if self._hangup.poll(0) else self.returncode

    def _reap(self) -> int | None:
        if self.returncode is None:
            try:
                self.returncode = self._server.ask(self.pid, [])
            except OSError:
                self.returncode = -signal.SIGKILL  # It ended with the server.
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        started = time.monotonic()
        while (status := self._reap()) is None:
            if timeout is not None and time.monotonic() > started + timeout:
                raise TimeoutExpired("bot", timeout)
            time.sleep(0.001)
        return status

    def kill(self) -> None:
        if self.returncode is None:
            with suppress(OSError):
                os.kill(self.pid, signal.SIGKILL)
