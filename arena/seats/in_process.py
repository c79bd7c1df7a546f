"""A bot in this process: fastest, and unguarded. Trusted runs and `arena.load` both use it."""

from collections.abc import Callable, Collection
from time import perf_counter
from typing import Any, TypeVar

from arena.host.bot import Bot, BotSource, Loaded
from arena.records.faults import BotFault
from arena.seats.prints import CAPTURE, Prints
from arena.seats.private_folders import PrivateFolders
from arena.seats.seat import Limits, Seat
from arena.source.cell_lines import in_cells, sources_from_cells
from engine import Decision, View
from engine.view import unpack_view

T = TypeVar("T")


class InProcessSeat(Seat):
    """A seat whose bot begins each game with its modules and files as they were handed in.

    With no `limits`, the game is the caller's own: the seat leaves its clock, its output and the
    generators of numpy and torch alone.
    """

    def __init__(self, source: BotSource, limits: Limits | None) -> None:
        self._source, self._limits = source, limits
        self._from_cells = {} if source.is_ours else sources_from_cells(source.folder)
        self._prints = Prints()
        self._seconds = 0.0
        self._asked_at = 0.0
        self._open()

    def _open(self) -> None:
        source = self._source
        self._folders = None if source.factory or source.is_ours else PrivateFolders(source.folder)
        if self._folders:
            source = source._replace(folder=self._folders.bot)
        self.bot = Bot(source, seeds_libraries=self._limits is not None)
        modules = self.bot.modules
        # Entering a folder for each decision costs time, and most lone files have no use for it.
        needs_folder = modules and self._folders and not modules.is_plain_file
        self._modules_to_enter = modules if needs_folder else None
        self._is_used = False

    def _reset(self) -> None:
        """Give the bot its files as they were when it first played."""
        if self._folders and self._is_used:
            self.bot.unload()
            if not self._modules_to_enter:  # It has no use for its folder.
                return
            try:
                self._folders.reset()
            except OSError:
                self.close()
                self._open()

    def load_once(self) -> Loaded:
        self._reset()
        self._is_used = True
        return self._call(self.bot.load_once)

    def start_game(self, view: View) -> Collection[str]:
        self._seconds = 0.0
        context = unpack_view(view)[2]
        if self._limits:
            self._prints, context.clock = Prints(), self._time_left
        started = perf_counter()
        self._reset()
        was_used, self._is_used = self._is_used, True
        self._call(self.bot.load)
        self.loading = perf_counter() - started if was_used else 0.0
        return self._call(self.bot.start_game, context.seed)

    def answer(self, view: View, decision: Decision) -> int:
        self._asked_at = perf_counter()
        try:
            if self._modules_to_enter or self._from_cells:
                return self._call(self.bot.answer, view, decision)
            if self._limits:  # This is the hottest path of a run, so it does without `_call`.
                CAPTURE.to = self._prints
            return self.bot.answer(view, decision)
        finally:
            self._seconds += perf_counter() - self._asked_at

    def _call(self, method: Callable[..., T], *arguments: Any) -> T:
        """Run the bot's code, inside its folder if it has a use for that."""
        if self._limits:
            CAPTURE.to = self._prints
        modules = self._modules_to_enter
        if modules:
            modules.enter()
        try:
            return method(*arguments)
        except BotFault as error:
            error.fault = in_cells(error.fault, self._from_cells.get).tidied()
            raise
        finally:
            if modules:
                modules.leave()

    def _time_left(self) -> float:
        assert self._limits
        return max(0.0, self._limits.seconds - self._seconds - (perf_counter() - self._asked_at))

    def printed(self) -> str:
        return self._prints.take()

    def allow_prints(self, characters: int) -> None:
        self._prints.room = characters

    def end_game(self) -> float:
        if self._source.is_profiled:
            self.profile = self.bot.take_profile()
        return self._seconds

    def close(self) -> None:
        if self.bot.modules:
            self.bot.modules.close()
        if self._folders:
            self._folders.remove()
