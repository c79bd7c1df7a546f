"""Small pieces of English."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice

_A_FEW = 3


def counted(number: int, thing: str) -> str:
    """A number with its noun, in the plural unless it is 1.

    >>> counted(1200, "ruby"), counted(2, "day"), counted(1, "entry")
    ('1,200 rubies', '2 days', '1 entry')
    """
    if number != 1:
        thing = f"{thing[:-1]}ies" if re.search("[^aeiou]y$", thing) else f"{thing}s"
    return f"{number:,} {thing}"


def listed(things: Iterable[str], most: int | None = None) -> str:
    """Join things as a sentence does, and count those after the first `most`.

    >>> listed("ABC"), listed("ABCDE", most=2)
    ('A, B and C', 'A, B and 3 more')
    """
    names = list(things) or ["nothing"]
    if most and len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    *first, last = names
    return f"{separator(names).join(first)} and {last}" if first else last


def separator(names: Iterable[str]) -> str:
    """What goes between names: a comma, or a semicolon where one is like "Doe, Jane"."""
    return "; " if any("," in name for name in names) else ", "


def with_id(name: str, id: str) -> str:
    return f"{name} ({id})" if id else name


def a_few_of(names: Iterable[str], total: int) -> str:
    """The first three of `total` names, and how many are left.

    >>> a_few_of("ABCDE", 5)
    'A, B, C and 2 more'
    """
    more = f" and {total - _A_FEW} more" if total > _A_FEW else ""
    return ", ".join(islice(names, _A_FEW)) + more


def first_lines(lines: Sequence[str], most: int = 5) -> list[str]:
    """The first few lines, and one that says how many are left.

    >>> first_lines(["A", "B", "C"], most=2)
    ['A', 'B', 'And 1 more.']
    """
    more = [f"And {len(lines) - most} more."] if len(lines) > most else []
    return [*lines[:most], *more]


def duration(seconds: float) -> str:
    """
    >>> duration(200)
    '3 minutes'
    """
    if seconds < 90:
        return counted(max(1, round(seconds)), "second")
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    return f"{seconds / 3600:.1f} hours"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """
    >>> did_you_mean("rubys", ["rats", "rubies"])
    ' Did you mean rubies?'
    """
    close = get_close_matches(word, list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""
