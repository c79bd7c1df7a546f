"""Makes any bot a player: a function of a view and a decision."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from arena.commands.turns import in_turn
from arena.errors import ArenaError
from arena.host.bot import IMPORT_SEED, BotSource
from arena.players.built_in import copy_maker, house, is_built_in
from arena.players.seated import SeatedBot
from arena.records.faults import BotFault
from engine import Decision, View
from engine.game import Chooser
from engine.view import SeatContext, unpack_view

if TYPE_CHECKING:
    from arena.entries.gather import BotSpec
    from arena.players.from_files import FileBot


def load(bot: BotSpec) -> Chooser:
    """Return a fresh player in this process, to be called as `player(view, decision)`.

    `bot` is a built-in bot's name, a path, a class or a function. What it does not answer is left
    to `house`. It starts afresh with each new game, and a fault raises `ArenaError`.
    """
    if isinstance(bot, str) and is_built_in(bot):
        return _Player(bot, copy_maker(bot), turn=nullcontext)
    # Imported late, because a sandboxed bot pays for each import with its time.
    if callable(bot):
        from arena.entries.functions import entry_from_callable

        entry = entry_from_callable(bot)
        return _Player(entry.name, partial(SeatedBot, BotSource(factory=entry.factory)))
    from arena.players.from_files import FileBot
    from arena.tournament.field import one_entry

    with in_turn():  # Another thread's bot may have changed the working folder.
        entry = one_entry(bot)
    return _Player(entry.name, partial(FileBot, entry))


class _Player:
    """Keeps a copy of the bot for each seat that it is asked about, as a tournament would."""

    def __init__(
        self,
        name: str,
        new_copy: Callable[[], SeatedBot | FileBot],
        turn: Callable[[], AbstractContextManager[None]] = in_turn,
    ) -> None:
        self.__name__, self._new_copy, self._turn = name, new_copy, turn
        self._seats: dict[int, tuple[SeatContext, SeatedBot | FileBot]] = {}
        try:
            with turn():
                self._unseated = [new_copy()]
                self._unseated[0].begin(IMPORT_SEED)
        except BotFault as error:
            raise ArenaError(f"{name} cannot be loaded. {error.fault}") from error.__context__

    def __call__(self, view: View, decision: Decision) -> object:
        try:
            with self._turn():
                bot = self._copy_for(view)
                if decision.kind in bot.kinds:
                    return decision.choices[bot.answer(view, decision)]
        except BotFault as error:
            raise ArenaError(f"{self.__name__} failed. {error.fault}") from error.__context__
        return house()(view, decision)

    def _copy_for(self, view: View) -> SeatedBot | FileBot:
        """The copy at the view's seat, started afresh if the view is of another game."""
        _, seat, context = unpack_view(view)
        last_context, bot = self._seats.get(seat, (None, None))
        if bot is None or context is not last_context:  # A context lasts for one game.
            bot = bot or (self._unseated.pop() if self._unseated else self._new_copy())
            bot.begin(context.seed)
            self._seats[seat] = context, bot
        return bot

    def __repr__(self) -> str:
        return f"<player {self.__name__}>"
