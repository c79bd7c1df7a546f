"""Rough estimates of what a book's action adds when a chip is placed. Not used for buying."""

from engine import Chip, Goods, View
from engine.chips import B1, O1, P1, R1, Y1

from .facts import book_of
from .prices import Prices

_RUBY_SPACES = 0.28
_GREEN_GIFTS = {1: (O1,), 2: (B1, R1), 4: (Y1, P1)}


class Powers:
    def __init__(self, view: View, prices: Prices, ruby: float) -> None:
        self._view, self._prices, self._ruby = view, prices, ruby
        self._pot = pot = view.me.pot
        self._colors = [chip.color for chip in pot]
        self._after_white = pot[-1].value if pot and pot[-1].color == "white" else 0
        colored = [chip.value for chip in view.me.bag if chip.color != "white"]
        self._mean_value = sum(colored) / max(len(colored), 1)
        self._white_share = 1 - max(len(colored) - 1, 0) / max(len(view.me.bag) - 1, 1)

    def of(self, chip: Chip) -> tuple[float, float]:
        """The spaces that a colored chip gains, and the points that it is worth besides."""
        value, color = chip.value, chip.color
        spaces, extra, worth = value * (1 + self._view.me.doubled), 0.0, 0.0
        match book_of(color, self._view.rules):
            case "orange":
                extra = self._view.card == "long-orange"
            case "blue-1":
                extra = (1 - self._white_share**value) * self._mean_value * (1 + value / 6)
            case "blue-2":
                extra = 1.3 * value**0.5
            case "blue-3":
                worth = _RUBY_SPACES * self._ruby
            case "blue-4":
                worth = _RUBY_SPACES * value * self._prices.point
            case "red-1":
                oranges = self._colors.count("orange")
                extra = (oranges > 0) + (oranges > 2)
            case "red-3":
                extra = self._after_white
            case "yellow-1":
                extra = 1.2 * self._after_white
            case "yellow-2":
                extra = 1.0
            case "yellow-3":
                extra = 3.2 * (self._colors.count("yellow") in (0, 2))
            case "yellow-4":
                extra = (1, 2, 3, 0)[min(3, self._colors.count("yellow"))]
            case "green-3":
                extra = value / 2
            case "black":
                worth = self._black()
            case _ if color == "purple":
                worth = self._purple(self._colors.count("purple"))
        return spaces + extra, worth

    def _black(self) -> float:
        mine, worth = self._pot.count("K1"), 0.0
        duel = 0.6 * self._prices.droplet + 0.5 * self._ruby
        rivals = self._view.opponents
        for rival in (rivals[0], rivals[-1]):
            theirs = rival.pot.count("K1") + (0 if rival.stopped else 0.3 * rival.bag.count("K1"))
            worth += max(0.0, 1 - abs(theirs - mine)) * duel
        return worth

    def _purple(self, placed: int) -> float:
        prices = self._prices
        match self._view.rules.books["purple"]:
            case 1:
                third = max(0.0, prices.point + prices.droplet - self._ruby)
                return (prices.point, self._ruby, third, 0.0)[min(placed, 3)]
            case 2:
                return 2 * prices.point * (placed < 3)
            case 3:
                return self._view.me.space.coins // 10 * prices.point
        return 0.7 * prices.droplet * (placed < 3)

    def at_the_end(self, chip: Chip) -> float:
        """What the chip is worth as one of the last two."""
        if chip.color != "green":
            return 0.0
        match self._view.rules.books["green"]:
            case 1:
                return self._ruby
            case 2:
                return max(0.0, *map(self._prices.chip, _GREEN_GIFTS[chip.value]))
            case 4 if self._view.me.rubies:
                return max(0.0, self._prices.droplet - self._ruby)
        return 0.0

    def at_seven(self, space: float) -> float:
        """What whites of exactly 7 are worth, if a space is worth `space`."""
        worth = self._prices.goods(Goods(droplet=1)) if self._view.card == "exactly-seven" else 0.0
        if self._view.rules.books["green"] == 3:
            worth += space * sum(chip.value for chip in self._pot if chip.color == "green")
        return worth
