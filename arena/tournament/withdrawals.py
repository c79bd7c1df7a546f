"""A hopeless bot is withdrawn, so that it stops costing its time limit.

docs/statistics.md gives the chance that this befalls a bot that mostly finishes its games.
"""

from collections.abc import Collection, Iterable
from typing import Any

from arena.records.faults import BotFault, Fault
from arena.records.games import GameResult, PlayedGame
from arena.seats.seat import Seat
from arena.tournament.methods import TODAYS_METHODS, Withdrawal
from engine import Decision, View

FORFEITS_IN_A_ROW = 3
"""Under `Withdrawal.STREAK`, this many forfeits in a row withdraw a bot."""

FORFEITS_TO_WITHDRAW = 6
FORGIVEN_FOR_A_FINISHED_GAME = 3


class Withdrawals:
    """Tracks which bots are withdrawn. Games must be added in the order of their numbers."""

    def __init__(
        self, withdrawn: Iterable[int] = (), rule: Withdrawal = TODAYS_METHODS.withdrawal
    ) -> None:
        self._rule = rule
        self._last_games = dict.fromkeys(withdrawn, 0)
        self._strikes: dict[int, int] = {}
        """The forfeits that count against each bot. A good record takes it below zero."""

    @property
    def withdrawn(self) -> set[int]:
        return set(self._last_games)

    def missed(self, bot: int, game: int) -> bool:
        """Whether the bot was withdrawn before this game."""
        return self._last_games.get(bot, game) < game

    def add(self, game: GameResult) -> None:
        by_streak = self._rule is Withdrawal.STREAK
        forfeits = {seat.bot for seat in game.seats if seat.forfeit}
        for bot in sorted({seat.bot for seat in game.seats} - self.withdrawn):
            strikes = self._strikes.get(bot, 0)
            if bot in forfeits:
                strikes += 1
            else:
                strikes = 0 if by_streak else strikes - FORGIVEN_FOR_A_FINISHED_GAME
            self._strikes[bot] = strikes
            if strikes == (FORFEITS_IN_A_ROW if by_streak else FORFEITS_TO_WITHDRAW):
                self._last_games[bot] = game.number

    def saved(self) -> dict[str, Any]:
        return {
            "last_games": [list(pair) for pair in sorted(self._last_games.items())],
            "strikes": [list(pair) for pair in sorted(self._strikes.items())],
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self._last_games, self._strikes = dict(saved["last_games"]), dict(saved["strikes"])

    def seated_a_withdrawn_bot(self, game: PlayedGame) -> bool:
        """Whether a bot that is withdrawn by now still played in this game."""
        return bool(self.withdrawn.intersection(game.bots) - _absent(game))

    def agree_with(self, game: PlayedGame) -> bool:
        """Whether the game's empty seats are exactly those of the bots that are withdrawn."""
        return self.withdrawn.intersection(game.bots) == _absent(game)


def _absent(game: PlayedGame) -> set[int]:
    return {
        bot
        for bot, outcome in zip(game.bots, game.outcomes, strict=True)
        if outcome.forfeit and outcome.incidents[0].fault.cause == "withdrawn"
    }


class EmptySeat(Seat):
    """The seat of a withdrawn bot, which forfeits at once."""

    _FAULT = Fault("withdrawn", "Withdrawn for its forfeits.")

    def start_game(self, view: View) -> Collection[str]:
        raise BotFault(self._FAULT)

    def answer(self, view: View, decision: Decision) -> int:
        raise BotFault(self._FAULT)
