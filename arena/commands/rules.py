"""The books, cards and glasses in play, for `arena rules` and the pages."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine import Rules
from engine.reference import Reference
from engine.reference import reference as todays_reference
from engine.rules import RANDOM

_WIDTH = 88


class Rule(NamedTuple):
    """A book or a card."""

    id: str
    text: str
    prices: str = ""
    """What a book's chips cost, and from which round they are sold. A card has none."""


class Topic(NamedTuple):
    headings: list[str]
    rules: Sequence[Rule] = ()


def rule_sheet(rules: Rules) -> list[Topic]:
    reference = todays_reference()
    headings = ["Ingredient books (a chip's code, then its price in coins)"]
    if RANDOM in rules.books.values():
        headings.append("Where a color has several books here, each deal draws one of them.")
    topics = [Topic(headings, list(_books_in_play(rules, reference)))]
    if rules.cards:
        for color, when in (("blue", "hold for the round"), ("purple", "are carried out at once")):
            cards = reference["cards"].items()
            of_color = [Rule(id, card["text"]) for id, card in cards if card["color"] == color]
            topics.append(Topic([f"Fortune cards that {when}"], of_color))
    lists = {"The die": reference["die"]}
    if rules.test_tubes:
        lists["The test tubes' glasses"] = reference["glasses"]
    lines = [_wrapped(", ".join(items), f"{name}: ") for name, items in lists.items()]
    return [*topics, Topic(lines)]


def _books_in_play(rules: Rules, reference: Reference) -> Iterator[Rule]:
    for id, book in _books(reference):
        color = book["color"]
        if not rules.books.get(color) or id == f"{color}-{rules.books[color]}":
            first_round = reference["on_sale_from"].get(color)
            on_sale = f"; from round {first_round}" if first_round else ""
            yield Rule(id, book["text"], _prices(book) + on_sale)


def describe(sheet: Sequence[Topic]) -> str:
    return "\n\n".join("\n".join(_lines(topic)) for topic in sheet)


def _lines(topic: Topic) -> Iterator[str]:
    yield from topic.headings
    for number, rule in enumerate(topic.rules):
        if rule.prices or number == 0:
            yield ""
        if rule.prices:
            yield f"  {rule.id}: {rule.prices}"
        yield _wrapped(rule.text, "      " if rule.prices else f"  {rule.id:20}")


def _books(reference: Reference) -> list[tuple[str, Reference]]:
    colors = list(reference["colors"].values())
    books = reference["books"]
    ids = sorted(books, key=lambda id: (colors.index(books[id]["color"]), id))
    return [(id, books[id]) for id in ids]


def _prices(book: Reference) -> str:
    return ", ".join(f"{code} {price}" for code, price in book["prices"].items())


def _wrapped(text: str, lead: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead))
