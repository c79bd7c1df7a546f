"""How far a rank can be trusted. docs/statistics.md explains and checks the method."""

from collections.abc import Sequence
from math import hypot, inf

from arena.ratings.scoreboard import Score

Z_95 = 1.96


def separation(better: Score, worse: Score) -> float:
    """The gap between two skills, in standard errors."""
    return (better.mu - worse.mu) / hypot(better.sigma, worse.sigma)


def rank_ranges(ranked: Sequence[Score]) -> list[tuple[int, int]]:
    """Each bot's possible ranks: below all who are clearly better, above all clearly worse."""
    ranges = []
    for rank, score in enumerate(ranked, start=1):
        gaps = [separation(score, other) for other in ranked]
        best = 1 + sum(gap < -Z_95 for gap in gaps)
        worst = len(ranked) - sum(gap > Z_95 for gap in gaps)
        ranges.append((min(best, rank), max(worst, rank)))
    return ranges


def games_to_settle(ranked: Sequence[Score]) -> float:
    """Games for each bot that would settle first place, if the gap at the top stayed as it is."""
    gap = min(separation(ranked[0], other) for other in ranked[1:])
    return ranked[0].games * (Z_95 / gap) ** 2 if gap > 0 else inf


def win_rate_range(score: Score) -> tuple[float, float]:
    """Wilson's 95% interval."""
    if not score.games:
        return 0.0, 1.0
    rate, weight = score.wins / score.games, Z_95**2 / score.games
    middle = (rate + weight / 2) / (1 + weight)
    half = (weight * rate * (1 - rate) + weight**2 / 4) ** 0.5 / (1 + weight)
    return max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half))
