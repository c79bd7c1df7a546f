"""Where a bot's time went, function by function."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

from arena.text.printable import one_line

MOST_ROWS = 40
_LONGEST_TEXT = 120
_LARGEST_NUMBER = 10**12


@dataclass(frozen=True)
class Timing:
    """One function's totals, over one game or several."""

    function: str
    file: str
    """The path within the bot's folder, or by which a library's file is imported. Or empty."""
    line: int
    calls: int
    seconds: float
    """The time in the function and in all that it calls."""
    own_seconds: float
    """The time in the function itself."""

    def tidied(self) -> "Timing":
        """The timing cut to its size limits, and safe to show."""
        function, file = (one_line(text)[-_LONGEST_TEXT:] for text in (self.function, self.file))
        return replace(self, function=function, file=file)


class GameProfile(NamedTuple):
    seconds: float
    functions: list[Timing]
    """The bot's own functions."""
    called: list[Timing]
    """The functions of libraries and of the engine, as far as the bot's own called them."""

    def as_sent(self) -> list[object]:
        """The plain data that `read_profile` reads."""
        return [self.seconds, *(list(map(astuple, rows)) for rows in (self.functions, self.called))]


def merged(timings: Iterable[Timing]) -> list[Timing]:
    """Add up the timings of each function."""
    sums: dict[tuple[str, str, int], Timing] = {}
    for timing in timings:
        key = timing.function, timing.file, timing.line
        before = sums.get(key, Timing(*key, 0, 0.0, 0.0))
        sums[key] = Timing(
            *key,
            before.calls + timing.calls,
            before.seconds + timing.seconds,
            before.own_seconds + timing.own_seconds,
        )
    return list(sums.values())


def longest(timings: Iterable[Timing]) -> list[Timing]:
    """The functions that take longest, with what they call or without, and the longest first."""
    rows = sorted(timings, key=lambda timing: -timing.seconds)
    busiest = sorted(rows, key=lambda timing: -timing.own_seconds)[: MOST_ROWS // 2]
    kept = {*busiest, *[row for row in rows if row not in busiest][: MOST_ROWS // 2]}
    return [row.tidied() for row in rows if row in kept]


def read_profile(sent: object) -> GameProfile | None:
    """Check what a bot's process has sent as its profile. Returns None if it is none."""
    match sent:
        case [float(seconds), list(functions), list(called)] if _is_plausible(seconds):
            return GameProfile(seconds, _read_timings(functions), _read_timings(called))
    return None


def _read_timings(rows: list[object]) -> list[Timing]:
    timings = []
    for row in rows[:MOST_ROWS]:
        match row:
            case [str(function), str(file), int(line), int(calls), float(seconds), float(own)]:
                if all(map(_is_plausible, (line, calls, seconds, own))):
                    timings.append(Timing(function, file, line, calls, seconds, own).tidied())
    return timings


def _is_plausible(number: float) -> bool:
    return 0 <= number < _LARGEST_NUMBER  # This is false for NaN too.
