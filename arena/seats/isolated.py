"""A bot in a process of its own. Keeping the process from game to game never shows in a result."""

import pickle
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from time import perf_counter

from arena.errors import ArenaError
from arena.host.answerers import ANSWERING_NAMES
from arena.host.bot import BotSource, Loaded
from arena.host.brief_views import in_brief
from arena.host.replies import MARK
from arena.records.faults import FORFEITS, BotFault, Fault
from arena.seats.launch import Launcher
from arena.seats.process import BotProcess
from arena.seats.seat import PRINT_CAP, Limits, Seat
from arena.seats.time_budget import IMPORT_SECONDS
from engine import KINDS, Decision, View
from engine.table import Snapshot
from engine.view import unpack_view

_SLOW_START = 1.0
_CLEAN_UP_SECONDS = 1.0
_BUSY_THREAD = 0.05
"""A bot that uses this share of a core between games has a thread that runs on."""


class IsolatedSeat(Seat):
    can_be_forewarned = True

    def __init__(self, source: BotSource, limits: Limits, launcher: Launcher) -> None:
        self._new_process = partial(BotProcess, source, limits, launcher, self._send_whole)
        self._source, self._limits = source, limits
        self._process: BotProcess | None = None
        self._unread_prints = b""
        self._questions: list[tuple[Snapshot, str]] = []  # This game's tables, each with its kind.
        self._sent = 0  # How many of those questions the process has been sent.
        # A bot that stays loaded could look at a view after its game, when we have it no more.
        self._needs_whole_view = set(KINDS if source.stays_loaded else ())
        self._seconds = 0.0
        self._at_rest = (0.0, 0.0)  # The CPU time and the clock when it was last seen idle.
        self._is_asked = self._is_large = self._has_busy_thread = self._is_interrupted = False
        self._is_used = False
        self.is_slow_to_load = source.stays_loaded

    def load_once(self) -> Loaded:
        process = self._running()
        process.allow(IMPORT_SECONDS, "to load")
        if self._is_interrupted:
            process.meter.kill()
        process.send(("load_once",))
        match process.receive("loaded_once"):
            case [list(names), float(slowness)]:
                loaded = Loaded(tuple(name for name in ANSWERING_NAMES if name in names), slowness)
            case _:
                process.refuse()
        self._clean_up(process)
        return loaded

    def end_if_busy(self) -> None:
        """Between games, end a process that runs on: nothing measures what it uses or writes."""
        if process := self._process:
            cpu, wall = self._at_rest
            busy = process.meter.cpu() - cpu
            self._has_busy_thread |= busy > _BUSY_THREAD * max(1, perf_counter() - wall)
            if self._has_busy_thread:
                self.close()
            elif perf_counter() > wall + 1:
                self._at_rest = cpu + busy, perf_counter()

    def _running(self) -> BotProcess:
        self.end_if_busy()
        if self._process and not self._process.is_alive:
            self.close()
        if self._process is None:
            self._is_used = False
            try:
                self._process = self._new_process()
            except ArenaError:  # Once may be bad luck, such as a kill from outside.
                self._process = self._new_process()
        return self._process

    def start_game(self, view: View) -> Collection[str]:
        self._seconds, self.retried = 0.0, None
        _, self._seat, context = unpack_view(view)
        self._seed = context.seed
        try:
            return self._start()
        except BotFault as error:
            self._prepare_retry(error.fault)
            return self._start()

    def _start(self) -> tuple[str, ...]:
        process = self._running()
        process.print_room = PRINT_CAP
        try:
            started = perf_counter()
            process.allow(IMPORT_SECONDS, "to load")
            process.send(("load", self._is_large))
            process.receive("loaded")
            self.is_slow_to_load |= perf_counter() - started > _SLOW_START
            if self._source.stays_loaded and not self._is_used:
                with suppress(OSError):  # `reset` then fails too, and the process is replaced.
                    process.folders.keep_as_start()
            process.allow(self._limits.seconds, "for one game", excludes_imports=True)
            process.send(("play", self._seat, self._seed))
            kinds = _kinds(process, process.receive("kinds"))
        except BotFault as error:
            self._give_up()
            if error.fault.cause not in FORFEITS:
                raise BotFault(error.fault._replace(cause="load")) from None
            raise
        self._pickler = pickle.Pickler(process, pickle.HIGHEST_PROTOCOL)
        self._sent = 0
        return kinds

    def forewarn(self, view: View, kind: str) -> None:
        table = unpack_view(view)[0]
        self._questions.append((table, kind))
        self._is_asked = True
        self._ask(table, kind)

    def _ask(self, table: Snapshot, kind: str) -> None:
        """Send a question. This is the hottest path of a run, so it does without `_send`."""
        self._sent += 1
        message = table if kind in self._needs_whole_view else in_brief(table, self._seat)
        try:  # noqa: SIM105
            self._pickler.dump(message)
        except OSError:
            pass  # `receive` will find out why.

    def answer(self, view: View, decision: Decision) -> int:
        if not self._is_asked:
            self.forewarn(view, decision.kind)
        self._is_asked = False
        try:
            return self._receive_choice(len(decision.choices))
        except BotFault as error:
            self._prepare_retry(error.fault)
        self._start()
        for question in self._questions[:-1]:
            self._ask(*question)
            try:
                self._receive_choice(MARK)  # The answer that it gave before stands.
            except BotFault as error:
                if error.fault.cause in FORFEITS:
                    raise
        self._ask(*self._questions[-1])
        return self._receive_choice(len(decision.choices))

    def _receive_choice(self, choices: int) -> int:
        process = self._process
        assert process
        try:
            index = process.receive("choice")
            if type(index) is not int or not 0 <= index < choices:
                process.refuse()
        except BotFault as error:
            if error.fault.cause in FORFEITS:
                self._give_up()
            raise
        return index

    def _prepare_retry(self, fault: Fault) -> None:
        """Raise the fault again, unless it is a forfeit that may not be this game's doing.

        An earlier game may be to blame, or a kill from outside, which not every system can tell
        from another death. A game has one retry at most.
        """
        doubtful = fault.cause in FORFEITS and (self._is_used or fault.cause == "died")
        if self.retried or not doubtful:
            raise BotFault(fault) from None
        self.retried, self._unread_prints = fault, b""

    def _send(self, table: tuple[object, ...] | None) -> None:
        with suppress(OSError):  # `receive` will find out why.
            self._pickler.dump(table)

    def _send_whole(self, number: int) -> bool:
        """Send the rest of a view. From now on, this kind of decision gets whole views."""
        if not 0 <= number < self._sent:
            return False
        self._needs_whole_view.add(self._questions[self._sent - 1][1])
        self._send(self._questions[number][0])
        return True

    def _give_up(self) -> None:
        self._note_time()
        self.close()

    def _note_time(self) -> None:
        if self._process:
            budget = self._process.budget
            budget.left()
            self._seconds = budget.cpu + budget.idle

    def printed(self) -> str:
        self._take_prints()
        text, self._unread_prints = self._unread_prints.decode(errors="replace"), b""
        return text

    def _take_prints(self) -> None:
        if self._process and self._process.prints:
            self._unread_prints += self._process.prints
            self._process.prints.clear()

    def end_game(self) -> float:
        self._questions.clear()
        self._sent = 0
        if process := self._process:
            self._note_time()
            self._send(None)
            del self._pickler  # It holds every view of the game.
            self._clean_up(process)
        return self._seconds

    def _clean_up(self, process: BotProcess) -> None:
        """Make the process and its folders as good as new for the next game, or else end it."""
        self._is_used = True
        self._take_prints()
        process.print_room = 0
        process.allow(_CLEAN_UP_SECONDS, "to clean up")
        is_clean = False
        with suppress(BotFault, OSError):
            if process.receive("clean") is True:
                process.folders.reset()
                # Unless it stays loaded, the bot has just been seen to hold no file open.
                is_clean = not process.disk_excess(with_deleted=self._source.stays_loaded)
        self._at_rest = process.meter.cpu(), perf_counter()
        resident = process.meter.size()[0] >> 20
        self._is_large = resident > self._limits.memory / 4
        if not is_clean or self._has_busy_thread or resident > self._limits.memory:
            self.close()

    def interrupt(self) -> None:
        """Kill the process, and any that starts later to load. Another thread may call this."""
        self._is_interrupted = True
        if process := self._process:
            process.meter.kill()

    def close(self) -> None:
        self._take_prints()
        if self._process:
            self._process.close()
            self._process = None


def _kinds(process: BotProcess, kinds: object) -> tuple[str, ...]:
    if not isinstance(kinds, list):
        process.refuse()
    return tuple(kind for kind in KINDS if kind in kinds)
