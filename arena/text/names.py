"""Decides whether two names are one person's, for the league and for the gradebook."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate
from unicodedata import combining, normalize

_SPACES = re.compile(r"[\s_]+")
_MARKS = re.compile(r"""[-.,'\u2019()"`&*?:/\\|<>]""")
"""The punctuation that course sites and file names drop, or replace by a space."""
_NEARLY_EQUAL = 0.87


def is_same_name(first: str, second: str, any_order: bool = False) -> bool:
    """Whether these are spellings of one name. Case does not count, nor do hyphens and the like.

    `any_order` also ignores the order of the words, their accents and where they break. Li Wei
    and Wei Li may be two people, so it must never decide a match by itself.

    >>> is_same_name("O'Brien, Mary-Jane", "Mary Jane OBrien"), is_same_name("doejane", "Jane Doe")
    (True, True)
    >>> is_same_name("Li Nan", "Lin An"), is_same_name("Li Wei", "Wei Li")
    (False, False)
    """
    short, long = sorted((first, second), key=lambda name: len(_words(name)))
    if not _words(short):
        return first == second
    if any_order and sorted(_words(first)) == sorted(_words(second)):
        return True
    if any_order or (len(_words(short)) == 1 and len(_words(long)) > 1):
        return run_together(short)[0] in run_together(long)  # Canvas writes Jane Doe as doejane.
    return (
        "".join(_words(first)) == "".join(_words(second))
        and _ends(_parts(first)) <= _ends(_words(second))
        and _ends(_parts(second)) <= _ends(_words(first))
    )


def is_near_name(first: str, second: str) -> bool:
    """Whether one name may be a typo for the other, or the other with more words."""
    words, others = set(_words(first)), set(_words(second))
    if words <= others or others <= words:
        return True
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False  # Team 1 is not Team 2.
    pairs = (SequenceMatcher(None, run_together(first)[0], form) for form in run_together(second))
    return any(
        pair.quick_ratio() >= _NEARLY_EQUAL and pair.ratio() >= _NEARLY_EQUAL for pair in pairs
    )


@lru_cache(maxsize=4096)
def run_together(name: str) -> tuple[str, ...]:
    """Spell a name as one word without accents, starting from each of its words."""
    words = [
        "".join(letter for letter in normalize("NFD", word) if not _is_accent(letter))
        for word in _words(name)
    ]
    return tuple("".join(words[start:] + words[:start]) for start in range(len(words))) or (name,)


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """Split a name at spaces and marks, with the given name first.

    >>> _words("Doe-Roe, Jane")
    ('jane', 'doe', 'roe')
    """
    return tuple(filter(None, _SPACES.split(_MARKS.sub(" ", _given_name_first(name)))))


def _parts(name: str) -> tuple[str, ...]:
    """Split a name at spaces alone, and drop its marks."""
    return tuple(filter(None, _SPACES.split(_MARKS.sub("", _given_name_first(name)))))


def _given_name_first(name: str) -> str:
    family, _, given = normalize("NFKC", name).casefold().partition(",")
    return f"{given} {family}"


def _ends(words: tuple[str, ...]) -> set[int]:
    """Return the positions at which the words end, when they are written without spaces."""
    return set(accumulate(map(len, words)))


def _is_accent(letter: str) -> bool:
    """Whether it is a Latin accent. Other scripts' marks, such as vowel signs, tell names apart."""
    return bool(combining(letter)) and letter < "\u0370"
