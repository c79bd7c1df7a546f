"""How a pot is expected to end, from the whites alone, for a plain player who draws up to a risk.

A real bot plays otherwise. That only makes the measure of luck less sharp, and never biased.
"""

from functools import cache
from typing import NamedTuple

NERVES = (0.0, 0.15, 0.25, 0.35, 0.55)
"""The highest risks at which such players draw."""

Pot = tuple[int, int, int, int, int, bool, float]
"""The bag's W1s, W2s, W3s and colored chips; the room for whites; the flask; and a nerve."""


class Outlook(NamedTuple):
    """Expectations for the rest of a round."""

    share: float = 0.0
    """Of the colored chips in the bag, the share that is drawn."""
    white_spaces: float = 0.0
    explosions: float = 0.0
    flasks: float = 0.0


class Draw(NamedTuple):
    """The next draw from a pot."""

    risk: float
    surprises: tuple[tuple[float, ...], ...]
    """For a colored chip, a W1, a W2 and a W3: the outlook after it, less the mean of all four."""
    gain: float
    """The part of a colored chip's worth that was not expected to be drawn later anyway."""
    endings: tuple[tuple[int, float], ...]
    """The whites after which brewing would end, each with its chance."""


_STOPPED = Outlook()


def risk_of(pot: Pot) -> float:
    w1, w2, w3, colored, room, _, _ = pot
    unsafe = w1 * (room < 1) + w2 * (room < 2) + w3 * (room < 3)
    return unsafe / (w1 + w2 + w3 + colored) if unsafe else 0.0


@cache
def _outlook(pot: Pot) -> Outlook:
    size = sum(pot[:4])
    if not size or risk_of(pot) > pot[-1]:
        return _STOPPED
    return _mean(pot, _outcomes(pot))


def _mean(pot: Pot, outcomes: list[Outlook]) -> Outlook:
    w1, w2, w3, colored = pot[:4]
    size = w1 + w2 + w3 + colored
    share, *rest = (
        (colored * a + w1 * b + w2 * c + w3 * d) / size
        for a, b, c, d in zip(*outcomes, strict=True)
    )
    # A colored chip that comes now is drawn for sure, and no longer only with the others' chance.
    return Outlook(share + bool(colored) * (1 - outcomes[0].share) / size, *rest)


def _outcomes(pot: Pot) -> list[Outlook]:
    """The outlook after a colored chip, a W1, a W2 and a W3."""
    *whites, colored, room, flask, nerve = pot
    w1, w2, w3 = whites
    after = [_outlook((w1, w2, w3, colored - 1, room, flask, nerve)) if colored else _STOPPED]
    for value, count in enumerate(whites, start=1):
        if not count:
            after.append(_STOPPED)
        elif value > room:
            after.append(Outlook(0.0, value, 1.0, 0.0))
        elif _uses_flask(pot, value):
            after.append(_outlook((w1, w2, w3, colored, room, False, nerve))._replace(flasks=1.0))
        else:
            share, spaces, explosions, flasks = _outlook(_with_white(pot, value))
            after.append(Outlook(share, spaces + value, explosions, flasks))
    return after


def _uses_flask(pot: Pot, value: int) -> bool:
    *_, room, flask, _ = pot
    return flask and (value == 3 or (value == 2 and room - value < 3))


def _with_white(pot: Pot, value: int) -> Pot:
    w1, w2, w3, colored, room, flask, nerve = pot
    w1, w2, w3 = w1 - (value == 1), w2 - (value == 2), w3 - (value == 3)
    return w1, w2, w3, colored, room - value, flask, nerve


@cache
def next_draw(pot: Pot) -> Draw:
    if pot[4] < 0:  # Past the limit and not exploded, under second-chance.
        return next_draw((*pot[:4], 0, *pot[5:]))
    outcomes, size, room, nerve = _outcomes(pot), sum(pot[:4]), pot[4], pot[-1]
    mean = _mean(pot, outcomes)
    surprises = tuple(tuple([a - b for a, b in zip(one, mean, strict=True)]) for one in outcomes)
    endings = tuple(
        (value, count / size)
        for value, count in enumerate(pot[:3], start=1)
        if count
        and (
            value > room
            or (not _uses_flask(pot, value) and risk_of(_with_white(pot, value)) > nerve)
        )
    )
    return Draw(risk_of(pot), surprises, 1 - outcomes[0].share, endings)
