"""The main loop of a bot's own process.

Requests are pickles on what was standard input. One pickler lasts for a game, so whatever has not
changed since the last view arrives as a reference to what is already here.
"""

import gc
import io
import os
import pickle
import sys
from _thread import allocate_lock
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from time import process_time
from typing import Any, NoReturn

from arena.host import replies
from arena.host.bot import PROFILED_TIME, Bot, BotSource, skip_breakpoint
from arena.host.brief_views import View as BriefView
from arena.host.compile_time import CompileMeter, has_compiler
from arena.host.leftovers import Leftovers
from arena.host.tracebacks import within
from arena.records.faults import BotFault
from arena.system.confinement import (
    OPEN_FILES,
    SandboxRules,
    confine,
    die_with_parent,
    start_watchdog,
)
from arena.system.ticks import ticking
from engine import View
from engine.table import Snapshot
from engine.view import SeatContext

_CHOICES = [bytes([index]) for index in range(replies.MARK)]


class _Prints(io.RawIOBase):
    """The bot's output. It goes out line by line, so that a hang loses none."""

    name = "<stdout>"

    def __init__(self) -> None:
        self.room = 0
        self.held = b""

    def as_text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.held += bytes(data)[: self.room]
            self.room -= len(data)
            if b"\n" in self.held:
                self.flush()
        return len(data)

    def flush(self) -> None:
        while self.held:
            self.held = self.held[os.write(2, self.held) :]

    def close(self) -> None:
        """Stay open, because stdout and stderr share this stream, and it outlasts a game."""


