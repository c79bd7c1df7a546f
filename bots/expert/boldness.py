"""How much a gamble is worth before round 9: more to a player who is unlikely to win without it."""

from collections.abc import Callable
from math import exp, expm1, log, sqrt

from engine import PlayerView, View

from .prices import Prices
from .rivals import reach_of
from .scoring import State

_VARIANCE_A_ROUND = 9.0
"""Of my lead over the best rival, in points squared."""
_MOST = 0.25


def boldness(view: View, prices: Prices, space: float) -> float:
    """By what share a point gained raises the worth of the next. Below zero for a likely winner.

    The chance to win is taken to be a normal curve over the expected lead. `space` is what one
    space of the pot is worth.
    """

    def standing(player: PlayerView) -> float:
        bag = sum([prices.chip(chip) for chip in player.chips if chip != "K1"])
        pot = space * reach_of(player) * (0.6 if player.exploded else 1.0)
        held = player.droplet * prices.droplet + player.rubies * prices.kept_ruby
        return player.score * prices.point + bag + pot + held

    variance = _VARIANCE_A_ROUND * (9.5 - view.round)
    softness = 0.45 * sqrt(variance)
    mine = standing(view.me)
    # The best of several rivals will end above the one who is best now.
    behind = softness * log(sum([exp((standing(one) - mine) / softness) for one in view.opponents]))
    return max(-_MOST, min(_MOST, behind / variance))


def bent(
    finished: Callable[[State, int], float], now: State, boldness: float
) -> Callable[[State, int], float]:
    """Bend the values of finished pots. Near that of the pot `now`, gaps keep their size."""
    middle = finished(now, now.position + 1)

    def value(state: State, space: int) -> float:
        return expm1(boldness * (finished(state, space) - middle)) / boldness

    return value if boldness else finished
