"""Makes any bot a player: a function of a view and a decision."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from arena.errors import ArenaError
from arena.host.bot import IMPORT_SEED, BotSource
from arena.players.built_in import is_built_in, module_maker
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

    `bot` is a built-in bot's name, a path, a class or a factory. What it does not answer is left
    to `house`. It starts afresh with each new game, and a fault raises `ArenaError`.
    """
    if isinstance(bot, str) and is_built_in(bot):
        return _Player(bot, partial(SeatedBot, BotSource(factory=module_maker(bot), is_ours=True)))
    if callable(bot):
        name = getattr(getattr(bot, "func", bot), "__name__", "The bot")
        return _Player(name, partial(SeatedBot, BotSource(factory=bot)))
    # Imported late, because a sandboxed bot has neither the time nor a use for these.
    from arena.players.from_files import FileBot
    from arena.tournament.field import one_entry

    entry = one_entry(bot)
    return _Player(entry.name, partial(FileBot, entry))


class _Player:
    """Keeps a copy of the bot for each seat that it is asked about, as a tournament would."""

    def __init__(self, name: str, new_copy: Callable[[], SeatedBot | FileBot]) -> None:
        self._name, self._new_copy = name, new_copy
        self._seats: dict[int, tuple[SeatContext | None, SeatedBot | FileBot]] = {}
        try:
            self._unseated = [new_copy()]
            self._unseated[0].begin(IMPORT_SEED)
        except BotFault as error:
            raise ArenaError(f"{name} cannot be loaded. {error.fault}") from error.__context__

    def __call__(self, view: View, decision: Decision) -> object:
        _, seat, context = unpack_view(view)
        last_context, bot = self._seats.get(seat, (None, None))
        try:
            if bot is None or context is not last_context:  # A context lasts for one game.
                bot = bot or (self._unseated.pop() if self._unseated else self._new_copy())
                bot.begin(context.seed)
                self._seats[seat] = context, bot
            if decision.kind not in bot.kinds:
                return _house()(view, decision)
            return decision.choices[bot.answer(view, decision)]
        except BotFault as error:
            raise ArenaError(f"{self._name} failed. {error.fault}") from error.__context__

    def __repr__(self) -> str:
        return f"<player {self._name}>"


@cache
def _house() -> Chooser:
    """Loaded when first needed, since a contest may forbid even this one."""
    choose: Chooser = module_maker("house")().choose
    return choose
