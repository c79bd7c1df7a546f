"""Grades as data, and the rule by which a bot earns one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from arena.entries.entry import Entry, Skipped
from arena.ratings.adjusted import mean_and_margin
from arena.text.english import counted, listed
from arena.text.printable import one_line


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
    grade: float | None
    """None while the teacher has something to decide or to do first."""
    beat: list[str]
    late: bool
    reason: str
    close: list[str] = field(default_factory=list)
    """The rungs at which more games could change the grade."""
    plays: bool = False
    """Whether the bot earned the grade `plays`, or a higher one."""
    adjusted_score: float | None = None
    forfeits: int = 0
    gaps: list[Gap] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    team: str = ""
    section: str = ""
    earned: float = 0
    """What the bot earned, before any penalty or override."""
    days_late: int = 0


class Judged(NamedTuple):
    """A bot with what it earned. Its students' grades follow from this."""

    bot: Entry | Skipped
    row: Grade
    withheld: str = ""
    """Why its students get no grade yet, or ""."""


class Trouble(NamedTuple):
    """What went wrong in a bot's games."""

    forfeits: int
    first_forfeit: str
    faults: int
    """The faults that cost a decision, and not the game."""
    commonest_fault: str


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
    section: str | None = None
    """The only section that has rows here, if any."""


def grade_text(grade: float | None) -> str:
    """
    >>> grade_text(70.0), grade_text(72.5), grade_text(1_000_000), grade_text(None)
    ('70', '72.5', '1000000', '')
    """
    return "" if grade is None else f"{grade:.10g}"


def zero_grade(bot: Entry | Skipped, reason: str) -> Grade:
    return Grade(bot.name, bot.hand_in.id, 0, [], False, reason, notes=list(bot.notes))


def left_out(bot: Skipped) -> Judged:
    return Judged(bot, zero_grade(bot, f"Left out. {one_line(bot.reason)}"))


def forfeits_too_often(forfeits: int, games: int) -> bool:
    return 10 * forfeits >= games


def earned_grade(
    bot: Entry,
    scores: list[float],
    trouble: Trouble,
    gaps: list[Gap],
    scale: Scale,
    most_faults: float,
) -> Grade:
    """Grade a bot that loaded. `gaps` are in the order of the scale."""
    games, forfeits = counted(len(scores), "game"), trouble.forfeits
    mean = sum(scores) / len(scores)
    row = replace(zero_grade(bot, ""), adjusted_score=mean, forfeits=forfeits, gaps=gaps)
    if forfeits_too_often(forfeits, len(scores)):
        reason = f"It forfeited {forfeits:,} of {games}, a tenth or more. {trouble.first_forfeit}"
        return replace(row, reason=reason.strip())
    faults = f"It had {counted(trouble.faults, 'fault')} in {games}"
    beaten = [gap for gap in gaps if gap.beaten]
    if trouble.faults > most_faults * len(scores) and not beaten:
        limit = f"over {grade_text(most_faults)} a game, so it does not count as playing"
        close = [gap.rung for gap in gaps if gap.is_close]
        return replace(row, reason=f"{faults}, {limit}. {trouble.commonest_fault}", close=close)
    grade = scale.beats[beaten[-1].rung] if beaten else scale.plays
    above = [gap for gap in gaps if scale.beats[gap.rung] > grade]
    # A close call matters only if its rung is worth more than every clearly beaten one.
    secure = max([scale.plays, *(scale.beats[gap.rung] for gap in beaten if not gap.is_close)])
    close = [gap.rung for gap in gaps if gap.is_close and scale.beats[gap.rung] > secure]
    reason = ", but ".join(_clauses(beaten, above)) + "."
    if close:
        reason = f"{reason[:-1]}: a close call with {listed(close)}."
    if trouble.faults:
        reason += f" {faults}, such as {trouble.commonest_fault}"
    beat = [gap.rung for gap in beaten]
    return replace(
        row, grade=grade, earned=grade, beat=beat, reason=reason, close=close, plays=True
    )


def _clauses(beaten: list[Gap], above: list[Gap]) -> Iterator[str]:
    yield f"It beat {beaten[-1].rung} ({beaten[-1]})" if beaten else "It plays"
    if above:
        yield f"did not beat {above[0].rung} ({above[0]})"
