"""Guesses at how the opponents' pots will end this round."""

from collections.abc import Callable
from math import exp
from operator import mul

from engine import SPACES, PlayerView, View

_FULL = 52
_EXPLODES = 0.25
"""How often a pot that is still brewing is taken to explode."""
_BEATEN = [
    _EXPLODES + (1 - _EXPLODES) / (1 + exp(-lead / 2.2)) for lead in range(-_FULL, _FULL + 1)
]


def _reach(player: PlayerView) -> float:
    """Estimate the space on which the player's last chip will lie."""
    position = player.space.index - 1
    if player.stopped:
        return position
    bag = player.bag
    whites = bag.count("W1") + 2 * bag.count("W2") + 3 * bag.count("W3")
    share = max(0.0, player.white_limit - player.white_total - 1.2) / (whites + 1)
    return min(_FULL, position + 1 + 1.1 * share * sum([chip.value for chip in bag]))


def worth_of_die(view: View, roll: float) -> list[float]:
    """The value of the die by position: `roll` times the chance that no safe pot is further."""
    chances = [roll] * (_FULL + 1)
    for player in view.opponents:
        if player.exploded:
            continue
        reach = round(_reach(player))
        if player.stopped:
            chances[:reach] = [0.0] * reach
        else:
            chances = list(map(mul, chances, _BEATEN[_FULL - reach :]))
    return chances


def sure_points(player: PlayerView) -> float:
    """The points that a player ends round 9 with, apart from those of the scoring space."""
    return player.score + player.rubies // 2 + min(2, 0.9 * player.pot.count("P1"))


def worth_of_finishing(view: View) -> Callable[[float], float]:
    """Return a function that values a final score, mostly by its chance to win."""
    guesses = []
    for player in view.opponents:
        space = SPACES[round(_reach(player)) + 1]
        kept = 1.0 if player.stopped else 0.8  # The chance that its coins count too.
        if player.exploded and not player.protected:
            kept = 0.0
        guess = sure_points(player) + space.points + kept * (space.coins // 5) + 0.4
        guesses.append((guess, 0.5 if player.stopped else 2.0))

    def worth(score: float) -> float:
        win, above = 1.0, 0.0
        for guess, spread in guesses:
            chance = 1 / (1 + exp(min(50, (guess - score) / spread)))
            win *= chance
            above += chance
        return 10 * win + above + 0.12 * score

    return worth
