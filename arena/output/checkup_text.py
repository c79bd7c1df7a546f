"""What `arena check` found, in plain words."""

from collections.abc import Iterator
from textwrap import fill

from tabulate import tabulate

from arena.analysis.checkup import Checkup, Finding
from arena.host.faults import Fault
from arena.output.wording import counted, listed
from arena.printable import one_line


def describe(checkup: Checkup) -> str:
    return "\n".join(_lines(checkup)) + "\n"


def _lines(checkup: Checkup) -> Iterator[str]:
    if checkup.ok:
        yield f"{checkup.bot} is ready: no fault in {counted(checkup.games, 'game')}."
    else:
        yield f"{checkup.bot} has {counted(len(checkup.problems), 'problem')}."
    for finding in checkup.problems:
        yield from _problem(finding)
    yield from (f"\nNote: {one_line(warning)}" for warning in checkup.warnings)
    if not checkup.games:
        return
    used, limit = checkup.longest_seconds, checkup.time_limit
    yield f"\nIts slowest game took {used:.3f} s of the {limit:g} s allowed."
    yield fill(f"It answers {listed(checkup.answers)}.", 96)
    yield fill(f"It leaves to house: {listed(checkup.left_to_house)}.", 96)
    yield (
        f"\nIt won {checkup.win_rate:.0%} of these games, with {checkup.mean_score:.1f} points on "
        "average. So few games give only a rough idea:\n"
    )
    rivals = sorted(
        (one for one in checkup.against if one.games), key=lambda one: one.points / one.games
    )
    yield tabulate(
        [
            [one.bot, f"{one.points / one.games:.1f}", f"{one.ahead:g} of {one.games}"]
            for one in rivals
        ],
        headers=["Against", "Its points", "You finished above it"],
        disable_numparse=True,
        colalign=("left", "right", "right"),
    )


def _problem(finding: Finding) -> Iterator[str]:
    yield f"\n* {one_line(str(Fault('', finding.message, finding.file, finding.line)))}"
    yield from (f"  {line}" for line in finding.traceback.splitlines() if line.startswith("  "))
    if finding.see:
        yield f"  It happened {counted(finding.times, 'time')}. See it: {finding.see}"
