"""Keeps what bots print in this process apart from the user's own output."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import get_ident
from typing import Any

from arena.host.bot import skip_breakpoint
from arena.host.library_settings import current_loggers, restore_loggers
from arena.seats.seat import PRINT_CAP


class Prints(io.TextIOBase):
    """What one bot prints in one game, up to a limit."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.room = PRINT_CAP

    def write(self, text: str) -> int:
        if self.room > 0:
            self.pieces.append(text[: self.room])
            self.room -= len(text)
        return len(text)

    def take(self) -> str:
        """Return what has been printed since the last call."""
        text = "".join(self.pieces)
        self.pieces.clear()
        return text


class _Capture:
    """Which thread is playing, if any, and where its prints go."""

    thread: int | None = None
    to = Prints()
    users_input: Any = None
    """What `sys.stdin` was before the capture."""


class _PrintRouter(io.TextIOBase):
    """Stands in for stdout or stderr, and hands each write to the bot that is running.

    Other threads get the usual stream. It is a lasting object, because `logging` keeps the stream
    that it first sees.
    """

    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self._name = name
        self._usual = getattr(sys, name)

    def install(self) -> None:
        self._usual = self.outer()
        setattr(sys, self._name, self)

    def outer(self) -> Any:
        """The stream that the program would have without us."""
        now = getattr(sys, self._name)
        return self._usual if CAPTURE.thread or isinstance(now, _PrintRouter) else now

    def _target(self) -> Any:
        return CAPTURE.to if CAPTURE.thread == get_ident() else self.outer() or Prints()

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._target().write(text)
        return len(text)

    def flush(self) -> None:
        self._target().flush()

    def isatty(self) -> bool:
        return bool(self._target().isatty())

    def fileno(self) -> int:
        return int(self._target().fileno())

    def reconfigure(self, **_: object) -> None:
        """Do nothing, since the router takes any text as it is."""

    def detach(self) -> Any:
        return getattr(self._target(), "buffer", None) or _BytesToRouter(self)

    buffer = property(detach)

    def close(self) -> None:
        """Stay open, since the router outlasts every bot."""


class _BytesToRouter(io.RawIOBase):
    def __init__(self, router: _PrintRouter) -> None:
        self._router = router

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._router.write(bytes(data).decode(errors="replace"))
        return len(data)


CAPTURE = _Capture()
_STDOUT, _STDERR = _PrintRouter("stdout"), _PrintRouter("stderr")


@contextmanager
def prints_captured(on_breakpoint: Callable[..., None] = skip_breakpoint) -> Iterator[None]:
    """While this lasts, what this thread prints goes to `CAPTURE.to`, and its input is empty.

    Only one thread at a time may be inside.
    """
    before = sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook, CAPTURE.thread
    folder, loggers, outer_prints = Path.cwd(), current_loggers(), CAPTURE.to
    try:
        CAPTURE.to = Prints()
        CAPTURE.users_input = CAPTURE.users_input if CAPTURE.thread else sys.stdin
        _STDOUT.install()
        _STDERR.install()
        sys.stdin, sys.breakpointhook, CAPTURE.thread = io.StringIO(), on_breakpoint, get_ident()
        yield
    finally:
        os.chdir(folder)
        restore_loggers(loggers)
        sys.stdout, sys.stderr = _STDOUT, _STDERR  # A bot's own wrapper flushes as it goes.
        sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook, CAPTURE.thread = before
        CAPTURE.to = outer_prints


@contextmanager
def prints_released() -> Iterator[None]:
    """Within `prints_captured`, give the keyboard, the screen and `breakpoint()` back."""
    before = sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook, CAPTURE.thread
    sys.stdin, sys.stdout, sys.stderr = CAPTURE.users_input, _STDOUT.outer(), _STDERR.outer()
    sys.breakpointhook, CAPTURE.thread = sys.__breakpointhook__, None
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook, CAPTURE.thread = before
