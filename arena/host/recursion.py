"""Words for a recursion that went too deep, whether it ended in an exception or a crash."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import TypeVar

from arena.text.english import listed

T = TypeVar("T")

DEEP = 100
"""A recursion is judged by this many of the innermost calls, which is all that a crash reports."""
_FEWEST_REPEATS = 5
_MOST_NAMED = 3
_REPEATS_SHOWN = 3


def recursing(calls: Iterable[tuple[str, bool]]) -> str:
    """Name the functions that repeat among the calls, each a name and whether it is the bot's.

    >>> recursing([("best", True), ("<genexpr>", True), ("wrapper", False)] * 30)
    'best()'
    """
    repeated = [call for call, times in Counter(calls).items() if times >= _FEWEST_REPEATS]
    own = [name for name, is_own in repeated if is_own]
    names = own or [name for name, _ in repeated]
    named = [name for name in names if not name.startswith("<")] or names
    return listed([f"{name}()" for name in sorted(named)], _MOST_NAMED) if named else ""


def overflow_hint(functions: str) -> str:
    return (
        f" Its recursion in {functions} overflowed the stack. Check that every call gets nearer to "
        "a case that ends it. If it has to go that deep, use a loop."
    )


def depth_hint(functions: str) -> str:
    return f" It was deep in a recursion of {functions}: check that this ends."


def without_long_repeats(frames: Iterable[T]) -> Iterator[T]:
    """Cut each run of equal frames short, so that a traceback also shows what led to it."""
    for _, run in groupby(frames):
        yield from islice(run, _REPEATS_SHOWN)
