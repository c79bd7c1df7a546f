"""Scores a table's series from its stored games."""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from arena.ratings.adjusted import Z_95
from arena.records.games import GameResult, SeatResult


class Series(NamedTuple):
    """The result of one table's games. Its bots are numbered in their order of seeding."""

    stars: list[list[float]]
    """For each game, the stars that each bot won."""
    order: list[int]
    """The bots, best first."""
    close: list[bool]
    """For each place but the last, whether its lead over the next could be luck."""
    featured: int
    """The number of the game to replay."""


def series_of(games: Sequence[GameResult]) -> Series:
    """Rank by stars, then by victory points, then by seed."""
    by_bot = [sorted(game.seats, key=lambda seat: seat.bot) for game in games]
    stars = [[_stars(seat, seats) for seat in seats] for seats in by_bot]

    def merit(bot: int) -> tuple[float, int, int]:
        points = sum(seats[bot].score for seats in by_bot if not seats[bot].forfeit)
        return sum(won[bot] for won in stars), points, -bot

    order = sorted(range(len(by_bot[0])), key=merit, reverse=True)
    close = [
        _could_be_luck([won[ahead] - won[behind] for won in stars])
        for ahead, behind in pairwise(order)
    ]
    # The replay comes before the result. The closest game says least about who is stronger.
    return Series(stars, order, close, min(games, key=_dullness).number)


def _stars(seat: SeatResult, seats: Sequence[SeatResult]) -> float:
    """A star for each rival that finished behind, and half for a tie. A forfeit wins none."""
    if seat.forfeit:
        return 0
    rivals = [other.place for other in seats if other.bot != seat.bot]
    return sum(place > seat.place for place in rivals) + rivals.count(seat.place) / 2


def _could_be_luck(leads: Sequence[float]) -> bool:
    return fmean(leads) <= Z_95 * stdev(leads) / sqrt(len(leads))


def _dullness(game: GameResult) -> tuple[int, int]:
    """Low for a game with no forfeit, a narrow win and nobody far behind."""
    scores = sorted((seat.score for seat in game.seats), reverse=True)
    return sum(seat.forfeit for seat in game.seats), 3 * scores[0] - 2 * scores[1] - scores[-1]
