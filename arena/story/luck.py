"""Says how lucky a seat was in a game, and in which rounds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.text.english import counted

WHAT_LUCK_IS = "Luck is an estimate of the points that chance gave or took: chips, die and cards."

_WORTH_TELLING = 1.5
"""A round is told only if its luck is this many points: nearly every round has a little."""


class LuckStory(NamedTuple):
    total: str
    rounds: list[str]
    """The luckiest and the unluckiest round, if they are worth telling."""


def luck_story(luck: Sequence[float], explosion_risks: Mapping[int, float]) -> LuckStory:
    """Put a seat's luck by round into words. `explosion_risks` go by round, counted from 1."""
    by_round = dict(enumerate(luck, start=1))
    worst, best = min(by_round, key=by_round.__getitem__), max(by_round, key=by_round.__getitem__)
    told = {}
    if by_round[worst] <= -_WORTH_TELLING:
        risk = explosion_risks.get(worst)
        # An explosion that was certain was no bad luck.
        cause = f"exploded at {risk:.0%} risk, " if risk and risk < 1 else ""
        told[worst] = cause + _how_lucky(by_round[worst])
    if by_round[best] >= _WORTH_TELLING:
        told[best] = _how_lucky(by_round[best])
    rounds = [f"round {number}: {text}" for number, text in sorted(told.items())]
    return LuckStory(f"{_how_lucky(sum(luck))} in this game", rounds)


def _how_lucky(points: float) -> str:
    whole = round(points)
    if not whole:
        return "not lucky and not unlucky"
    return f"about {counted(abs(whole), 'point')} {'lucky' if whole > 0 else 'unlucky'}"
