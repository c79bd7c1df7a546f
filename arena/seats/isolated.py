"""A bot in a process of its own. Keeping the process from game to game never shows in a result."""

import pickle
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import ceil
from time import perf_counter

from arena.errors import ArenaError
from arena.host.answerers import ANSWERING_NAMES
from arena.host.bot import PROFILED_TIME, BotSource, Loaded
from arena.host.brief_views import in_brief
from arena.host.imported_packages import valid_packages
from arena.host.replies import MARK
from arena.host.timings import GameProfile
from arena.records.faults import FORFEITS, BotFault, Fault
from arena.records.load_time import LONGEST_LOAD
from arena.seats.launch import Launcher
from arena.seats.process import BotProcess
from arena.seats.seat import PRINT_CAP, Limits, Seat
from engine import KINDS, Decision, View
from engine.table import Snapshot
from engine.view import unpack_view

_SLOW_START = 1.0
"""A bot that takes more seconds than this to load keeps its process when others must end."""
_LOAD_MARGIN = 10
"""A later load may take this many times as long as the one that was measured before the games."""
_TURNAROUND_SECONDS = 1.0
"""The time that a process has to fork, and to clean up."""
_PROFILE_REPORT_SECONDS = 2.0
"""The time that a profiled bot has to sum its profile up."""
_BUSY_THREAD = 0.05
"""A bot that uses this share of a core between games has a thread that runs on."""


