"""Estimates of what a book's action adds when a chip is placed. Not used for buying.

A book that is not named here is taken to do nothing.
"""

import json
from functools import cache, cached_property
from pathlib import Path

from engine import Chip, Goods, View

from .box import B1, GRADED_COLORS, K1, O1, P1, PURPLE_REWARDS, PURPLE_UPGRADES, R1, Y1
from .facts import book_of
from .prices import Prices
from .rivals import black_chances

FACTORS_FILE = Path(__file__).with_name("powers.json")

_RUBY_SPACES = 0.28
_GREEN_GIFTS = {1: (O1,), 2: (B1, R1), 4: (Y1, P1)}


@cache
def fitted_factors() -> dict[str, float]:
    """By book: the spaces that its action is worth, for each unit of `Powers.size`."""
    factors: dict[str, float] = json.loads(FACTORS_FILE.read_bytes())
    return factors


class Powers:
    def __init__(self, view: View, prices: Prices, ruby: float) -> None:
        self._view, self._prices, self._ruby = view, prices, ruby
        self._pot = pot = view.me.pot
        self._colors = [chip.color for chip in pot]
        self._after_white = pot[-1].value if pot and pot[-1].color == "white" else 0
        colored = [chip.value for chip in view.me.bag if chip.color != "white"]
        self._mean_value = sum(colored) / max(len(colored), 1)
        self._white_share = 1 - max(len(colored) - 1, 0) / max(len(view.me.bag) - 1, 1)
        self._blacks: dict[int, float] = {}
        self._purples: dict[int, list[tuple[int, float]]] = {}

    def of(self, chip: Chip) -> tuple[float, float]:
        """The spaces that a colored chip gains, and the points that it is worth besides."""
        value = chip.value
        spaces, extra, worth = value * (1 + self._view.me.doubled), 0.0, 0.0
        match book := book_of(chip.color, self._view.rules):
            case "orange":
                extra = self._view.card == "long-orange"
            case "blue-3":
                worth = _RUBY_SPACES * self._ruby
            case "blue-4":
                worth = _RUBY_SPACES * value * self._prices.point
            case "red-1":
                oranges = self._colors.count("orange")
                extra = (oranges > 0) + (oranges > 2)
            case "red-3":
                extra = self._after_white
            case "yellow-4":
                extra = (1, 2, 3, 0)[min(3, self._colors.count("yellow"))]
            case "green-3":
                extra = value / 2
            case "black":
                worth = self.blacks(self._pot.count(K1) + 1) - self.blacks(self._pot.count(K1))
            case "purple-1" | "purple-2" | "purple-4":
                worth = self._purple(self._pot.count(P1) + 1) - self._purple(self._pot.count(P1))
            case "purple-3":
                worth = self._view.me.space.coins // 10 * self._prices.point
            case _:
                extra = fitted_factors().get(book, 0.0) * self.size(chip)
        return spaces + extra, worth

    def size(self, chip: Chip) -> float:
        """How large the chip's action is here, for books whose worth depends on later draws."""
        value = chip.value
        match book_of(chip.color, self._view.rules):
            case "blue-1":
                return (1 - self._white_share**value) * self._mean_value * (1 + value / 6)
            case "blue-2":
                return float(value**0.5)
            case "yellow-1":
                return self._after_white
            case "yellow-2":
                return 1.0
            case "yellow-3":
                yellows, limit = self._colors.count("yellow"), self._view.me.white_limit
                return max(0, 8 + (yellows >= 2) - limit)
        return 0.0

    @cached_property
    def _neighbors_blacks(self) -> tuple[list[float], list[float]]:
        rivals = self._view.opponents
        return black_chances(rivals[0]), black_chances(rivals[-1])

    def blacks(self, count: int) -> float:
        """What this many blacks in the pot win, less a share of what they leave to neighbors."""
        if count not in self._blacks:
            step, ruby, players = self._prices.droplet, self._ruby, self._view.rules.players
            left, right = self._neighbors_blacks
            one, other = sum(left[:count]), sum(right[:count])
            if players == 2:
                tie = sum(left[count : count + 1]) * (count > 0)
                mine = (one + tie) * step + one * ruby
                theirs = sum(left[max(count, 1) :]) * step + sum(left[count + 1 :]) * ruby
            else:
                mine = (one + other - one * other) * step + one * other * ruby
                theirs = (sum(left[count + 1 :]) + sum(right[count + 1 :])) * (step + ruby) / 2
            self._blacks[count] = mine - theirs / (players - 1)
        return self._blacks[count]

    def _purple(self, count: int) -> float:
        return max([rubies * self._ruby + rest for rubies, rest in self.purple_rewards(count)])

    def purple_rewards(self, count: int) -> list[tuple[int, float]]:
        """What this many purples may choose from: rubies, and the worth of all else."""
        if count not in self._purples:
            prices, book = self._prices, book_of("purple", self._view.rules)
            rewards = [(0, 0.0)]
            for used, goods in enumerate(PURPLE_REWARDS.get(book, ())[:count], start=1):
                rest = prices.goods(Goods(goods.points, 0, goods.droplet, chips=goods.chips))
                rewards.append((goods.rubies, rest - (book == "purple-2") * used * prices.chip(P1)))
            if book == "purple-4":
                rewards += [
                    (0, prices.chip(Chip(f"{old[0]}{higher}")) - prices.chip(old))
                    for old in sorted(set(self._pot))
                    for lower, higher in PURPLE_UPGRADES[:count]
                    if old.value == lower and old.color in GRADED_COLORS
                ]
            self._purples[count] = rewards
        return self._purples[count]

    def at_the_end(self, chip: Chip) -> float:
        """What the chip is worth as one of the last two."""
        if chip.color != "green":
            return 0.0
        match book_of("green", self._view.rules):
            case "green-1":
                return self._ruby
            case "green-2":
                return max(0.0, *map(self._prices.chip, _GREEN_GIFTS[chip.value]))
            case "green-4" if self._view.me.rubies:
                return max(0.0, self._prices.droplet - self._ruby)
        return 0.0

    def at_seven(self, space: float) -> float:
        """What whites of exactly 7 are worth, if a space is worth `space`."""
        worth = self._prices.goods(Goods(droplet=1)) if self._view.card == "exactly-seven" else 0.0
        if self._view.rules.books["green"] == 3:
            worth += space * sum(chip.value for chip in self._pot if chip.color == "green")
        return worth
