"""A bot in a long-lived process of its own."""

import pickle
from collections.abc import Collection
from time import perf_counter

from arena.errors import ArenaError
from arena.host.bot import BotSource, LoadReport
from arena.host.brief_views import in_brief
from arena.records.faults import FORFEITS, MESSAGE_CAP, BotFault
from arena.seats.process import BotProcess
from arena.seats.seat import PRINT_CAP, Limits, Seat
from arena.seats.time_budget import IMPORT_SECONDS
from engine import KINDS, Decision, View
from engine.table import Snapshot
from engine.view import unpack_view

_SLOW_START = 1.0
_BUSY_THREAD = 0.05
"""A bot that uses this share of a core between games has a thread that runs on."""


class IsolatedSeat(Seat):
    can_be_forewarned = True

    def __init__(self, source: BotSource, limits: Limits) -> None:
        self._source, self._limits = source, limits
        self._process: BotProcess | None = None
        self._unread = b""
        self._tables: list[Snapshot] = []  # Those of this game's views.
        # A bot that stays loaded could look at a view after its game, when we have it no more.
        self._needs_whole_view = set(KINDS if source.stays_loaded else ())
        self._seconds = 0.0
        self._at_rest = (0.0, 0.0)
        self._is_asked = self._is_large = self._has_busy_thread = self._is_interrupted = False
        self.is_slow_to_load = source.stays_loaded

    def load_once(self) -> LoadReport:  # noqa: RET503  (`refuse` never returns)
        process = self._running()
        process.allow(IMPORT_SECONDS, "to load")
        if self._is_interrupted:
            process.meter.kill()
        process.send(("try",))
        match process.receive("trial"):
            case [kinds, bool(stays_loaded), list(warnings)]:
                told = tuple(str(warning)[:MESSAGE_CAP] for warning in warnings[:10])
                return LoadReport(_kinds(process, kinds), stays_loaded, told)
            case _:
                process.refuse()

    def _running(self) -> BotProcess:
        process = self._process
        if process:
            cpu, wall = self._at_rest
            busy = process.meter.cpu() - cpu
            self._has_busy_thread |= busy > _BUSY_THREAD * max(1, perf_counter() - wall)
            if self._has_busy_thread or not process.is_alive:
                self.close()
        if self._process is None:
            try:
                self._process = BotProcess(self._source, self._limits, self._send_whole)
            except ArenaError:  # Once may be bad luck, such as a kill from outside.
                self._process = BotProcess(self._source, self._limits, self._send_whole)
        return self._process

    def start_game(self, view: View) -> Collection[str]:
        self._seconds = 0.0
        _, seat, context = unpack_view(view)
        process = self._running()
        process.print_room = PRINT_CAP
        try:
            started = perf_counter()
            process.allow(IMPORT_SECONDS, "to load")
            process.send(("load", self._is_large))
            process.receive("loaded")
            self.is_slow_to_load |= perf_counter() - started > _SLOW_START
            process.allow(self._limits.seconds, "for one game", excludes_imports=True)
            process.send(("play", seat, context.seed))
            kinds = _kinds(process, process.receive("kinds"))
        except BotFault as error:
            self._give_up()
            if error.fault.cause not in FORFEITS:
                raise BotFault(error.fault._replace(cause="load")) from None
            raise
        self._pickler = pickle.Pickler(process, pickle.HIGHEST_PROTOCOL)
        return kinds

    def forewarn(self, view: View, kind: str) -> None:
        table, seat, _ = unpack_view(view)
        self._tables.append(table)
        self._kind, self._is_asked = kind, True
        self._send(table if kind in self._needs_whole_view else in_brief(table, seat))

    def answer(self, view: View, decision: Decision) -> int:
        process = self._process
        assert process
        if not self._is_asked:
            self.forewarn(view, decision.kind)
        self._is_asked = False
        try:
            index = process.receive("choice")
            if type(index) is not int or not 0 <= index < len(decision.choices):
                process.refuse()
        except BotFault as error:
            if error.fault.cause in FORFEITS:
                self._give_up()
            raise
        return index

    def _send(self, table: tuple[object, ...] | None) -> None:
        try:  # noqa: SIM105  (the hottest path of a run)
            self._pickler.dump(table)
        except OSError:
            pass  # `receive` will find out why.

    def _send_whole(self, number: int) -> bool:
        """Send the rest of a view. From now on, this kind of decision gets whole views."""
        if not 0 <= number < len(self._tables):
            return False
        self._needs_whole_view.add(self._kind)
        self._send(self._tables[number])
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
        text, self._unread = self._unread.decode(errors="replace"), b""
        return text

    def _take_prints(self) -> None:
        if self._process and self._process.prints:
            self._unread += self._process.prints
            self._process.prints.clear()

    def end_game(self) -> float:
        self._tables.clear()
        process = self._process
        if process:
            self._note_time()
            self._send(None)
            del self._pickler  # It holds every view of the game.
            self._at_rest = process.meter.cpu(), perf_counter()
            resident = process.meter.size()[0] >> 20
            # What the last game left behind must not count against the next.
            self._is_large = resident > self._limits.memory / 4
            if self._has_busy_thread or resident > self._limits.memory:
                self.close()
        return self._seconds

    def interrupt(self) -> None:
        """From another thread: end whatever is going on, now and for good."""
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
