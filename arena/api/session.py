"""One sitting of a run: plays its games from where they stand, and keeps the user informed."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from arena.analysis.scoreboard import Scoreboard
from arena.api.forecast import LONG, forecast, seconds_left
from arena.api.guards import guards_line
from arena.api.listener import Listener
from arena.api.workforce import open_executor
from arena.entries.entry import Entry
from arena.store import layout
from arena.store.records import PlayedGame
from arena.tournament.batch import Plan
from arena.tournament.run_log import run_log
from arena.tournament.runner import Runner
from arena.tournament.schedule import Schedule, make_schedule
from arena.tournament.settings import Settings
from arena.tournament.withdrawals import FORFEITS_IN_A_ROW, Withdrawals

_FORECAST_AFTER, _FORECAST_BY = 4, 20
"""Seconds. In between, it waits until every bot has played."""


def schedule_of(entries: Sequence[Entry], settings: Settings) -> Schedule:
    opponents = sum(entry.is_opponent for entry in entries)
    seats = settings.rules.players
    return make_schedule(len(entries) - opponents, opponents, seats, settings.games)


@dataclass
class Session:
    plan: Plan
    board: Scoreboard
    total: int
    """The number of the last game to play."""
    jobs: int
    listener: Listener
    folder: Path | None = None
    withdrawals: Withdrawals = field(default_factory=Withdrawals)

    def games(self) -> Iterator[list[PlayedGame]]:
        """In order, and already on the scoreboard. Close it to stop early."""
        board, listener = self.board, self.listener
        fixtures = schedule_of(board.entries, self.plan.settings).between(board.games, self.total)
        listener.note(guards_line(self.plan.settings))
        with (
            run_log(self.folder and self.folder / layout.RUN_LOG) as log,
            closing(open_executor(self.plan, self.jobs, log, listener)) as executor,
        ):
            log.info("playing games %d to %d", board.games + 1, self.total)
            listener.started(self.folder, board.games, self.total)
            self._started: float | None = monotonic()
            self._announced = set(self.withdrawals.withdrawn)
            try:
                for games in Runner(fixtures, board.games, executor, self.withdrawals).games():
                    for game in games:
                        board.add(game.result)
                    if games:
                        yield games
                        listener.advanced(len(games))
                        self._announce_withdrawals()
                        self._forecast(executor.workers)
            finally:
                listener.ended()

    def _announce_withdrawals(self) -> None:
        for bot in sorted(self.withdrawals.withdrawn - self._announced):
            self._announced.add(bot)
            self.listener.note(
                f"{self.board.entries[bot].name} is withdrawn after {FORFEITS_IN_A_ROW} forfeits "
                "in a row. It forfeits the rest of its games."
            )

    def _forecast(self, workers: int) -> None:
        if self._started is None:
            return
        everyone_played = all(score.games for score in self.board.scores)
        if monotonic() - self._started > (_FORECAST_AFTER if everyone_played else _FORECAST_BY):
            self._started = None
            left = self.total - self.board.games
            if seconds_left(self.board, left, workers) > LONG:
                self.listener.note(forecast(self.board, left, workers))
