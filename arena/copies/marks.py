"""Finds what is personal in a file: its author's words, names and odd numbers.

They are found without parsing, so a file with a syntax error has them all.
"""

import builtins
import keyword
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from arena.copies.fingerprints import given_attributes
from arena.host.answerers import ANSWERING_NAMES
from arena.source.cell_lines import MARKER_START
from arena.source.parsing import Unreadable, in_parser

_MOST_MARKS = 50_000
_LONGEST_MARK = 60
_ODD, _NAME, _ODD_PHRASE, _PHRASE, _FOREIGN = 1.0, 0.6, 0.4, 0.2, 0.1
"""The weight of each kind of mark."""
_ENGLISH = 0.25
"""A line with this share of ordinary words is English, even if it has a foreign one."""

_TOKEN = re.compile(
    r"""(?P<text> \#.*
        | "{3}(?s:.*?)(?:"{3}|\Z) | '{3}(?s:.*?)(?:'{3}|\Z)
        | ["“].*?(?:["”]|$) | '.*?(?:'|$) )
    | (?P<number> \d*\.?\d+ )
    | (?P<name> \w+ )""",
    re.VERBOSE | re.MULTILINE,
)
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
"""Thai, Lao, Japanese and Chinese, in which two letters stand for a word."""
_WORD = re.compile(rf"\d*\.?\d+|[{_UNSPACED}]{{1,2}}|[^\W\d{_UNSPACED}]+(?:[.'][^\W\d]+)*")
_DATE = re.compile(r"\b\d{1,4}(?:[-/.]\d{1,4}){2}\b")
_PART_OF_A_NAME = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_THIRDS = re.compile(r"0\.(33+|6+[67])")
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "r", "er", "st", "est", "ly")


class Mark(NamedTuple):
    text: str
    """An odd word or number, a name of several words, or three words in a row."""
    weight: float
    """What it is worth as evidence, if few others have it."""


class Marks(NamedTuple):
    lines: dict[Mark, list[int]]
    """Each mark, with the lines that have it."""
    heading: frozenset[Mark] = frozenset()
    """The marks that are only in the comments above the first line of code."""


def marks_in(source: bytes) -> Marks:
    try:
        return in_parser(_marks_in, source)
    except Unreadable:
        return Marks({})


def _marks_in(source: bytes) -> Marks:
    text = re.sub(r"\r\n?", "\n", source.decode(errors="replace"))
    lines: dict[Mark, list[int]] = {}
    for mark, line in islice(_scan(text), _MOST_MARKS):
        if len(mark.text) <= _LONGEST_MARK:
            lines.setdefault(mark, []).append(line)
    code_at = next((token.start() for token in _TOKEN.finditer(text) if token["name"]), len(text))
    lines_above = text.count("\n", 0, code_at)
    return Marks(lines, frozenset(mark for mark in lines if lines[mark][-1] <= lines_above))


def _scan(source: str) -> Iterator[tuple[Mark, int]]:
    line, position = 1, 0
    for token in _TOKEN.finditer(source):
        line += source.count("\n", position, token.start())
        position = token.start()
        if token["number"]:
            yield from ((mark, line) for mark in _number(token[0]))
        elif token["name"]:
            yield from ((mark, line) for mark in _name(token[0]))
        elif not token[0].startswith(MARKER_START.decode()):
            for below, text in enumerate(token[0].split("\n")):
                yield from ((mark, line + below) for mark in _prose(text))


def _number(text: str) -> Iterator[Mark]:
    """Yield a mark for an unusual number.

    Usual ones are thirds, and multiples of 0.05 up to 1, of 0.5 up to 20, and of 5 beyond.
    """
    value = float(text[:_LONGEST_MARK])
    step = 0.05 if value < 1 else 0.5 if value <= 20 else 5
    if round(value / step, 6) % 1 and not _THIRDS.fullmatch(f"{value}"):
        yield Mark(str(value).removesuffix(".0"), _ODD)


def _name(name: str) -> Iterator[Mark]:
    if name in _given_names():
        return
    words = [part.casefold() for part in _PART_OF_A_NAME.findall(name)]
    yield from (Mark(word, _ODD) for word in words if _is_odd(word))
    if len(words) > 1:
        yield Mark("_".join(words), _NAME)


def _prose(text: str) -> Iterator[Mark]:
    words = []
    for word in _WORD.findall(_DATE.sub(" ", text).replace("\u2019", "'")):
        if word[-1].isdecimal():
            # A short whole number in a comment is a day, a year or a course. A long one is an id.
            yield from _number(word) if "." in word or len(word) > len("2026") else ()
        elif "." not in word and "_" not in word:  # The rest is code that was commented out.
            words.append(word.casefold().replace("'", ""))
    is_english = _is_english(words)  # In another language, we cannot tell what is odd.
    odd = set(filter(_is_odd, words))
    yield from (Mark(word, _ODD if is_english else _FOREIGN) for word in odd)
    for three in zip(words, words[1:], words[2:], strict=False):
        is_odd = is_english and not odd.isdisjoint(three)
        yield Mark(" ".join(three), _ODD_PHRASE if is_odd else _PHRASE)


def _is_english(words: list[str]) -> bool:
    if all(word.isascii() and word not in _foreign_words() for word in words):
        return True
    long = list(filter(_is_long, words))
    return sum(map(_is_ordinary, long)) >= _ENGLISH * len(long)


def _is_odd(word: str) -> bool:
    return _is_long(word) and not _is_ordinary(word) and word not in _foreign_words()


def _is_long(word: str) -> bool:
    return len(word) >= (3 if word.isascii() else 2)


@lru_cache(10_000)
def _is_ordinary(word: str) -> bool:
    stems = {stem for ending in _ENDINGS if len(stem := word.removesuffix(ending)) > 1}
    stems |= {form for stem in stems for form in (f"{stem}e", re.sub(r"(.)\1$", r"\1", stem))}
    return not _ordinary_words().isdisjoint({word, *stems})


@cache
def _given_names() -> frozenset[str]:
    return given_attributes() | {*keyword.kwlist, *vars(builtins), *ANSWERING_NAMES, "self"}


@cache
def _ordinary_words() -> frozenset[str]:
    """The words that anyone might use for this game. In a small class, they may seem rare."""
    parts = (part for name in _given_names() for part in name.split("_"))
    return _words_in("ordinary_words.txt").union(parts)


@cache
def _foreign_words() -> frozenset[str]:
    """Other languages' commonest words, and their words for risk, limit, round and best."""
    return _words_in("foreign_words.txt")


def _words_in(file: str) -> frozenset[str]:
    return frozenset(Path(__file__).with_name(file).read_text(encoding="utf-8").split())
