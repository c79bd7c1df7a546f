"""How each bot plays, summed from the games' tallies."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from operator import add
from typing import Any, NamedTuple

from arena.ratings.adjusted import adjusted_score, mean_and_margin
from arena.records.games import SeatResult
from arena.store.tallies import EXPLODED, Tally

# About how much each figure varies from game to game. See `mean_and_margin`.
_ROUND_VARIANCE = 9.0
_EXPLOSIONS_VARIANCE = 2.0
_CHIPS_VARIANCE = 1.0


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half the width of the mean's 95% range."""


class Profile:
    """The sums of one bot's seats, or those of several bots.

    The score and the time count every seat. All else counts only the seats that finished, since
    what is played after a forfeit is not the bot's play.
    """

    def __init__(self, rounds: int) -> None:
        self.games = 0
        """The games that the ranges rest on. Several seats in one game are one game."""
        self._seats = self.finished = 0
        self._score = self._score_squares = 0.0
        self._gains, self._gain_squares, self._spaces = ([0] * rounds for _ in range(3))
        self._explosions, self._stops, self._risks = ([0] * rounds for _ in range(3))
        self._explosion_squares = 0
        self._bought: Counter[tuple[int, str]] = Counter()
        self._chips: Counter[str] = Counter()
        self._chip_squares: Counter[str] = Counter()
        self._points: Counter[str] = Counter()
        self._rubies: Counter[str] = Counter()
        self._flasks = 0
        self._seconds = self._longest = 0.0

    def add_game(self, seats: Sequence[tuple[SeatResult, Tally]], has_luck: bool) -> None:
        self.games += 1
        for seat, tally in seats:
            score = adjusted_score(seat) if has_luck else seat.score
            self._seats += 1
            self._score += score
            self._score_squares += score * score
            self._seconds += seat.seconds
            self._longest = max(self._longest, seat.seconds)
            if not seat.forfeit:
                self._add_play(tally)

    def _add_play(self, tally: Tally) -> None:
        self.finished += 1
        before = 0
        for round, ending in enumerate(tally.endings):
            gain, before = tally.scores[round] - before, tally.scores[round]
            self._gains[round] += gain
            self._gain_squares[round] += gain * gain
            self._spaces[round] += tally.spaces[round]
            if ending >= 0:
                self._stops[round] += 1
                self._risks[round] += ending
            elif ending == EXPLODED:
                self._explosions[round] += 1
        self._explosion_squares += tally.endings.count(EXPLODED) ** 2
        self._bought.update(enumerate(tally.bought))
        codes = " ".join(tally.bought).split()
        for code in set(codes):
            times = codes.count(code)
            self._chips[code] += times
            self._chip_squares[code] += times * times
        for totals, more in ((self._points, tally.points), (self._rubies, tally.rubies_spent)):
            for source, amount in more.items():
                totals[source] += amount
        self._flasks += len(tally.flask_rounds)

    def __add__(self, other: "Profile") -> "Profile":
        both = copy(self)
        for name, theirs in vars(other).items():
            ours = getattr(self, name)
            # A list goes by round.
            summed = list(map(add, ours, theirs)) if isinstance(ours, list) else ours + theirs
            setattr(both, name, summed)
        both._longest = max(self._longest, other._longest)
        return both

    def score(self) -> Estimate:
        """The adjusted points of a game, or the plain points in a run without luck."""
        return self._estimate(self._score, self._score_squares, self._seats)

    def round_points(self, round: int) -> Estimate:
        """The points gained in a round, which is counted from 0."""
        sums = self._gains[round], self._gain_squares[round]
        return self._estimate(*sums, self.finished, _ROUND_VARIANCE)

    def explosion_rate(self) -> Estimate:
        """The share of rounds in which the pot explodes."""
        sums = sum(self._explosions), self._explosion_squares
        mean, margin = self._estimate(*sums, self.finished, _EXPLOSIONS_VARIANCE)
        return Estimate(mean / len(self._explosions), margin / len(self._explosions))

    def chips(self, code: str) -> Estimate:
        """How many of these chips are bought in a game."""
        sums = self._chips[code], self._chip_squares[code]
        return self._estimate(*sums, self.finished, _CHIPS_VARIANCE)

    @property
    def chip_codes(self) -> set[str]:
        """The chips that were ever bought."""
        return set(self._chips)

    def _estimate(self, total: float, squares: float, seats: int, *variance: float) -> Estimate:
        # The seats of one game share its cards, so together they weigh only as much as one.
        seats = max(seats, 1)
        games = min(self.games, seats)
        weight = games / seats
        _, margin = mean_and_margin(total * weight, squares * weight, games, *variance)
        return Estimate(total / seats, margin)

    def _mean(self, total: float) -> float:
        return round(total / max(self.finished, 1), 4)

    def purchases(self) -> dict[str, list[float]]:
        """For each chip, the share of games in which it is bought in each round."""
        bought = {code: [0] * len(self._gains) for code in sorted(self._chips)}
        for (in_round, basket), times in self._bought.items():
            for code in basket.split():
                bought[code][in_round] += times
        return {code: list(map(self._mean, times)) for code, times in bought.items()}

    def means(self) -> dict[str, Any]:
        """The means for one game. Lists go by round."""

        def means_of(totals: Counter[str]) -> dict[str, float]:
            return {name: self._mean(total) for name, total in sorted(totals.items())}

        return {
            "has_finished": self.finished > 0,
            "points": list(map(self._mean, self._gains)),
            "spaces": list(map(self._mean, self._spaces)),
            "explosions": list(map(self._mean, self._explosions)),
            "risks": [
                round(risk / stops / 100, 3) if stops else None
                for risk, stops in zip(self._risks, self._stops, strict=True)
            ],
            "chips": means_of(self._chips),
            "sources": means_of(self._points),
            "rubies": means_of(self._rubies),
            "flasks": self._mean(self._flasks),
            "seconds": round(self._seconds / max(self._seats, 1), 6),
            "longest": round(self._longest, 4),
        }
