"""The books, cards and glasses in play, for `arena rules` and for the docs' tables."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from arena.options import StrPath
from arena.tournament.contest import read_contest
from engine.reference import Reference
from engine.reference import reference as todays_reference

_WIDTH = 88


def rule_sheet(contest: StrPath | None, **options: Any) -> Iterator[str]:
    rules, reference = read_contest(contest).settings(**options).rules, todays_reference()
    yield "Ingredient books (a chip's code, then its price in coins)"
    if 0 in rules.books.values():
        yield "Where a color has several books here, each deal draws one of them."
    for id, book in _books(reference):
        color = book["color"]
        if not rules.books.get(color) or id == f"{color}-{rules.books[color]}":
            first = reference["on_sale_from"].get(color)
            yield f"\n  {id}: {_prices(book)}" + (f"; from round {first}" if first else "")
            yield _wrapped(book["text"], "      ")
    if rules.cards:
        for color, when in (("blue", "hold for the round"), ("purple", "are carried out at once")):
            yield f"\nFortune cards that {when}\n"
            for id, card in reference["cards"].items():
                if card["color"] == color:
                    yield _wrapped(card["text"], f"  {id:20}")
    yield "\n" + _wrapped(", ".join(reference["die"]), "The die: ")
    if rules.test_tubes:
        yield _wrapped(", ".join(reference["glasses"]), "The test tubes' glasses: ")


def markdown_tables(reference: Reference) -> dict[str, str]:
    books = [(f"`{id}`", _prices(book), book["text"]) for id, book in _books(reference)]
    cards = [(f"`{id}`", card["color"], card["text"]) for id, card in reference["cards"].items()]
    glasses = range(1, len(reference["glasses"]) + 1)
    return {
        "books": _markdown(("book", "prices", "rule"), books),
        "cards": _markdown(("card", "color", "rule"), cards),
        "glasses": _markdown(("glass", *map(str, glasses)), [("pays", *reference["glasses"])]),
    }


def _markdown(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _books(reference: Reference) -> list[tuple[str, Reference]]:
    colors = list(reference["colors"].values())
    return sorted(reference["books"].items(), key=lambda b: (colors.index(b[1]["color"]), b[0]))


def _prices(book: Reference) -> str:
    return ", ".join(f"{code} {price}" for code, price in book["prices"].items())


def _wrapped(text: str, lead: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))
