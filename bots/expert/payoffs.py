"""What a round pays, by where its last chip lies."""

from operator import add

from engine import SPACES, Chip, View

from .box import LAST_CHIP_SPACE
from .prices import Prices
from .rivals import sure_points, worth_of_die, worth_of_finishing
from .scoring import Scoring

Curve = list[float]


def at(curve: Curve, position: float) -> float:
    """Read a curve at a fractional position, by linear interpolation."""
    index = int(position)
    if index >= LAST_CHIP_SPACE:
        return curve[LAST_CHIP_SPACE]
    return curve[index] + (position - index) * (curve[index + 1] - curve[index])


def _smoothed(curve: Curve) -> Curve:
    """Average neighboring spaces, for positions that are only estimates."""
    padded = [curve[0], curve[0], *curve, curve[-1], curve[-1]]
    windows = zip(padded, padded[1:], padded[2:], padded[3:], padded[4:], strict=False)
    return [(a + e) / 8 + (b + c + d) / 4 for a, b, c, d, e in windows]


class Payoffs:
    """A round's payoff by position: `stop` for stopping there, and `boom` for exploding.

    `covered` is for a protected explosion. `stop_near` and `boom_near` are smoothed.
    """

    def __init__(self, view: View, prices: Prices, for_the_win: bool) -> None:
        me, card = view.me, view.card
        self.ruby = prices.ruby(me.rubies, me.flask)
        coins, point = prices.coins, prices.point
        on_ruby = self.ruby * (1 + (card == "extra-ruby")) + 2 * point * (card == "ruby-points")
        parts = [
            (space.points * point, coins[space.coins], space.ruby * on_ruby) for space in SPACES[1:]
        ]
        self._plain = [points + bought + ruby for points, bought, ruby in parts]
        self._plain_exploded = [max(points, bought) + ruby for points, bought, ruby in parts]
        faces = 4 * point + self.ruby + prices.droplet + max(0.0, prices.chip(Chip("O1")))
        denied = 1 + 1 / (view.rules.players - 1)
        self._die = faces / 6 * (1 + (card == "double-die")) * denied
        self._for_the_win = for_the_win and view.round == 9
        self.boom, self.boom_near = self._plain_exploded, _smoothed(self._plain_exploded)
        self._plain_near = _smoothed(self._plain)

    def meet(self, view: View) -> None:
        """Bring the curves up to date with the opponents' pots."""
        die = self.die = worth_of_die(view, self._die)
        self.stop: Curve = list(map(add, self._plain, die))
        self.stop_near: Curve = list(map(add, self._plain_near, die))
        self.covered = self._plain
        self.scale = 1.0
        """What a point is worth on these curves."""
        if self._for_the_win:
            worth = worth_of_finishing(view)
            sure = sure_points(view.me, Scoring(view.rules, view.card))
            by_points = [worth(sure + points) for points in range(28)]
            by_points += by_points[-1:] * 25
            now = self.stop[view.me.space.index - 1]
            self.scale = (at(by_points, now + 2) - at(by_points, max(0, now - 1))) / 3
            self.stop, self.boom, self.covered = (
                [at(by_points, points) for points in curve]
                for curve in (self.stop, self._plain_exploded, self._plain)
            )
            self.stop_near, self.boom_near = _smoothed(self.stop), _smoothed(self.boom)
