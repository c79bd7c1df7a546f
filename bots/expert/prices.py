"""What chips, coins, rubies and steps add to the final lead, after a given round."""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations

from engine import Chip, Goods, PlayerView, View

from .box import COINS_PER_POINT, FIRST_ROUND_ON_SALE, K1, RUBY_PRICE
from .facts import Facts, Holdings, black_facts, chip_facts, own_facts, rules_facts, score_facts
from .network import Network, Strength

_MOST_COINS = 35
_SCORE_STEP = 3
"""A point is priced over this many points up and down, since the round will move all scores."""


class Prices:
    """Each price is the change in the network's estimate of the lead, for one thing more."""

    def __init__(self, view: View, rounds_over: int, network: Network) -> None:
        self._view, self._is_end = view, rounds_over == 9
        players = view.players
        self._scores = [player.score for player in players]
        self._my_chips, self._blacks = view.me.chips, _blacks_in(view)
        self._fact_of = chip_facts(view.rules)
        self._chips: dict[Chip, float] = {}
        if self._is_end:
            self._strengths: list[Strength] = []
            self.droplet, self.flask, self.odd_ruby, self.kept_pair = 0.0, 0.0, 0.0, 1.0
            return
        table = network.after(max(rounds_over, 1)).plus(rules_facts(view.rules))
        self._strengths = [table.plus(self._facts_of(player)) for player in players]
        self.droplet = max(0.0, self.gain({"droplet": 1}))
        self.flask = max(0.0, -self.gain({"flask": -1}))
        self.odd_ruby = max(0.0, self.gain({"odd ruby": 1}))
        self.kept_pair = max(0.0, self.gain({"pairs of rubies": 1}))

    def _facts_of(self, player: PlayerView) -> Facts:
        """A player's facts, as if it had spent its rubies and had a full flask."""
        holdings = Holdings(player.chips, player.droplet, 0, True, player.tube, player.set_aside)
        standing = score_facts(self._scores, player.seat) | black_facts(self._blacks, player.seat)
        return own_facts(holdings, self._view.rules) | standing

    def look_again(self, view: View) -> None:
        """Take a newer view. The prices are kept, because the bags hardly change in a round."""
        self._view = view

    def are_for_other_chips(self, view: View) -> bool:
        """Whether my chips or anyone's blacks have changed since the prices were worked out."""
        return view.me.chips != self._my_chips or _blacks_in(view) != self._blacks

    def gain(self, facts: Facts) -> float:
        """The worth of further facts that are mine alone."""
        return 0.0 if self._is_end else self._strengths[self._view.seat].gain(facts)

    def _lead_gain(self, facts: Callable[[int], Facts]) -> float:
        """The worth of further facts for every seat: my gain, less the mean of the others'."""
        if self._is_end:
            return 0.0
        gains = [strength.gain(facts(seat)) for seat, strength in enumerate(self._strengths)]
        mine = gains.pop(self._view.seat)
        return mine - sum(gains) / len(gains)

    @cached_property
    def point(self) -> float:
        """Whoever falls behind gets rats, so an early point is worth less than a late one."""

        def gain(points: int) -> float:
            now, then = self._scores, self._scores.copy()
            then[self._view.seat] += points
            return self._lead_gain(lambda at: _change(score_facts(now, at), score_facts(then, at)))

        slope = (gain(_SCORE_STEP) - gain(-_SCORE_STEP)) / (2 * _SCORE_STEP)
        return min(1.0, max(0.05, 1 + slope))

    def chip(self, chip: Chip) -> float:
        """The worth of one more such chip in the bag."""
        if chip not in self._chips:
            self._chips[chip] = self._black() if chip == K1 else self.gain({self._fact_of[chip]: 1})
        return self._chips[chip]

    def _black(self) -> float:
        """The worth of one more black, which changes the neighbors' chances too."""
        me, now = self._view.seat, self._blacks
        then = tuple([count + (seat == me) for seat, count in enumerate(now)])

        def facts(seat: int) -> Facts:
            race = _change(black_facts(now, seat), black_facts(then, seat))
            return race | {self._fact_of[K1]: seat == me}

        return self._lead_gain(facts)

    @cached_property
    def coins(self) -> list[float]:
        """The worth of the best basket, for each number of coins."""
        if self._is_end:
            return [coins // COINS_PER_POINT for coins in range(_MOST_COINS + 1)]
        view = self._view
        on_sale = [
            (chip.color, view.price(chip), self.chip(chip))
            for chip, left in view.supply.items()
            if left
            and chip.color != "white"
            and view.round >= FIRST_ROUND_ON_SALE.get(chip.color, 1)
        ]
        best = [0.0] * (_MOST_COINS + 1)
        for (color, price, worth), (other, more, also) in combinations([("", 0, 0.0), *on_sale], 2):
            if color != other and price + more <= _MOST_COINS and worth + also > best[price + more]:
                best[price + more] = worth + also
        for coins in range(1, len(best)):
            best[coins] = max(best[coins], best[coins - 1])
        return best

    def rubies(self, count: int, flask: bool) -> float:
        """The worth of having `count` rubies to spend in step F, with a full or empty flask."""
        pairs, odd = divmod(count, RUBY_PRICE)
        pair = max(self.droplet, self.kept_pair)
        refill = self.flask if flask else max(0.0, self.flask - pair) * (pairs > 0)
        return pairs * pair + odd * min(self.odd_ruby, pair) + refill

    def ruby(self, count: int, flask: bool) -> float:
        """The worth of one more ruby, given that another may still come this round."""
        now, one, two = (self.rubies(count + more, flask) for more in range(3))
        return 0.75 * (one - now) + 0.25 * (two - one)

    def goods(self, goods: Goods) -> float:
        me = self._view.me
        rubies = self.rubies(me.rubies + goods.rubies, me.flask) - self.rubies(me.rubies, me.flask)
        worth = goods.points * self.point + goods.droplet * self.droplet + rubies
        return worth + sum(map(self.chip, goods.chips))


def _blacks_in(view: View) -> tuple[int, ...]:
    return tuple([(player.bag + player.pot).count(K1) for player in view.players])


def _change(before: Facts, after: Facts) -> Facts:
    return {name: after[name] - amount for name, amount in before.items()}
