"""What stands out on a bot's page: how it differs from a rival, beyond the noise of the games."""

from collections.abc import Iterator, Mapping
from statistics import NormalDist
from typing import NamedTuple, TypeVar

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

Key = TypeVar("Key")


class Rival(NamedTuple):
    """Who a bot is compared with."""

    name: str
    """What the sentences call it. A bot's name must have passed through the page's `Audience`."""
    profile: Profile


class Gap(NamedTuple):
    own: Estimate
    other: Estimate

    @property
    def size(self) -> float:
        return abs(self.own.mean - self.other.mean)

    @property
    def direction(self) -> str:
        return "more" if self.own.mean > self.other.mean else "fewer"

    def is_clear(self, least: float, among: int = 1) -> bool:
        """Whether the two ranges lie apart, and the gap is at least `least`.

        Of many gaps, some are wide by chance. So the ranges are widened to fit the number of gaps
        that this one is picked `among` (Bonferroni's correction).
        """
        widening = NormalDist().inv_cdf(1 - 0.025 / among) / Z_95
        return self.size > max(least, widening * (self.own.margin + self.other.margin))


def what_stands_out(
    row: Standing, own: Profile, rival: Rival | None, reference: Reference
) -> list[str]:
    sentences = list(_faults(row))
    if rival is None or not own.finished:
        return sentences
    score = Gap(own.score(), rival.profile.score())
    points = "points" if row.adjusted_score is None else "adjusted points"
    figures = f"{score.own.mean:.1f} a game, against {score.other.mean:.1f}"
    if score.is_clear(_LEAST_SCORE_GAP):
        sentences.append(f"It scores {score.direction} {points} than {rival.name}: {figures}.")
    else:
        sentences.append(f"There is no clear gap in {points} to {rival.name}: {figures}.")
    if rival.profile.finished:
        if score.is_clear(_LEAST_SCORE_GAP):
            sentences += _round(own, rival, score.direction, reference["rounds"])
        sentences += _explosions(own, rival)
        sentences += _purchase(own, rival, reference["colors"])
    return sentences


def _faults(row: Standing) -> Iterator[str]:
    if row.forfeits:
        zero = "" if row.adjusted_score is None else ", and as 0 adjusted points"
        yield f"It forfeited {counted(row.forfeits, 'game')}. A forfeit counts as last place{zero}."
    elif row.faults:
        faults = counted(row.faults, "fault")
        yield f"It had {faults}. Each time, the passive choice was played for it."


def _round(own: Profile, rival: Rival, direction: str, rounds: int) -> Iterator[str]:
    """A round that helps to explain the gap in points, and so leans the same way."""
    gaps = {n + 1: Gap(own.round_points(n), rival.profile.round_points(n)) for n in range(rounds)}
    for number, gap in _clear_gaps(gaps, _LEAST_ROUND_GAP):
        if gap.direction == direction:
            yield (
                f"In round {number} it gains {direction} points than {rival.name}: "
                f"{gap.own.mean:.1f}, against {gap.other.mean:.1f}."
            )
            return


def _explosions(own: Profile, rival: Rival) -> Iterator[str]:
    gap = Gap(own.explosion_rate(), rival.profile.explosion_rate())
    if gap.is_clear(_LEAST_EXPLOSION_GAP):
        yield (
            f"It has {gap.direction} explosions than {rival.name}: "
            f"in {gap.own.mean:.0%} of rounds, against {gap.other.mean:.0%}."
        )


def _purchase(own: Profile, rival: Rival, colors: Mapping[str, str]) -> Iterator[str]:
    codes = sorted(own.chip_codes | rival.profile.chip_codes)
    gaps = {code: Gap(own.chips(code), rival.profile.chips(code)) for code in codes}
    for code, gap in _clear_gaps(gaps, _LEAST_CHIP_GAP)[:1]:
        yield (
            f"It buys {gap.direction} {colors[code[0]]} {code[1]} chips ({code}) than "
            f"{rival.name}: {gap.own.mean:.1f} a game, against {gap.other.mean:.1f}."
        )


def _clear_gaps(gaps: Mapping[Key, Gap], least: float) -> list[tuple[Key, Gap]]:
    """The gaps that are clear, widest first."""
    clear = [(key, gap) for key, gap in gaps.items() if gap.is_clear(least, among=len(gaps))]
    return sorted(clear, key=lambda pair: -pair[1].size)
