"""Guesses at how the opponents' pots will end this round."""

from collections.abc import Callable
from math import comb, exp
from operator import mul
from typing import NamedTuple

from engine import SPACES, PlayerView, View

from .box import COINS_PER_POINT, K1, LAST_CHIP_SPACE, P1
from .scoring import Scoring, final_score

WIN, PLACE, POINT = 10.0, 0.5, 0.2
"""What round 9 is played for: first place, each rival left behind, and each point.

With less for a point, it gives up more points in hopeless gambles, and wins no more often.
"""

_EXPLODES = 0.25
"""How often a pot that is still brewing is taken to explode."""
_BEATEN = [
    _EXPLODES + (1 - _EXPLODES) / (1 + exp(-lead / 2.2))
    for lead in range(-LAST_CHIP_SPACE, LAST_CHIP_SPACE + 1)
]
_EXPLODES_AT_LAST = 0.3
_POINTS_A_SPACE = 0.43
"""In round 9, with the coins."""


def _share(player: PlayerView) -> float:
    """Estimate the share of its bag that the player will still draw."""
    if player.stopped:
        return 0.0
    bag = player.bag
    whites = bag.count("W1") + 2 * bag.count("W2") + 3 * bag.count("W3")
    return max(0.0, player.white_limit - player.white_total - 1.2) / (whites + 1)


def reach_of(player: PlayerView) -> float:
    """Estimate the space on which the player's last chip will lie."""
    position = player.space.index - 1
    if player.stopped:
        return position
    further = 1 + 1.1 * _share(player) * sum([chip.value for chip in player.bag])
    return min(LAST_CHIP_SPACE, position + further)


def black_chances(player: PlayerView) -> list[float]:
    """The chance of each number of blacks in the player's finished pot."""
    left = 0 if player.stopped else player.bag.count(K1)
    each = min(1.0, _share(player) + 0.05)
    more = [comb(left, n) * each**n * (1 - each) ** (left - n) for n in range(left + 1)]
    return [0.0] * player.pot.count(K1) + more


def blacks_of(player: PlayerView) -> int:
    """The likeliest number of blacks in the player's finished pot."""
    chances = black_chances(player)
    return chances.index(max(chances))


def worth_of_die(view: View, roll: float, brewing_only: bool = False) -> list[float]:
    """The value of the die by position: `roll` times the chance that no safe pot is further."""
    chances = [roll] * (LAST_CHIP_SPACE + 1)
    for player in view.opponents:
        if player.exploded or (brewing_only and player.stopped):
            continue
        reds = sum([red.value for red in player.set_aside])
        reach = min(LAST_CHIP_SPACE, round(reach_of(player)) + reds)
        if player.stopped:
            chances[:reach] = [0.0] * reach
        else:
            chances = list(map(mul, chances, _BEATEN[LAST_CHIP_SPACE - reach :]))
    return chances


def sure_points(player: PlayerView, scoring: Scoring) -> float:
    """The points that a player ends round 9 with, apart from its space, greens, blacks and die."""
    state = scoring.state_of(player)._replace(pot=(P1,) * player.pot.count(P1))
    return final_score(scoring.last_harvest(state, 0, (0, 0)), scoring.tube_of(player))


class Guess(NamedTuple):
    """A rival's final score in round 9."""

    score: float
    spread: float
    risk: float
    """The chance that it will yet explode, and score `lost` less."""
    lost: float

    def below(self, score: float) -> float:
        """The chance that it ends below this score."""
        safe = 1 / (1 + exp(min(50, (self.score - score) / self.spread)))
        exploded = 1 / (1 + exp(min(50, (self.score - self.lost - score) / self.spread)))
        return safe + self.risk * (exploded - safe)


def guess_of(player: PlayerView, view: View, scoring: Scoring) -> Guess:
    state, players = scoring.state_of(player), view.players
    neighbors = [blacks_of(players[(player.seat + side) % len(players)]) for side in (1, -1)]
    harvest = scoring.last_harvest(state, state.position + 1, (neighbors[0], neighbors[1]))
    score = final_score(harvest, scoring.tube_of(player))
    reach = reach_of(player) + sum([red.value for red in state.aside])
    reach = min(LAST_CHIP_SPACE, reach + 3 * scoring.gets_last_look(state))
    further = reach - state.position
    if player.stopped:
        return Guess(score + _POINTS_A_SPACE * further + 0.3 * (not state.exploded), 0.4, 0.0, 0.0)
    chips = 0.7 * _share(player) * (state.bag.count(P1) + 0.3 * state.bag.count(K1))
    lost = SPACES[round(reach) + 1].coins // COINS_PER_POINT
    score_then = score + _POINTS_A_SPACE * further + chips + 0.5
    return Guess(score_then, 0.55 + 0.07 * further, _EXPLODES_AT_LAST, lost)


def worth_of_finishing(view: View) -> Callable[[float], float]:
    """Return a smooth function that values a final score, mostly by its chance to win."""
    scoring = Scoring(view.rules, view.card)
    guesses = [guess_of(player, view, scoring) for player in view.opponents]

    def worth(score: float) -> float:
        win, above = 1.0, 0.0
        for guess in guesses:
            chance = guess.below(score)
            win *= chance
            above += chance
        return WIN * win + PLACE * above + POINT * score

    return worth
