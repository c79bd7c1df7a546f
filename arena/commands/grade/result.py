"""Grades as data, and the rule that gives them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from arena.entries.entry import Entry, Skipped
from arena.ratings.adjusted import mean_and_margin
from arena.text.english import counted, listed


@dataclass(frozen=True)
class Gap:
    """A student's adjusted points less a rung's, on the same deals, with the 95% range."""

    rung: str
    mean: float
    low: float
    high: float
    same: bool
    """Whether the two scored alike in every game, so that more games will not part them."""

    @staticmethod
    def between(rung: str, scores: list[float], rung_scores: list[float]) -> "Gap":
        gaps = [score - theirs for score, theirs in zip(scores, rung_scores, strict=True)]
        mean, margin = mean_and_margin(sum(gaps), sum(gap * gap for gap in gaps), len(gaps))
        return Gap(rung, mean, mean - margin, mean + margin, not any(gaps))

    @property
    def beaten(self) -> bool:
        return self.low > 0

    @property
    def is_close(self) -> bool:
        """Whether the range holds zero, or lies above it by under a quarter of its width."""
        return not self.same and self.high > 0 and self.low < (self.high - self.low) / 4

    def __str__(self) -> str:
        if self.same:
            return "the same points in every game"
        return f"{self.mean:+.2f} points a game, 95% range {self.low:+.2f} to {self.high:+.2f}"


@dataclass(frozen=True)
class Grade:
    name: str
    id: str
    grade: float
    beat: list[str]
    late: bool
    reason: str
    close: list[str] = field(default_factory=list)
    """The rungs at which more games could change the grade."""
    plays: bool = False
    """Whether the bot loads, and forfeits under a tenth of its games."""
    adjusted_score: float | None = None
    forfeits: int = 0
    gaps: list[Gap] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Scale:
    plays: float
    beats: dict[str, float]
    """The grade for beating each rung, by the rung's name, from the lowest grade up."""

    @property
    def best(self) -> float:
        return max([self.plays, *self.beats.values()])


@dataclass(frozen=True)
class Grading:
    grades: list[Grade]
    scale: Scale
    seed: int | str
    games: int
    """How many games count for each student and each rung."""
    against: list[str]
    folder: str | None
    """The run's folder. None if no student's bot could play."""
    play_more: str | None = None
    """The command that plays more games, if there is a close call."""
    warnings: list[str] = field(default_factory=list)


def grade_text(grade: float) -> str:
    """
    >>> grade_text(70.0), grade_text(72.5), grade_text(1_000_000)
    ('70', '72.5', '1000000')
    """
    return f"{grade:.10g}"


def zero_grade(student: Entry | Skipped, reason: str, deadline: datetime | None) -> Grade:
    late = student.hand_in.is_late_for(deadline)
    return Grade(student.name, student.hand_in.id, 0, [], late, reason, notes=list(student.notes))


def forfeits_too_often(forfeits: int, games: int) -> bool:
    return 10 * forfeits >= games


def earned_grade(
    blank: Grade, scores: list[float], forfeits: int, gaps: list[Gap], scale: Scale
) -> Grade:
    """Fill in the grade of a bot that loaded. `gaps` are in the order of the scale."""
    row = replace(blank, adjusted_score=sum(scores) / len(scores), forfeits=forfeits, gaps=gaps)
    if forfeits_too_often(forfeits, len(scores)):
        reason = f"It forfeited {forfeits:,} of {counted(len(scores), 'game')}, a tenth or more."
        return replace(row, reason=f"{reason} {blank.reason}".strip())
    beaten = [gap for gap in gaps if gap.beaten]
    grade = scale.beats[beaten[-1].rung] if beaten else scale.plays
    above = [gap for gap in gaps if scale.beats[gap.rung] > grade]
    # A close call matters only if its rung is worth more than every clearly beaten one.
    secure = max([scale.plays, *(scale.beats[gap.rung] for gap in beaten if not gap.is_close)])
    close = [gap.rung for gap in gaps if gap.is_close and scale.beats[gap.rung] > secure]
    reason = ", but ".join(_clauses(beaten, above)) + "."
    if close:
        reason = f"{reason[:-1]}: a close call with {listed(close)}."
    beat = [gap.rung for gap in beaten]
    return replace(row, grade=grade, beat=beat, reason=reason, close=close, plays=True)


def _clauses(beaten: list[Gap], above: list[Gap]) -> Iterator[str]:
    yield f"It beat {beaten[-1].rung} ({beaten[-1]})" if beaten else "It plays"
    if above:
        yield f"did not beat {above[0].rung} ({above[0]})"
