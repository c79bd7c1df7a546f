"""Measures how much of a game a library spends on compiling the bot's code at its first use.

The result only adds advice to a fault's message. It never changes the bot's clock.
"""

import re
import sys
from collections.abc import Callable, Iterable
from time import process_time
from types import FrameType
from typing import NamedTuple

from engine.board import ROUNDS

COMPILERS = ("jax", "numba")
_COMPILES = re.compile(r"(?<![a-z])compile(?![a-z])")
"""Matches the name of a function that compiles, in one of those libraries."""
_DEEPEST = 2000
_LEAST_SHARE = 0.25


class CompileTime(NamedTuple):
    """A game's CPU seconds, as of the last moment at which a library was seen to compile."""

    library: str
    compiling: float
    other: float

    def hint(self, used: float, limit: float, reached: int, is_compiling: bool) -> str:
        """Advise a bot that ran out of time in round `reached`, if compiling is what did it."""
        other = self.other if is_compiling else used - self.compiling
        would_have_lasted = other <= limit * max(1, reached) / ROUNDS
        is_to_blame = would_have_lasted or (is_compiling and self.compiling > other)
        if not (is_to_blame and _LEAST_SHARE * limit <= self.compiling):
            return ""
        seconds = round(min(self.compiling, limit), 2)
        return (
            f" Of that, {self.library} took {seconds:g} s to compile code at "
            "its first use. Warm it up at the top level, which is no part of a game's time: define "
            "each compiled function there, and call it once, with the types of argument that it "
            "gets in a game."
        )


def is_compiling_in(library: str, stack: Iterable[tuple[str, str, str]]) -> bool:
    """Whether a printed stack, with a path, a line and a function for each call, is compiling."""
    return any(
        library in re.split(r"[/\\]", path) and _COMPILES.search(function)
        for path, _, function in stack
    )


def has_compiler() -> bool:
    return any(library in sys.modules for library in COMPILERS)


class CompileMeter:
    """Counts the time since the last `sample` as compiling if any thread is doing that now."""

    def __init__(self, report: Callable[[CompileTime], None]) -> None:
        self._report = report
        self._start = self._last = process_time()
        self._compiling = 0.0

    def sample(self) -> None:
        before, self._last = self._last, process_time()
        for frame in sys._current_frames().values():
            if library := _compiler_in(frame):
                self._compiling += self._last - before
                other = self._last - self._start - self._compiling
                self._report(CompileTime(library, self._compiling, other))
                return


def _compiler_in(frame: FrameType | None) -> str:
    for _ in range(_DEEPEST):
        if frame is None:
            break
        library = str(frame.f_globals.get("__name__")).partition(".")[0]
        if library in COMPILERS and _COMPILES.search(frame.f_code.co_name):
            return library
        frame = frame.f_back
    return ""
