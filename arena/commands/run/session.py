"""Plays the remaining games of a run, and keeps the user informed."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import monotonic

from arena.commands.run.forecast import Pace, forecast, seconds_left
from arena.ratings.scoreboard import Scoreboard
from arena.records.games import PlayedGame
from arena.seats.slow_loading import SlowLoading, slow_loading_note
from arena.store import layout
from arena.text.printable import one_line
from arena.tournament.batch import Plan
from arena.tournament.executors import Workers
from arena.tournament.guards import tell_guards
from arena.tournament.listener import Listener
from arena.tournament.run_log import run_log
from arena.tournament.runner import Runner
from arena.tournament.schedule import Schedule, schedule_of

_FORECAST_AFTER, _FORECAST_BY = 4, 20
"""The earliest and latest seconds for the forecast. In between, it waits for every bot to play."""
_WORTH_A_FORECAST = 60
"""No forecast is shown unless more seconds than this are left."""


@dataclass
class Session:
    """The games that one command plays of a run."""

    plan: Plan
    board: Scoreboard
    total: int
    """The number of the last game to play."""
    workers: Workers
    listener: Listener
    folder: Path | None = None
    deadline: float | None = None
    """A `monotonic` time. Play ends with the last whole pass before it, but never with none."""
    until: Callable[[PlayedGame], bool] | None = None
    """A function that is called with each game in order, and returns whether that is the last."""

    def games(self) -> Generator[list[PlayedGame], None, None]:
        """Play the games, and yield them in order once they are rated. Close it to stop early."""
        board, listener = self.board, self.listener
        schedule = schedule_of(board.entries, self.plan.settings, board.methods)
        tell_guards(self.plan.settings, listener)
        with (
            run_log(self.folder and self.folder / layout.RUN_LOG) as log,
            closing(self.workers.open(self.plan, log, listener)) as executor,
            listener.playing(board.games, self.total),
        ):
            log.info("playing games %d to %d", board.games + 1, self.total)
            # None means that no forecast is due. With `until`, the number of games is not known.
            self._started = None if self.until else monotonic()
            self._executor = executor
            self._overheads: deque[float] = deque(maxlen=200)
            self._announced = board.withdrawals.withdrawn
            self._loading, self._named_as_slow = SlowLoading(), set[int]()
            fixtures = schedule.between(board.games, self.total)
            runner = Runner(fixtures, board.games, executor, board.withdrawals, board.retries)
            for games in self._until_deadline(runner.games(), schedule):
                is_over = False
                for count, game in enumerate(games, start=1):
                    board.add(game.result)
                    self._overheads.append(game.overhead)
                    if is_over := bool(self.until and self.until(game)):
                        del games[count:]
                        break
                if games:
                    yield games
                    self._announce_faults(games)
                    self._announce_withdrawals()
                    self._forecast()
                if is_over:
                    return

    def _until_deadline(
        self, chunks: Iterator[list[PlayedGame]], schedule: Schedule
    ) -> Iterator[list[PlayedGame]]:
        """Yield the games. With a deadline, they are held back until their pass is whole."""
        held: list[PlayedGame] = []
        for games in chunks:
            self.listener.advanced(len(games))
            self._announce_slow_loading(games)
            if self.deadline is None:
                yield games
                continue
            held += games
            whole = max(0, schedule.last_pass_end(self.board.games + len(held)) - self.board.games)
            yield held[:whole]
            del held[:whole]
            done = self.board.games
            ends_a_pass = done == schedule.last_pass_end(done)
            if 0 < done < self.total and ends_a_pass and monotonic() > self.deadline:
                self.listener.note(f"Time is up, after {done:,} of {self.total:,} games.")
                return

    def _announce_faults(self, games: list[PlayedGame]) -> None:
        for game in games:
            for bot, fault in game.first_faults:
                self.listener.fault(self.board.entries[bot].name, game.number, fault)
            for bot, outcome in zip(game.bots, game.outcomes, strict=True):
                if outcome.saved_from:
                    self.listener.note(
                        f"{self.board.entries[bot].name}: game {game.number} needed a retry, "
                        f"after: {one_line(str(outcome.retried))}"
                    )

    def _announce_slow_loading(self, games: list[PlayedGame]) -> None:
        for game in games:
            for bot, outcome in zip(game.bots, game.outcomes, strict=True):
                self._loading.add(bot, outcome.loading)
        for bot, seconds in self._loading.slow_bots().items():
            if bot not in self._named_as_slow:
                self._named_as_slow.add(bot)
                self.listener.note(f"{self.board.entries[bot].name}: {slow_loading_note(seconds)}.")

    def _announce_withdrawals(self) -> None:
        for bot in sorted(self.board.withdrawals.withdrawn - self._announced):
            self._announced.add(bot)
            entry = self.board.entries[bot]
            self.listener.note(
                f"{entry.name} is withdrawn: it forfeits game after game. Its seat stays empty."
            )
            if entry.is_opponent:
                self.listener.warn(
                    "Entries no longer meet the same opponents: do not grade by this."
                )

    @property
    def pace(self) -> Pace:
        """The workers, and the overhead of a game: a median, so that start-up does not count."""
        return Pace(self._executor.parallelism, median(self._overheads), self._loading.slow_bots())

    def _forecast(self) -> None:
        if self._started is None:
            return
        everyone_played = all(score.games for score in self.board.scores)
        if monotonic() - self._started > (_FORECAST_AFTER if everyone_played else _FORECAST_BY):
            self._started = None
            left = self.total - self.board.games
            if seconds_left(self.board, left, self.pace) > _WORTH_A_FORECAST:
                sooner = " --minutes may stop them sooner." if self.deadline else ""
                self.listener.note(forecast(self.board, left, self.pace) + sooner)
