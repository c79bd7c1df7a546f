"""What `arena check` found, as data and in words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import fill

from tabulate import tabulate

from arena.commands.check.profile import Profile, profile_lines
from arena.records.faults import Fault
from arena.source.lint.linter import Slip
from arena.text.english import counted, listed
from arena.text.printable import WIDTH, one_line


@dataclass
class Problem:
    message: str
    file: str = ""
    line: int = 0
    traceback: str = ""
    times: int = 1
    see: str = ""
    """A command that shows the problem happen."""
    missing_package: str = ""
    """The package that the bot could not import, if that is the problem."""
    moment: list[str] = field(default_factory=list)
    """What the bot saw when it first happened, as lines of text."""


@dataclass
class HeadToHead:
    """The checked bot's record against one rival, which is `bot`."""

    bot: str
    games: int = 0
    ahead: float = 0.0
    """The games in which the checked bot finished above the rival. A tie counts half."""
    points: int = 0
    """The rival's total points in these games."""
    adjusted_points: float = 0.0
    """The rival's total points with the luck taken out."""


@dataclass
class CheckResult:
    bot: str
    time_limit: float
    ok: bool = False
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    left_to_house: list[str] = field(default_factory=list)
    games: int = 0
    win_rate: float = 0.0
    mean_score: float = 0.0
    longest_seconds: float = 0.0
    against: list[HeadToHead] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """The warnings that point at a likely mistake."""
    packages: list[str] | None = None
    """The packages that the contest allows. None if it allows any."""
    forbidden: list[str] = field(default_factory=list)
    """The built-in bots that the contest does not allow."""
    adjusted_score: float = 0.0
    """Mean points with the luck taken out. A forfeit scores 0."""
    adjusted_margin: float = 0.0
    """Half the width of the 95% range of `adjusted_score`."""
    reason_kind: str | None = None
    """The value of a `ReasonKind`, if the bot cannot play at all."""
    profile: Profile | None = None
    """Where the bot's time goes, if that was asked for and the bot can play."""
    slips: list[Problem] = field(default_factory=list)
    """The `doubts`, each with its file and line apart, for an editor to mark."""
    forfeits: int = 0
    """How many of its `games` it forfeited."""

    def doubt(self, slips: Iterable[Slip]) -> None:
        """Warn of these slips, which do not fail the check."""
        for slip in slips:
            self.warnings.append(str(slip))
            self.doubts.append(str(slip))
            self.slips.append(Problem(*slip))


def describe(result: CheckResult) -> str:
    return "\n".join(_lines(result)) + "\n"


def _lines(result: CheckResult) -> Iterator[str]:
    if result.ok and result.doubts:
        warnings = counted(len(result.doubts), "warning")
        yield f"{result.bot} plays, but may not do what you meant: {warnings}."
    elif result.ok:
        yield f"{result.bot} is ready: no fault in {counted(result.games, 'game')}."
    else:
        yield f"{result.bot} has {counted(len(result.problems), 'problem')}."
    for problem in result.problems:
        yield from _problem(problem)
    for warning in result.warnings:
        yield f"\n{'Warning' if warning in result.doubts else 'Note'}: {one_line(warning)}"
    if not result.games:
        return
    used, limit = result.longest_seconds, result.time_limit
    yield f"\nIts slowest game took {used:.3f} s of the {limit:g} s allowed."
    if result.packages is not None:
        yield fill(f"Besides the standard library, it may import {listed(result.packages)}.", WIDTH)
    if result.forbidden:
        yield fill(f"Of the built-in bots, it may not use {listed(result.forbidden)}.", WIDTH)
    yield fill(f"It answers {listed(result.answers)}.", WIDTH)
    yield fill(f"It leaves to house: {listed(result.left_to_house)}.", WIDTH)
    yield (
        f"\nIt won {result.win_rate:.0%} of these games, with {result.adjusted_score:.1f} points "
        "on average.\nLuck is taken out of all points here. So few games give only a rough idea:\n"
    )
    rivals = sorted((rival for rival in result.against if rival.games), key=_mean_points)
    yield tabulate(
        [
            [rival.bot, f"{_mean_points(rival):.1f}", f"{rival.ahead:g} of {rival.games}"]
            for rival in rivals
        ],
        headers=["Against", "Its points", "You finished above it"],
        disable_numparse=True,
        colalign=("left", "right", "right"),
    )
    if result.profile:
        yield from profile_lines(result.profile)


def _mean_points(rival: HeadToHead) -> float:
    return rival.adjusted_points / rival.games


def _problem(problem: Problem) -> Iterator[str]:
    yield f"\n* {one_line(str(Fault('', problem.message, problem.file, problem.line)))}"
    yield from (f"  {line}" for line in problem.traceback.splitlines() if line.startswith("  "))
    if problem.moment:
        yield "  What it saw:"
        yield from (f"    {line}" for line in problem.moment)
    if problem.see or problem.moment:
        see = f" See it: {problem.see}" if problem.see else ""
        yield f"  It happened {counted(problem.times, 'time')}.{see}"
