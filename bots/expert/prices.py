"""What chips, coins, rubies and steps are worth in final points, after a given round."""

import json
from functools import cache, cached_property
from itertools import combinations
from pathlib import Path

from engine import Chip, Goods, Rules, View

from .facts import Facts, black_gains, chip_facts, facts_of, one_more

Weights = list[tuple[str, str, list[float]]]
"""Two facts, and what their product adds to what is still to come, after rounds 1 to 8."""

_MOST_COINS = 35
_BEHIND = 0.6
"""How often somebody is taken to be ahead of me."""
_ON_SALE_FROM = {"yellow": 2, "purple": 3, "white": 99}


def model_for(rules: Rules) -> str:
    return "set-1" if set(rules.books.values()) == {1} and not rules.test_tubes else "any"


@cache
def fitted(model: str) -> Weights:
    """Load a model's weights."""
    terms = json.loads(Path(__file__).with_name(f"{model}.json").read_bytes())
    return [(one, other, by_round) for one, other, by_round in terms]


class Prices:
    def __init__(self, view: View, rounds_over: int, weights: Weights) -> None:
        self._view = view
        self._is_end = rounds_over == 9
        self._slopes: Facts = {}
        self._product_weights: dict[tuple[str, str], float] = {}
        self._chips: dict[Chip, float] = {}
        self._chip_facts: dict[Chip, Facts] = {}
        if not self._is_end:
            self._differentiate(facts_of(view, view.me.chips), weights, max(rounds_over, 1) - 1)
        # Whoever falls behind gets rats, so an early point is worth less than a late one.
        point = 1 + self.slope("lead") - _BEHIND * self.slope("behind")
        self.point = min(1.0, max(0.1, point))
        self.droplet = max(0.0, self.slope("droplet"))
        self.flask = max(0.0, self.slope("flask"))
        self.kept_ruby = 0.5 if self._is_end else max(0.0, self.slope("rubies"))

    def _differentiate(self, facts: Facts, weights: Weights, column: int) -> None:
        slopes, known = self._slopes, facts.get
        for one, other, by_round in weights:
            weight = by_round[column]
            slopes[one] = slopes.get(one, 0) + weight * known(other, 0)
            if other != "1":
                slopes[other] = slopes.get(other, 0) + weight * known(one, 0)
                self._product_weights[one, other] = weight

    def look_again(self, view: View) -> None:
        """Take a newer view. The slopes are kept, because the bag hardly changes in a round."""
        self._view = view

    def count_blacks_again(self) -> None:
        """Forget the value of a black, because others may have bought some since brewing."""
        self._chips.pop(Chip("K1"), None)

    def slope(self, fact: str) -> float:
        return self._slopes.get(fact, 0.0)

    def _interaction(self, one: Facts, other: Facts) -> float:
        """The second-order part of the value: the weighted products of two sets of facts."""
        bend = self._product_weights.get
        return sum([bend((a, b), 0) * x * y for a, x in one.items() for b, y in other.items()])

    def chip(self, chip: Chip) -> float:
        """The value of one more such chip in the bag."""
        if chip not in self._chips:
            adds = self._chip_facts[chip] = chip_facts(chip, self._view.rules)
            worth = sum([self.slope(fact) * amount for fact, amount in adds.items()])
            self._chips[chip] = (
                worth + self._interaction(adds, adds) + (chip == "K1" and self._black())
            )
        return self._chips[chip]

    def _black(self) -> float:
        """What one more black wins from its book, given that later buyers may take one too."""
        view = self._view
        blacks = tuple([player.count("K1") for player in view.players])
        now = worth = self._black_among(blacks)
        buying = view.decision is not None and view.decision.kind == "buy"
        turns = [(seat + 1 - view.round) % len(blacks) for seat in range(len(blacks))]
        takes_one = 0.4 * max(0.0, 1 - (view.round - 1) / 6)
        for rival in view.opponents:
            later = turns[rival.seat] > turns[view.seat] and rival.space.coins >= view.price("K1")
            if later or not buying:
                worth += takes_one * (self._black_among(one_more(blacks, rival.seat)) - now)
        return worth

    def _black_among(self, blacks: tuple[int, ...]) -> float:
        step, ruby = black_gains(blacks, self._view.seat)
        return step * self.slope("black step") + ruby * self.slope("black ruby")

    def together(self, one: Chip, other: Chip) -> float:
        """What two chips are worth beyond the sum of their prices. Both must have been priced."""
        first, second = self._chip_facts[one], self._chip_facts[other]
        return self._interaction(first, second) + self._interaction(second, first)

    @cached_property
    def coins(self) -> list[float]:
        """The value of the best basket, for each number of coins."""
        if self._is_end:
            return [coins // 5 for coins in range(_MOST_COINS + 1)]
        view = self._view
        on_sale = [
            (chip.color, view.price(chip), self.chip(chip))
            for chip, left in view.supply.items()
            if left and view.round >= _ON_SALE_FROM.get(chip.color, 1)
        ]
        best = [0.0] * (_MOST_COINS + 1)
        for (color, price, worth), (other, more, also) in combinations([("", 0, 0.0), *on_sale], 2):
            if color != other and price + more <= _MOST_COINS and worth + also > best[price + more]:
                best[price + more] = worth + also
        for coins in range(1, len(best)):
            best[coins] = max(best[coins], best[coins - 1])
        return best

    def rubies(self, count: int, flask: bool) -> float:
        """The value of having `count` rubies to spend in step F, with a full or empty flask."""
        pairs, odd = divmod(count, 2)
        if self._is_end:
            return pairs
        pair = max(self.droplet, 2 * self.kept_ruby)
        refill = self.flask if flask else max(0.0, self.flask - pair) * (pairs > 0)
        return pairs * pair + odd * min(self.kept_ruby, pair) + refill

    def ruby(self, count: int, flask: bool) -> float:
        """The value of one more ruby, given that another may still come this round."""
        now, one, two = (self.rubies(count + more, flask) for more in range(3))
        return 0.75 * (one - now) + 0.25 * (two - one)

    def goods(self, goods: Goods) -> float:
        me = self._view.me
        rubies = self.rubies(me.rubies + goods.rubies, me.flask) - self.rubies(me.rubies, me.flask)
        worth = goods.points * self.point + goods.droplet * self.droplet + rubies
        return worth + sum(map(self.chip, goods.chips))
