"""A bot that forfeits game after game is withdrawn, so that it stops costing its time limit."""

from collections.abc import Collection, Iterable

from arena.records.faults import BotFault, Fault
from arena.records.games import GameResult, PlayedGame
from arena.seats.seat import Seat
from engine import Decision, View

FORFEITS_IN_A_ROW = 3


class Withdrawals:
    """Who is withdrawn so far. It takes games in the order of their numbers."""

    def __init__(self, withdrawn: Iterable[int] = ()) -> None:
        self.withdrawn = set(withdrawn)
        self._streaks: dict[int, int] = {}

    def add(self, game: GameResult) -> None:
        forfeits = {seat.bot for seat in game.seats if seat.forfeit}
        for bot in sorted({seat.bot for seat in game.seats} - self.withdrawn):
            self._streaks[bot] = self._streaks.get(bot, 0) + 1 if bot in forfeits else 0
            if self._streaks[bot] == FORFEITS_IN_A_ROW:
                self.withdrawn.add(bot)

    def still_seats(self, game: PlayedGame) -> bool:
        """Was a bot asked in this game that is withdrawn by now?"""
        return not self.withdrawn.intersection(game.bots) <= _absent(game)

    def agree_with(self, game: PlayedGame) -> bool:
        return self.withdrawn.intersection(game.bots) == _absent(game)


def _absent(game: PlayedGame) -> set[int]:
    return {
        bot
        for bot, outcome in zip(game.bots, game.outcomes, strict=True)
        if outcome.forfeit and outcome.incidents[0].fault.cause == "withdrawn"
    }


class EmptySeat(Seat):
    """Where a withdrawn bot would sit."""

    _FAULT = Fault("withdrawn", f"Withdrawn after {FORFEITS_IN_A_ROW} forfeits in a row.")

    def start_game(self, view: View) -> Collection[str]:
        raise BotFault(self._FAULT)

    def answer(self, view: View, decision: Decision) -> int:
        raise BotFault(self._FAULT)
