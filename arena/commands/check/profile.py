"""What `arena check --profile` found, as data and in words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from textwrap import fill

from tabulate import tabulate

from arena.host.timings import GameProfile, Timing, longest, merged
from arena.records.faults import Fault
from arena.source.cell_lines import in_cells
from arena.text.english import counted
from arena.text.printable import WIDTH, one_line

_ROWS_SHOWN = 12
_SMALLEST_SHARE_SHOWN = 0.005


@dataclass
class Profile:
    games: int = 0
    seconds: float = 0.0
    """The bot's whole time in these games, with the profiler's overhead."""
    cut_short: bool = False
    """Whether a game was not played to its end."""
    functions: list[Timing] = field(default_factory=list)
    """The bot's own functions, the longest first."""
    called: list[Timing] = field(default_factory=list)
    """The functions of libraries and of the engine, as far as the bot's own called them."""


def profile_of(
    games: Sequence[GameProfile], cut_short: bool, source_of: Callable[[str], bytes | None]
) -> Profile:
    def in_its_cell(timing: Timing) -> Timing:
        place = in_cells(Fault("", "", timing.file, timing.line), source_of)
        return replace(timing, file=place.file, line=place.line)

    return Profile(
        len(games),
        sum((game.seconds for game in games), 0.0),
        cut_short,
        longest(merged(in_its_cell(timing) for game in games for timing in game.functions)),
        longest(merged(timing for game in games for timing in game.called)),
    )


def profile_lines(profile: Profile) -> Iterator[str]:
    if not profile.games:
        yield "\nThere is no profile: the bot's process was lost before it could give one."
        return
    cut_short = " The last game was cut short." if profile.cut_short else ""
    yield "\n" + fill(
        f"Where its time goes, in {counted(profile.games, 'more game')} under the profiler. That "
        f"slows Python down, so compare the percentages.{cut_short} Total counts all that a "
        "function calls, and Own does not. Times and calls are for one game.",
        WIDTH,
    )
    for title, rows in (("Its functions", profile.functions), ("What they call", profile.called)):
        if shown := _worth_showing(rows, profile.seconds):
            yield "\n" + tabulate(
                [_cells(row, profile) for row in shown],
                headers=[title, "Where", "Total", "Own", "Total ms", "Calls"],
                disable_numparse=True,
                colalign=("left", "left", "right", "right", "right", "right"),
            )


def _worth_showing(rows: list[Timing], whole: float) -> list[Timing]:
    """The first rows, and any later one whose own time is a large share of the whole."""
    return [
        row
        for number, row in enumerate(rows)
        if row.seconds > _SMALLEST_SHARE_SHOWN * whole
        and (number < _ROWS_SHOWN or row.own_seconds > whole / _ROWS_SHOWN)
    ]


def _cells(row: Timing, profile: Profile) -> list[str]:
    total, own = (
        f"{min(1, seconds / profile.seconds):.0%}" if profile.seconds else ""
        for seconds in (row.seconds, row.own_seconds)
    )
    return [
        row.function,
        one_line(Fault("", "", row.file, row.line).where),
        total,
        own,
        f"{1000 * row.seconds / profile.games:,.2f}",
        f"{max(1, row.calls / profile.games):,.0f}",
    ]
