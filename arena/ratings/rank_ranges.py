"""How far a rank can be trusted. docs/statistics.md explains and checks the method."""

from bisect import bisect_left
from collections.abc import Sequence
from math import hypot, inf, isqrt, sqrt

from arena.ratings.adjusted import Z_95, mean_and_margin
from arena.ratings.scoreboard import Score

_EXTRA_WIDENING = 1.1
"""Errors are widened by this, because a rank's range rests on a comparison with every other bot,
and each of those can be wrong."""


def lead_as_skill(score: Score, rivals: int) -> Score:
    """A bot's mean adjusted lead as `mu`, and its error as `sigma`.

    `rivals` counts the other ranked bots that it meets. Their leads fall when its own rises, so
    the gap between two of them is less sure than that between bots that never meet.
    """
    mean, margin = mean_and_margin(score.lead, score.lead_squares, score.games)
    widening = _EXTRA_WIDENING * (sqrt(1 + 1 / rivals) if rivals else 1)
    return Score(mean, margin / Z_95 * widening if score.games else inf, score.games)


def separation(better: Score, worse: Score) -> float:
    """The gap between two skills, in standard errors."""
    return (better.mu - worse.mu) / hypot(better.sigma, worse.sigma)


def rank_ranges(ranked: Sequence[Score]) -> list[tuple[int, int]]:
    """Each bot's possible ranks: below all who are clearly better, above all clearly worse."""
    better = _clearly_below([Score(-score.mu, score.sigma) for score in ranked])
    counts = enumerate(zip(better, _clearly_below(ranked), strict=True), start=1)
    return [
        (min(1 + above, rank), max(len(ranked) - below, rank)) for rank, (above, below) in counts
    ]


def _clearly_below(scores: Sequence[Score]) -> list[int]:
    """For each skill, count those that it is clearly above, without trying every pair.

    In a band of skills with about the same error, `mu` alone decides for all but a few.
    """
    counts = [0] * len(scores)
    by_error, size = sorted(scores, key=lambda score: score.sigma), isqrt(len(scores)) + 1
    for start in range(0, len(scores), size):
        band = by_error[start : start + size]
        least, most = band[0].sigma, band[-1].sigma
        band.sort(key=lambda score: score.mu)
        means = [score.mu for score in band]
        for place, score in enumerate(scores):
            surely = bisect_left(means, score.mu - Z_95 * hypot(score.sigma, most))
            perhaps = bisect_left(means, score.mu - Z_95 * hypot(score.sigma, least))
            counts[place] += surely
            for other in band[surely:perhaps]:
                counts[place] += separation(score, other) > Z_95
    return counts


def shared_ranges(ranks: Sequence[int], ranges: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Give the bots that share a rank one range, which covers all of theirs.

    >>> shared_ranges([1, 2, 2, 4], [(1, 2), (1, 3), (3, 4), (3, 4)])
    [(1, 2), (1, 4), (1, 4), (3, 4)]
    """
    ends: dict[int, list[int]] = {}
    for rank, span in zip(ranks, ranges, strict=True):
        ends.setdefault(rank, []).extend(span)
    return [(min(ends[rank]), max(ends[rank])) for rank in ranks]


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