class _Server:
    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._prints = _Prints()
        self._thinking = self._has_imported_ahead = False
        self._in_game_tick: Callable[[], None] | None = None

    def _send(self, what: str, value: object = None) -> None:
        self._prints.flush()
        self._notify(what, value)

    def _notify(self, what: str, value: object) -> None:
        """Send without touching the prints, which the bot may be in the middle of."""
        os.write(self._replies, replies.encode(what, value))

    def serve(self) -> None:
        self._send("pid", os.getpid())
        source: BotSource
        rules: SandboxRules
        source, self._seconds, memory, self._print_cap, rules, parent = pickle.load(self._requests)
        os.chdir(source.folder)  # Under Seatbelt, even the old folder's name may be unreadable.
        confine(memory, rules)
        sys.dont_write_bytecode = True
        sys.breakpointhook = skip_breakpoint
        self._bot = bot = Bot(source, lambda: self._leftovers.library_import())
        assert bot.modules
        bot.modules.enter()
        start_watchdog(parent, self._on_watchdog)
        gc.freeze()
        gc.set_threshold(5000)  # A game's views are thousands of tuples, and never garbage.
        self._leftovers = Leftovers()
        self._send("ready")
        while True:
            request, *arguments = pickle.load(self._requests)
            if request == "fork":
                self._fork_for_each_game()
            if request != "play":  # The bot may have detached or replaced the last streams.
                sys.stdout, sys.stderr = self._prints.as_text(), self._prints.as_text()
            try:
                self._thinking = True
                if request == "play":
                    self._play(*arguments)
                    self._clean_up()
                elif request == "load":
                    self._load(*arguments)
                else:
                    loaded = bot.load_once(imports_ahead=True)
                    self._send("loaded_once", [loaded.answering, loaded.slowness, loaded.packages])
                    self._clean_up()
            except BotFault as error:
                self._send("fault", error.fault)
            self._thinking = False

    def _clean_up(self) -> None:
        self._prints.room = 0
        self._send("clean", self._leftovers.clear(self._bot))

    def _load(self, collect_garbage: bool) -> None:
        self._prints.room = self._print_cap
        if collect_garbage:
            gc.collect()
        self._bot.load()
        if self._bot.modules and not self._has_imported_ahead:
            self._has_imported_ahead = True
            self._bot.modules.import_ahead()
        self._send("loaded")

    def _fork_for_each_game(self) -> NoReturn:
        """Stay as the bot's load has left this process, and play each game in a fork of it."""
        gc.freeze()  # Or each fork's first collection would copy all the memory.
        offsets = _file_offsets()
        while True:
            for descriptor, offset in offsets.items():  # A fork shares them.
                os.lseek(descriptor, offset, os.SEEK_SET)
            self._prints.flush()
            self._prints.room = self._print_cap
            if not (fork := os.fork()):
                self._play_in_fork()
            self._send("forked", fork)
            self._send("ended", os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]))
            while not (unread := self._requests.readline()).endswith(replies.END_OF_FORK):
                if not unread:
                    raise EOFError
            self._send("clean", True)
            pickle.load(self._requests)  # The request for the next fork.

    def _play_in_fork(self) -> NoReturn:
        try:
            die_with_parent()
            self._play(*pickle.load(self._requests)[1:])
        except BotFault as error:
            self._send("fault", error.fault)
        finally:
            os._exit(1)  # The status is seen only if the game is not over.

    def _play(self, seat: int, seed: int) -> None:
        """Play a game. Sample its time if the bot is profiled, or has a library that compiles."""
        is_profiled = self._bot.source.is_profiled
        tick: Callable[[], None]
        if is_profiled:
            tick = partial(self._give_up_after, process_time() + PROFILED_TIME * self._seconds)
        elif has_compiler():
            tick = CompileMeter(partial(self._notify, "compiling")).sample
        else:
            self._answer_all(seat, seed)
            return
        self._in_game_tick = tick
        try:
            with ticking(tick):
                self._answer_all(seat, seed)
        finally:
            self._in_game_tick = None
        if is_profiled:
            self._send("profile", self._bot.take_profile().as_sent())

    def _give_up_after(self, deadline: float) -> None:
        if self._in_game_tick and process_time() > deadline:
            self._in_game_tick = None  # The next tick may come before this one is over.
            self._notify("profile", self._bot.take_profile().as_sent())
            os._exit(0)

    def _answer_all(self, seat: int, seed: int) -> None:
        """Answer a game's decisions, until None comes in place of a table.

        A number in place of a table says how much more the bot may print.
        """
        deadline = process_time() + self._seconds
        context = SeatContext(seed, lambda: max(0.0, deadline - process_time()))
        self._send("kinds", self._bot.start_game(seed))
        next_table = pickle.Unpickler(self._requests).load
        fetching = allocate_lock()

        def fetch(number: int) -> Snapshot:
            with fetching:
                self._send("whole", number)
                whole: Snapshot = next_table()
                return whole

        answer, prints = self._bot.answer, self._prints
        for number in count():
            self._thinking = False
            while type(table := next_table()) is int:
                prints.room = table
            if table is None:
                return
            self._thinking = True
            view = (
                View(table, seat, context)
                if type(table) is Snapshot
                else BriefView(table, seat, context, fetch, number)
            )
            try:
                index = answer(view, view.decision)
            except BotFault as error:
                self._send("fault", error.fault)
                continue
            if prints.held:
                prints.flush()
            os.write(self._replies, _CHOICES[index])

    def _on_watchdog(self) -> None:
        self._say_where()
        if tick := self._in_game_tick:
            tick()

    def _say_where(self) -> None:
        """Report the bot's current line, on systems where the referee cannot ask for it."""
        for frame in sys._current_frames().values() if self._thinking else ():
            while frame.f_back and not within(self._bot.source.folder, frame.f_code.co_filename):
                frame = frame.f_back
            if file := within(self._bot.source.folder, frame.f_code.co_filename):
                self._notify("at", [file, frame.f_lineno])


def _file_offsets() -> dict[int, int]:
    offsets = {}
    for descriptor in range(OPEN_FILES):
        with suppress(OSError):  # It is not open, or it is a pipe.
            offsets[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
    return offsets


def main() -> None:
    try:
        _Server().serve()
    except (EOFError, BrokenPipeError):
        os._exit(0)  # The referee is gone.
