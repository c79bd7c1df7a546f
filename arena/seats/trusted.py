"""A bot in the referee's own process: fastest, and unguarded."""

import io
import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import get_ident
from time import perf_counter
from typing import Any, TypeVar

from arena.entries.cell_lines import in_cells, sources_from_cells
from arena.host.bot import Bot, BotSource, LoadReport, skip_breakpoint
from arena.host.library_settings import current_loggers, restore_loggers
from arena.records.faults import BotFault
from arena.seats.private_folders import PrivateFolders
from arena.seats.seat import PRINT_CAP, Limits, Seat
from engine import Decision, View
from engine.view import unpack_view

T = TypeVar("T")


class _Prints(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.room = PRINT_CAP

    def write(self, text: str) -> int:
        if self.room > 0:
            self.pieces.append(text[: self.room])
            self.room -= len(text)
        return len(text)


class _Capture:
    """Which thread is playing, if any, and where its prints go."""

    thread: int | None = None
    to = _Prints()


class _PrintRouter(io.TextIOBase):
    """Stands in for stdout or stderr, and hands each write to whoever is thinking.

    Other threads get the usual stream. It is a lasting object, because `logging` keeps the stream
    that it first sees.
    """

    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self._name = name
        self._usual = getattr(sys, name)

    def install(self) -> None:
        self._usual = self._outer()
        setattr(sys, self._name, self)

    def _outer(self) -> Any:
        """The stream that the program would have without us."""
        now = getattr(sys, self._name)
        return self._usual if _CAPTURE.thread or isinstance(now, _PrintRouter) else now

    def _target(self) -> Any:
        return _CAPTURE.to if _CAPTURE.thread == get_ident() else self._outer() or _Prints()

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
        """It takes any text as it is."""

    def detach(self) -> Any:
        return getattr(self._target(), "buffer", None) or _BytesToRouter(self)

    buffer = property(detach)

    def close(self) -> None:
        """It outlasts every bot."""


class _BytesToRouter(io.RawIOBase):
    def __init__(self, router: _PrintRouter) -> None:
        self._router = router

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._router.write(bytes(data).decode(errors="replace"))
        return len(data)


_CAPTURE = _Capture()
_STDOUT, _STDERR = _PrintRouter("stdout"), _PrintRouter("stderr")


@contextmanager
def prints_captured(on_breakpoint: Callable[..., None] = skip_breakpoint) -> Iterator[None]:
    """While this lasts, trusted bots print to their logs and read an empty input.

    Only one thread at a time may be inside.
    """
    before = sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook, _CAPTURE.thread
    folder, loggers = Path.cwd(), current_loggers()
    try:
        _STDOUT.install()
        _STDERR.install()
        sys.stdin, sys.breakpointhook, _CAPTURE.thread = io.StringIO(), on_breakpoint, get_ident()
        yield
    finally:
        os.chdir(folder)
        restore_loggers(loggers)
        sys.stdout, sys.stderr = _STDOUT, _STDERR  # A bot's own wrapper flushes as it goes.
        sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook, _CAPTURE.thread = before


class TrustedSeat(Seat):
    is_slow_to_load = False

    def __init__(self, source: BotSource, limits: Limits) -> None:
        self._source, self._limits = source, limits
        self._from_cells = sources_from_cells(source.folder)
        self._open()
        self._prints = _Prints()
        self._seconds = 0.0
        self._asked_at = 0.0

    def _open(self) -> None:
        source = self._source
        self._folders = None if source.factory or source.is_ours else PrivateFolders(source.folder)
        self._bot = Bot(source._replace(folder=self._folders.bot) if self._folders else source)
        modules = self._bot.modules
        # Changing folders for each decision costs, and most lone files have no use for it.
        needs_folder = modules and self._folders and not modules.is_plain_file
        self._folder = modules if needs_folder else None
        self._is_used = False

    def _reset(self) -> None:
        """Give the bot its files as they were when it first played."""
        if self._folders and self._is_used:
            self._bot.unload()
            try:
                self._folders.reset()
            except OSError:
                self.close()
                self._open()

    def load_once(self) -> LoadReport:
        self._reset()
        self._is_used = True
        return self._call(self._bot.load_once)

    def start_game(self, view: View) -> Collection[str]:
        self._prints = _Prints()
        self._seconds = 0.0
        context = unpack_view(view)[2]
        context.clock = self._time_left
        self._reset()
        is_first, self._is_used = not self._is_used, True
        self._call(self._bot.load)
        if self._folders and self._source.stays_loaded and is_first:
            self._folders.keep_as_start()
        return self._call(self._bot.start_game, context.seed)

    def answer(self, view: View, decision: Decision) -> int:
        self._asked_at = perf_counter()
        try:
            if self._folder or self._from_cells:
                return self._call(self._bot.answer, view, decision)
            _CAPTURE.to = self._prints
            return self._bot.answer(view, decision)
        finally:
            self._seconds += perf_counter() - self._asked_at

    def _call(self, method: Callable[..., T], *arguments: Any) -> T:
        _CAPTURE.to = self._prints
        before = self._folder.enter() if self._folder else ""
        try:
            return method(*arguments)
        except BotFault as error:
            raise BotFault(in_cells(error.fault, self._from_cells.get).tidied()) from None
        finally:
            if self._folder:
                self._folder.leave(before)

    def _time_left(self) -> float:
        return max(0.0, self._limits.seconds - self._seconds - (perf_counter() - self._asked_at))

    def printed(self) -> str:
        text = "".join(self._prints.pieces)
        self._prints.pieces.clear()
        return text

    def end_game(self) -> float:
        return self._seconds

    def close(self) -> None:
        if self._bot.modules:
            self._bot.modules.close()
        if self._folders:
            self._folders.remove()
