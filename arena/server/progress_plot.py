"""Where the marks go in the plot of a member's versions."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from arena.classroom.records import Version

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 400, 12, 150
_MOST_VERSIONS, _MOST_LABELS = 100, 12


class Mark(NamedTuple):
    version: int
    points: float
    x: float
    y: float
    y_low: float
    y_high: float
    has_label: bool


class Plot(NamedTuple):
    marks: list[Mark]
    levels: list[tuple[int, float]]
    """Round numbers of points, each with its height."""


def progress_plot(versions: Sequence[Version]) -> Plot | None:
    tried = [(version.version, version.trial) for version in versions if version.trial]
    tried = tried[-_MOST_VERSIONS:]
    if not tried:
        return None
    least = min(trial.adjusted_score_low for _, trial in tried)
    most = max(trial.adjusted_score_high for _, trial in tried)
    step = 5 * max(1, ceil((most - least) / 20))
    low, high = step * floor(least / step), step * (floor(most / step) + 1)

    def y(points: float) -> float:
        return round(_BOTTOM - (points - low) / (high - low) * (_BOTTOM - _TOP), 1)

    marks = [
        Mark(
            version,
            trial.adjusted_score,
            round(_LEFT + (index + 0.5) / len(tried) * (_RIGHT - _LEFT), 1),
            y(trial.adjusted_score),
            y(trial.adjusted_score_low),
            y(trial.adjusted_score_high),
            has_label=index % ceil(len(tried) / _MOST_LABELS) == 0,
        )
        for index, (version, trial) in enumerate(tried)
    ]
    return Plot(marks, [(points, y(points)) for points in range(low, high + 1, step)])
