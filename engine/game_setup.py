"""What follows from the rules and never changes in a game: the books in play and the prices."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from typing import Any

from engine.chips import BOX, Basket, Chips, chips
from engine.effect import Book
from engine.rules import Rules

_STEP_B_ORDER = ("black", "green", "purple", "orange", "blue", "red", "yellow")

_BASKETS: dict[Basket, Basket] = {}
"""One object for each basket, which is then sent to a bot's process only once in a game."""


class GameSetup:
    """The books of one set of rules, indexed by the hooks that they define."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.books = tuple(
            Book.by_id[f"{color}-{rules.books[color]}" if color in rules.books else color]
            for color in _STEP_B_ORDER
        )
        self.prices: dict[object, int] = dict.fromkeys(BOX, 0)
        for book in self.books:
            own = [chip for chip in BOX if chip.color == book.color]
            self.prices.update(zip(own, book.prices, strict=True))

        self.intercepting = self._by_chip("intercepts")
        self.extending = self._by_chip("extra_spaces")
        self.acting = self._by_chip("on_placed")
        self.finishing = self._with_hook("after_brewing")
        self.scoring = self._with_hook("on_scoring")
        self.ordering = self._with_hook("order_key")
        self._baskets: dict[tuple[Chips, int], tuple[Basket, ...]] = {}

    def _with_hook(self, hook: str) -> tuple[Book, ...]:
        """The books that override this hook."""
        default = getattr(Book, hook)
        return tuple(book for book in self.books if getattr(type(book), hook) is not default)

    def _by_chip(self, hook: str) -> dict[str, tuple[Book, ...]]:
        """For each chip, the books that override this hook and act on it."""
        books = self._with_hook(hook)
        return {chip: tuple(book for book in books if book.acts_on(chip)) for chip in BOX}

    def price(self, wanted: Any) -> int:
        """The price of one chip or of several. Whites cost nothing."""
        price = sum(self.prices[chip] for chip in chips(wanted))
        if type(wanted) is tuple and len(wanted) <= 2:
            self.prices[wanted] = price
        return price

    def baskets(self, on_sale: Chips, coins: int) -> tuple[Basket, ...]:
        """Every basket that `coins` can buy, in order of code."""
        baskets = self._baskets.get((on_sale, coins))
        if baskets is None:
            prices = self.prices
            singles = [(chip,) for chip in on_sale if prices[chip] <= coins]
            pairs = [
                (one, other)
                for (one,), (other,) in combinations(singles, 2)
                if one.color != other.color and prices[one] + prices[other] <= coins
            ]
            if len(self._baskets) > 2000:
                self._baskets.clear()
            found = sorted([(), *singles, *pairs])
            baskets = self._baskets[on_sale, coins] = tuple(map(_BASKETS.setdefault, found, found))
        return baskets

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameSetup) and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return setup_for, (self.rules,)


@lru_cache(maxsize=16)
def setup_for(rules: Rules) -> GameSetup:
    return GameSetup(rules)