class IsolatedSeat(Seat):
    can_be_forewarned = True

    def __init__(self, source: BotSource, limits: Limits, launcher: Launcher) -> None:
        told_by_seat = self._send_whole, self._current_round, self._keep_profile
        self._new_process = partial(BotProcess, source, limits, launcher, *told_by_seat)
        self._source, self._limits = source, limits
        self._process: BotProcess | None = None
        self._unread_prints = b""
        self._questions: list[tuple[Snapshot, str]] = []  # This game's tables, each with its kind.
        self._sent = 0  # How many of those questions the process has been sent.
        self._needs_whole_view: set[str] = set()
        self._seconds = 0.0
        self._at_rest = (0.0, 0.0)  # The CPU time and the clock when it was last seen idle.
        self._is_asked = self._is_large = self._has_busy_thread = self._is_interrupted = False
        self._is_used = False  # Whether an earlier game was played in this very process.
        self._has_loaded = False
        self.is_slow_to_start = source.load_time.is_slow
        self.may_retry = True
        self.needs_new_process = False
        """Whether no process may play a second game."""

    def load_once(self) -> Loaded:
        process = self._running()
        process.allow(LONGEST_LOAD, "to load")
        if self._is_interrupted:
            process.meter.kill()
        process.send(("load_once",))
        match process.receive("loaded_once"):
            case [list(names), float(slowness), list(packages)]:
                answering = tuple(name for name in ANSWERING_NAMES if name in names)
                loaded = Loaded(
                    answering, slowness, process.budget.spent(), valid_packages(packages)
                )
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
        must_be_replaced = self._is_used and self.needs_new_process
        if self._process and (must_be_replaced or not self._process.is_alive):
            self.close()
        if self._process is None:
            self._is_used = False
            may_fork = self._source.load_time.is_slow or self.needs_new_process
            try:
                self._process = self._new_process(may_fork)
            except ArenaError:  # Once may be bad luck, such as a kill from outside.
                self._process = self._new_process(may_fork)
        return self._process

    def start_game(self, view: View) -> Collection[str]:
        self._seconds, self.loading, self.retried = 0.0, 0.0, None
        self.profile = None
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
            if not process.plays_in_forks:
                self._load(process)
            if process.plays_in_forks:
                with self._between_games(process, _TURNAROUND_SECONDS, "to start a game"):
                    process.fork()
            process.allow(self._game_seconds(), "for one game")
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

    def _game_seconds(self) -> float:
        """The time limit for a game. A profiled bot stops itself, so its limit is a backstop."""
        seconds = self._limits.seconds
        return (
            PROFILED_TIME * seconds + _PROFILE_REPORT_SECONDS
            if self._source.is_profiled
            else seconds
        )

    def _load(self, process: BotProcess) -> None:
        started, is_first = perf_counter(), not self._has_loaded
        usual = ceil(_LOAD_MARGIN * self._source.load_time.seconds)
        # On a worker's first load the disk may be cold.
        seconds = LONGEST_LOAD if is_first else min(usual, LONGEST_LOAD)
        self._has_loaded = True
        with self._between_games(process, seconds, "to load" if is_first else "to load again"):
            process.send(("load", self._is_large))
            process.receive("loaded")
        if is_first:
            self.loading = 0.0
        self.is_slow_to_start |= perf_counter() - started > _SLOW_START
        if not self._is_used and process.can_fork():
            process.plays_in_forks = True
            with suppress(OSError):  # `reset` then fails too, and the process is replaced.
                process.folders.keep_as_start()

    @contextmanager
    def _between_games(self, process: BotProcess, seconds: float, purpose: str) -> Iterator[None]:
        """Limit a step that is no part of a game's time, and count it as loading."""
        process.allow(seconds, purpose)
        try:
            yield
        finally:
            self.loading += process.budget.spent()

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
        if self.retried or self._source.is_profiled or not (doubtful and self.may_retry):
            raise BotFault(fault) from None
        self.retried, self._unread_prints = fault, b""

    def _send(self, message: Snapshot | int | None) -> None:
        with suppress(OSError):  # `receive` will find out why.
            self._pickler.dump(message)

    def _send_whole(self, number: int) -> bool:
        """Send the rest of a view. From now on, this kind of decision gets whole views."""
        if not 0 <= number < self._sent:
            return False
        self._needs_whole_view.add(self._questions[self._sent - 1][1])
        self._send(self._questions[number][0])
        return True

    def _current_round(self) -> int:
        return self._questions[self._sent - 1][0].round if self._sent else 1

    def _keep_profile(self, profile: GameProfile | None) -> None:
        self.profile = profile

    def _give_up(self) -> None:
        self._note_time()
        if self._process and self._process.has_fork:
            self._clean_up(self._process)
        else:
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

    def allow_prints(self, characters: int) -> None:
        assert self._process
        self._process.wait_for_prints()
        self._process.print_room = characters
        self._send(characters)

    def _take_prints(self) -> None:
        if self._process and self._process.prints:
            self._unread_prints += self._process.prints
            self._process.prints.clear()

    def end_game(self) -> float:
        self._questions.clear()
        self._sent = 0
        process = self._process
        # A forfeit has ended the process already, or its fork.
        if process and (process.has_fork or not process.plays_in_forks):
            self._note_time()
            self._send(None)
            if self._source.is_profiled:
                with suppress(BotFault):
                    process.receive("profile")
            self._clean_up(process)
        vars(self).pop("_pickler", None)  # It holds every view of the game.
        if self.retried and self.retried.cause != "died" and self._process:
            self.needs_new_process = True  # `Retries` says so too, but only from a later batch on.
        return self._seconds

    def _clean_up(self, process: BotProcess) -> None:
        """Make the process and its folders as good as new for the next game, or else end it."""
        self._take_prints()
        process.print_room = 0
        if was_in_fork := process.has_fork:
            process.end_fork()
        else:
            self._is_used = True
        is_clean = False
        with (
            suppress(BotFault, OSError),
            self._between_games(process, _TURNAROUND_SECONDS, "to clean up"),
        ):
            if process.receive("clean", skips_others=was_in_fork) is True:
                process.folders.reset()
                # It has just been seen to hold no deleted file open.
                is_clean = not process.disk_excess(with_deleted=False)
                is_clean &= not was_in_fork or process.can_fork()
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
