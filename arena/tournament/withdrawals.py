"""A bot that forfeits game after game is withdrawn, so that it stops costing its time limit."""

from collections.abc import Collection, Iterable

from arena.host.faults import BotFault, Fault
from arena.store.records import GameResult, PlayedGame
from engine import Decision, View

FORFEITS_IN_A_ROW = 3


class Withdrawals:
    """Feed it games in the order of their numbers."""

    def __init__(self, withdrawn: Iterable[int] = ()) -> None:
        self.withdrawn = set(withdrawn)
        self._streaks: dict[int, int] = {}

    def add(self, game: GameResult) -> list[int]:
        """Returns the bots that this game withdraws."""
        forfeits = {seat.bot for seat in game.seats if seat.forfeit}
        newly = []
        for bot in sorted({seat.bot for seat in game.seats} - self.withdrawn):
            self._streaks[bot] = self._streaks.get(bot, 0) + 1 if bot in forfeits else 0
            if self._streaks[bot] == FORFEITS_IN_A_ROW:
                newly.append(bot)
        self.withdrawn.update(newly)
        return newly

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


class EmptySeat:
    """Where a withdrawn bot would sit."""

    _FAULT = Fault("withdrawn", f"Withdrawn after {FORFEITS_IN_A_ROW} forfeits in a row.")

    def sit_down(self, view: View) -> Collection[str]:
        raise BotFault(self._FAULT)

    def answer(self, view: View, decision: Decision) -> int:
        raise BotFault(self._FAULT)

    def printed(self) -> str:
        return ""

    def stand_up(self) -> float:
        return 0.0
