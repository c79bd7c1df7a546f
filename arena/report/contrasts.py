"""What stands out on a bot's page: how it differs from a baseline, beyond the noise of the games.

Each comparison carries the two figures that it rests on, and the page shows them beside it.
"""

from collections.abc import Iterator, Mapping
from math import hypot
from statistics import NormalDist
from typing import Any, NamedTuple, TypeVar

from arena.ratings.adjusted import Z_95
from arena.ratings.standings import Standing
from arena.report.profiles import Estimate, Profile
from arena.text.english import counted
from engine.reference import Reference

# After very many games even a tiny gap is clear. One below these is not worth a sentence.
_LEAST_SCORE_GAP = 0.1
_LEAST_ROUND_GAP = 0.3
_LEAST_EXPLOSION_GAP = 0.05
_LEAST_CHIP_GAP = 0.3

_KINDS_OF_GAP = 4
"""Points, rounds, explosions and chips, which share the 5% risk of naming a gap that is chance."""

Key = TypeVar("Key")


class Baseline(NamedTuple):
    """Who a bot is compared with."""

    name: str
    """What the sentences call it. A bot's name must have passed through the page's `Audience`."""
    profile: Profile
    pairs: int
    """How many pairs of a bot and a baseline the run's pages could have compared."""


class Gap(NamedTuple):
    own: Estimate
    other: Estimate

    @property
    def size(self) -> float:
        return abs(self.own.mean - self.other.mean)

    @property
    def direction(self) -> str:
        return "more" if self.own.mean > self.other.mean else "fewer"

    def is_clear(self, least: float, among: int) -> bool:
        """Whether the gap exceeds `least`, both margins together, and what chance could make.

        Of many gaps, some are wide by chance. So the gap's own margin is widened to fit the number
        of gaps of its kind that it is `among` (Bonferroni's correction).
        """
        margins = self.own.margin, self.other.margin
        widening = NormalDist().inv_cdf(1 - 0.025 / (_KINDS_OF_GAP * among)) / Z_95
        return self.size > max(least, sum(margins), widening * hypot(*margins))


class Comparison(NamedTuple):
    says: str
    label: str
    """The heading of its figures."""
    gap: Gap
    style: str = ".1f"

    def figures(self) -> dict[str, Any]:
        own, other = ([format(number, self.style) for number in side] for side in self.gap)
        return {"label": self.label, "own": own, "other": other}


def what_stands_out(
    row: Standing, own: Profile, baseline: Baseline, reference: Reference
) -> dict[str, Any]:
    """The sentences of a bot's page, and the figures behind them, each a mean and its margin."""
    comparisons = list(_comparisons(row, own, baseline, reference))
    return {
        "sentences": [*_faults(row), *(comparison.says for comparison in comparisons)],
        "figures": [comparison.figures() for comparison in comparisons],
    }


def _faults(row: Standing) -> Iterator[str]:
    if row.forfeits:
        zero = "" if row.adjusted_score is None else ", and as 0 adjusted points"
        yield f"It forfeited {counted(row.forfeits, 'game')}. A forfeit counts as last place{zero}."
    elif row.faults:
        faults = counted(row.faults, "fault")
        passive = "the passive choice, such as to stop or to buy nothing"
        yield f"It had {faults}. Each time, the arena played {passive}."


def _comparisons(
    row: Standing, own: Profile, baseline: Baseline, reference: Reference
) -> Iterator[Comparison]:
    if not (own.finished and baseline.profile.finished):
        return
    gap = Gap(own.score(), baseline.profile.score())
    points = "points" if row.adjusted_score is None else "adjusted points"
    than = f"than {baseline.name}: {gap.own.mean:.1f} a game, against {gap.other.mean:.1f}."
    if gap.is_clear(_LEAST_SCORE_GAP, baseline.pairs):
        yield Comparison(f"It scores {gap.direction} {points} {than}", points, gap)
        yield from _round(own, baseline, gap.direction, reference["rounds"])
    else:
        yield Comparison(f"It is not clear if it scores more or fewer {points} {than}", points, gap)
    yield from _explosions(own, baseline)
    yield from _purchase(own, baseline, reference["colors"])


def _round(own: Profile, baseline: Baseline, direction: str, rounds: int) -> Iterator[Comparison]:
    """A round that helps to explain the gap in points, and so leans the same way."""
    other = baseline.profile
    gaps = {n + 1: Gap(own.round_points(n), other.round_points(n)) for n in range(rounds)}
    for number, gap in _clear_gaps(gaps, _LEAST_ROUND_GAP, baseline):
        if gap.direction == direction:
            says = (
                f"In round {number} it gains {direction} points than {baseline.name}: "
                f"{gap.own.mean:.1f}, against {gap.other.mean:.1f}."
            )
            yield Comparison(says, f"points in round {number}", gap)
            return


def _explosions(own: Profile, baseline: Baseline) -> Iterator[Comparison]:
    gap = Gap(own.explosion_rate(), baseline.profile.explosion_rate())
    if gap.is_clear(_LEAST_EXPLOSION_GAP, baseline.pairs):
        says = (
            f"It has {gap.direction} explosions than {baseline.name}: "
            f"in {gap.own.mean:.0%} of rounds, against {gap.other.mean:.0%}."
        )
        yield Comparison(says, "explosions", gap, ".0%")


def _purchase(own: Profile, baseline: Baseline, colors: Mapping[str, str]) -> Iterator[Comparison]:
    other = baseline.profile
    codes = sorted(own.chip_codes | other.chip_codes)
    gaps = {code: Gap(own.chips(code), other.chips(code)) for code in codes}
    for code, gap in _clear_gaps(gaps, _LEAST_CHIP_GAP, baseline)[:1]:
        chips = f"{colors[code[0]]} {code[1]} chips"
        says = (
            f"It buys {gap.direction} {chips} ({code}) than {baseline.name}: "
            f"{gap.own.mean:.1f} a game, against {gap.other.mean:.1f}."
        )
        yield Comparison(says, chips, gap)


def _clear_gaps(gaps: Mapping[Key, Gap], least: float, baseline: Baseline) -> list[tuple[Key, Gap]]:
    """The gaps that are clear, widest first."""
    among = len(gaps) * baseline.pairs
    clear = [(key, gap) for key, gap in gaps.items() if gap.is_clear(least, among)]
    return sorted(clear, key=lambda pair: -pair[1].size)
