"""One pass over a run's games, for the report. Its memory follows the bots, not the games."""

from collections.abc import Sequence
from itertools import permutations

from arena.ratings.scoreboard import Scoreboard
from arena.records.games import GameResult
from arena.report.profiles import Profile
from arena.store.reader import StoredRun

CLOSE_GAMES = 3
_LEADERS = 3


class RunSummary:
    """Profiles, head-to-head counts and notable games. Lists go by the bots' numbers."""

    def __init__(self, run: StoredRun, ranked: Sequence[int]) -> None:
        bots = range(len(run.entries))
        self.profiles = [Profile(run.reference["rounds"]) for _ in bots]
        self.met = [[0] * len(bots) for _ in bots]
        self.ahead = [[0] * len(bots) for _ in bots]
        """How often the first bot finished above the second."""
        self.tied = [[0] * len(bots) for _ in bots]
        self.best: dict[int, tuple[int, int]] = {}
        self.worst: dict[int, tuple[int, int]] = {}
        """A score and its game. A forfeit shows nothing of a bot's play, and is neither."""
        self._ranks = [ranked.index(bot) if bot in ranked else 0 for bot in bots]
        self._closest: list[tuple[bool, int, int, int]] = []
        board = Scoreboard.of(run)
        for game in run.results():
            seats = []
            for seat, tally in zip(game.seats, run.tallies(game.number), strict=True):
                if board.counts(seat, game):
                    seats.append(seat)
                    self.profiles[seat.bot].add(tally, seat.seconds)
            self._compare(game._replace(seats=tuple(seats)))

    def _compare(self, game: GameResult) -> None:
        for one, other in permutations(game.seats, 2):
            self.met[one.bot][other.bot] += 1
            self.ahead[one.bot][other.bot] += one.place < other.place
            self.tied[one.bot][other.bot] += one.place == other.place
        for seat in game.seats:
            if not seat.forfeit:
                played = (seat.score, game.number)
                self.best[seat.bot] = max(self.best.get(seat.bot, played), played)
                self.worst[seat.bot] = min(self.worst.get(seat.bot, played), played)
        finishers = sorted((one for one in game.seats if not one.forfeit), key=lambda s: s.place)
        if len(finishers) > 1:
            first, second, *_ = finishers
            ranks = self._ranks[first.bot], self._ranks[second.bot]
            dullness = (max(ranks) >= _LEADERS, first.score - second.score, sum(ranks), game.number)
            self._closest = sorted([*self._closest, dullness])[:CLOSE_GAMES]

    @property
    def close_games(self) -> list[int]:
        """The games that the leaders decided among themselves by the fewest points."""
        return [number for *_, number in self._closest]
