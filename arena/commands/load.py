"""`arena.load`: any bot as a function of a view and a decision.

A sandboxed bot may call this, and pays for each import with its time. So the modules that only a
bot in files needs are imported late.
"""

from __future__ import annotations

import os
import random
import weakref
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from arena.commands.turns import in_turn
from arena.errors import ArenaError
from arena.host.bot import BotSource
from arena.host.forbidden import BotNotAllowed
from arena.host.our_packages import BUILT_IN_FOLDER, OWN_BOTS, is_built_in_bot
from arena.records.faults import BotFault, Fault
from arena.seats.in_process import InProcessSeat
from arena.seats.prints import prints_captured
from engine import Decision, View
from engine.game import Chooser
from engine.view import SeatContext, unpack_view

if TYPE_CHECKING:
    from arena.tournament.field import BotSpec


def load(bot: BotSpec) -> Chooser:
    """Return a fresh player in this process, to be called as `player(view, decision)`.

    `bot` is a built-in bot's name, a path, a class or a function. What it does not answer is left
    to `house`. It starts afresh with each new game, and a fault raises `ArenaError`.
    """
    with ExitStack() as cleanup:
        if isinstance(bot, str) and (source := _built_in_source(bot)):
            return _Player(bot, bot, source, cleanup)
        if callable(bot):
            from arena.entries.functions import entry_from_callable

            entry = entry_from_callable(bot)
            return _Player(bot, entry.name, BotSource(factory=entry.factory), cleanup)
        from arena.source.parsing import one_parser
        from arena.tournament.field import one_entry
        from arena.tournament.loading import scratch_copies

        # Another thread's bot may have changed the working folder.
        with in_turn(), one_parser(trusted=True):
            entry = one_entry(bot)
            (source,) = cleanup.enter_context(scratch_copies([entry]))
        return _Player(entry, entry.name, source, cleanup)


def _built_in_source(name: str) -> BotSource | None:
    """Find a built-in bot in place, since a sandboxed caller may not read or copy all of them."""
    is_a_name = name.isidentifier() and name.islower() and not name.startswith("_")
    if not (is_a_name and is_built_in_bot(f"bots.{name}")):
        return None
    if (BUILT_IN_FOLDER / name).is_dir():
        return BotSource(
            str(BUILT_IN_FOLDER), f"{name}/bot.py", is_ours=True, keeps_helpers=name in OWN_BOTS
        )
    # Our bots of one file remember nothing, and a search starts thousands of games with them.
    return BotSource(
        str(BUILT_IN_FOLDER), f"{name}.py", stays_loaded=name in OWN_BOTS, is_ours=True
    )


class _Player:
    """Keeps a copy of the bot for each seat that it is asked about, as a tournament would."""

    def __init__(self, spec: BotSpec, name: str, source: BotSource, cleanup: ExitStack) -> None:
        """The player takes over `cleanup`, and runs it when nothing refers to the player."""
        self._spec, self.__name__ = spec, name
        # Built-in bots touch nothing that threads share.
        self._turn: Callable[[], AbstractContextManager[None]] = (
            nullcontext if source.is_ours else in_turn
        )
        self._source, self._cleanup = source, cleanup.pop_all()
        close = weakref.finalize(self, _close, self._cleanup, os.getpid())
        self._seated: dict[int, _SeatedBot] = {}
        try:
            with self._turn(), _starting(source):
                first = self._new_bot()
                if not first.seat.load_once().answering:
                    raise BotFault(_no_answers(source))
        except BotFault as error:
            close()
            if isinstance(error.__context__, BotNotAllowed):
                raise error.__context__ from None
            raise ArenaError(f"{name} cannot be loaded. {error.fault}") from error.__context__
        self._unseated = [first]

    def _new_bot(self) -> _SeatedBot:
        bot = _SeatedBot(self._source)
        self._cleanup.callback(bot.seat.close)
        return bot

    @cached_property
    def _house(self) -> Chooser:
        """`house` is loaded when it is first needed, since a contest may forbid it."""
        return load("house")

    def __call__(self, view: View, decision: Decision) -> object:
        _, seat, context = unpack_view(view)
        try:
            with self._turn():
                if (bot := self._seated.get(seat)) is None:
                    bot = self._unseated.pop() if self._unseated else self._new_bot()
                    self._seated[seat] = bot
                if context is not bot.context:  # A context lasts for one game.
                    bot.start_game(view, context)
                if decision.kind in bot.kinds:
                    return decision.choices[bot.answer(view, decision)]
        except BotFault as error:
            raise ArenaError(f"{self.__name__} failed. {error.fault}") from error.__context__
        return self._house(view, decision)

    def __reduce__(self) -> tuple[object, ...]:
        """A bot's modules cannot be pickled, so a copy loads the bot again."""
        return load, (self._spec,)

    def __repr__(self) -> str:
        return f"<player {self.__name__}>"


class _SeatedBot:
    """The bot at one seat, with a state of `random` that is in place only while it thinks."""

    def __init__(self, source: BotSource) -> None:
        self._source = source
        self.seat = InProcessSeat(source, None)
        self.context: SeatContext | None = None
        self.kinds: Collection[str] = ()

    def start_game(self, view: View, context: SeatContext) -> None:
        with _starting(self._source):
            self.kinds = self.seat.start_game(view)
            self._random_state = () if self._source.is_ours else random.getstate()
        self.context = context

    def answer(self, view: View, decision: Decision) -> int:
        if not self.seat.bot.may_use_random:  # Swapping takes longer than most answers.
            return self.seat.answer(view, decision)
        callers_state = random.getstate()
        random.setstate(self._random_state)
        try:
            return self.seat.answer(view, decision)
        finally:
            self._random_state = random.getstate()
            random.setstate(callers_state)


@contextmanager
def _starting(source: BotSource) -> Iterator[None]:
    """Shield the caller from a bot's start, which seeds `random` and may print."""
    if source.is_ours:
        yield
        return
    callers_state = random.getstate()
    try:
        with nullcontext() if source.factory else prints_captured():
            yield
    finally:
        random.setstate(callers_state)


def _no_answers(source: BotSource) -> Fault:
    from arena.source.lint.linter import no_answers_fault
    from arena.source.parsing import one_parser

    with one_parser(trusted=True):
        return no_answers_fault(source.main, Path(source.folder, source.main).read_bytes())


def _close(cleanup: ExitStack, owner_pid: int) -> None:
    if os.getpid() == owner_pid:  # A forked child must not remove its parent's files.
        cleanup.close()
