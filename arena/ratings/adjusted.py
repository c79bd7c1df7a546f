"""Means of points with the luck taken out, and their errors."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from arena.records.games import Outcome, SeatResult

Z_95 = 1.96

_USUAL_VARIANCE = 16.0
"""The usual variance of an adjusted score. Every sample gets one game's worth of it added, so
that a few games that happen to agree prove little."""


def adjusted_score(seat: SeatResult | Outcome) -> float:
    return 0.0 if seat.forfeit else seat.score - sum(seat.luck)


def adjusted_leads(seats: Sequence[SeatResult]) -> list[float]:
    """Each seat's adjusted score less the mean of the others. Those that forfeited do not count."""
    scores = list(map(adjusted_score, seats))
    finished = [number for number, seat in enumerate(seats) if not seat.forfeit]
    return [
        score - fmean([scores[other] for other in finished if other != number] or [score])
        for number, score in enumerate(scores)
    ]


def mean_and_margin(
    total: float, squares: float, games: int, usual_variance: float = _USUAL_VARIANCE
) -> tuple[float, float]:
    """The mean of some figures, and half the width of its 95% range.

    Figures that are not adjusted scores need a `usual_variance` of their own.
    """
    games = max(games, 1)
    mean = total / games
    variance = (max(0.0, squares - games * mean**2) + usual_variance) / games
    student_t = Z_95 + 2.4 / games + 3 / games**2
    return mean, student_t * sqrt(variance / games)
