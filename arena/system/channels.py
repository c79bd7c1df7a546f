"""A child's three pipes. Nothing that the child does can make us wait longer than we choose."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import Popen
from threading import Semaphore, Thread
from typing import IO, Protocol

from arena.system import LINUX
from arena.system.fork_server import ForkedProcess

_CHUNK = 65536
_MOST_UNSENT = 16 << 20
"""A child that leaves more than this unread loses its further input."""


class Channel(Protocol):
    lag: float
    """The seconds by which standard error may arrive after output that was written later."""

    @property
    def write(self) -> Callable[[bytes], object]:
        """The function that writes to the child's standard input. It may raise OSError."""

    def receive(self, timeout: float) -> bytes | None:
        """Read the child's standard output: None if nothing came, and b"" once it is closed."""

    def close(self) -> None: ...


def open_channel(
    child: "Popen[bytes] | ForkedProcess", on_stderr: Callable[[bytes], None]
) -> Channel:
    assert child.stdin
    assert child.stdout
    assert child.stderr
    is_macos = sys.platform == "darwin" and hasattr(select, "poll")
    kind = _PolledChannel if LINUX or is_macos else _ThreadedChannel
    return kind(child.stdin, child.stdout, child.stderr, on_stderr)


class _PolledChannel:
    lag = 0.0

    def __init__(
        self,
        stdin: IO[bytes],
        stdout: IO[bytes],
        stderr: IO[bytes],
        on_stderr: Callable[[bytes], None],
    ) -> None:
        os.set_blocking(stdin.fileno(), False)
        self._stdin = stdin.fileno()
        self._unsent = bytearray()
        self._pipes = (stdin, stdout, stderr)
        self._stdout, self._stderr = stdout.fileno(), stderr.fileno()
        self._on_stderr = on_stderr
        self._poll = select.poll()
        for pipe in (self._stdout, self._stderr):
            self._poll.register(pipe, select.POLLIN)

    def write(self, data: bytes) -> None:
        """Write what fits in the pipe. `receive` sends the rest as the child makes room."""
        if not self._unsent:
            try:
                sent = os.write(self._stdin, data)
            except BlockingIOError:
                sent = 0
            if sent == len(data):
                return
            data = data[sent:]
            self._poll.register(self._stdin, select.POLLOUT)
        if len(self._unsent) < _MOST_UNSENT:
            self._unsent += data

    def _send_more(self) -> None:
        try:
            del self._unsent[: os.write(self._stdin, self._unsent)]
        except BlockingIOError:
            return
        except OSError:  # The child is gone, as its output will show.
            self._unsent.clear()
        if not self._unsent:
            self._poll.unregister(self._stdin)

    def receive(self, timeout: float) -> bytes | None:
        answered = False
        for pipe, _ in self._poll.poll(1000 * timeout):
            if pipe == self._stdout:
                answered = True
            elif pipe == self._stdin:
                self._send_more()
            elif printed := os.read(pipe, _CHUNK):
                self._on_stderr(printed)
            else:
                self._poll.unregister(pipe)
        return os.read(self._stdout, 400) if answered else None

    def close(self) -> None:
        for pipe in self._pipes:
            pipe.close()


class _ThreadedChannel:
    """A channel with a thread for each pipe, for Windows, where pipes cannot be polled."""

    lag = 0.25

    def __init__(
        self,
        stdin: IO[bytes],
        stdout: IO[bytes],
        stderr: IO[bytes],
        on_stderr: Callable[[bytes], None],
    ) -> None:
        self._on_stderr = on_stderr
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._incoming: SimpleQueue[tuple[bool, bytes]] = SimpleQueue()
        self._room = Semaphore(8)  # So that a flood waits in the pipe, not in our memory.
        self._closed = False
        self.write = self._outgoing.put
        Thread(target=self._send, args=(stdin,), daemon=True).start()
        Thread(target=self._read, args=(stdout, True), daemon=True).start()
        Thread(target=self._read, args=(stderr, False), daemon=True).start()

    def _send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._outgoing.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes], is_stdout: bool) -> None:
        with suppress(OSError), pipe:
            while not self._closed and (data := pipe.read(_CHUNK)):
                self._incoming.put((is_stdout, data))
                self._room.acquire()
        self._incoming.put((is_stdout, b""))

    def receive(self, timeout: float) -> bytes | None:
        try:
            is_stdout, data = self._incoming.get(timeout=timeout)
        except Empty:
            return None
        self._room.release()
        if is_stdout:
            return data
        self._on_stderr(data)
        return None

    def close(self) -> None:
        self._closed = True
        self._outgoing.put(b"")
        self._room.release(2)
