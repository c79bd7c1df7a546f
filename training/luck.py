"""Measures how lucky each seat was in a round, as numbers whose expectation is zero.

Luck is most of a round's result. A regression that is told the luck learns as much from one game
as it otherwise would from several, and is no more biased.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import Chip, Game, PlayerView
from engine.reference import reference

Vector = NDArray[np.float64]

_CARDS = list(reference()["cards"])
_FACES = list(reference()["die"])
_FEATURES = 10


class Draw(NamedTuple):
    before: PlayerView
    event: int
    """How many events came before it."""


def _features(before: PlayerView) -> dict[Chip, tuple[float, ...]]:
    """What is good or bad about each chip that could come."""
    room, bag = before.white_limit - before.white_total, before.bag
    whites = sum([chip.value for chip in bag if chip.color == "white"])
    spaces_for_a_white = sum([chip.value for chip in bag]) / (whites + 1)
    features: dict[Chip, tuple[float, ...]] = {}
    for chip in dict.fromkeys(bag):
        color, value = chip.color, chip.value
        white = value * (color == "white")
        explodes = white > max(room, 0)
        features[chip] = (
            explodes,
            explodes * before.space.index,
            value,
            white * (not explodes),
            white * (not explodes) * spaces_for_a_white,
            color == "white",
            color == "black",
            color == "purple",
            color == "green" and room < 3,
            value * (color == "blue"),
        )
    return features


def luck_of_round(game: Game, draws: list[Draw], first_event: int) -> Vector:
    """Return a row for each seat: the luck of its draws, then of its rolls of the die."""
    log = game.raw_events
    luck = np.zeros((game.rules.players, _FEATURES + len(_FACES)))
    for before, event in draws:
        while log[event][0] not in ("place", "set_aside") or log[event][1] != before.seat:
            event += 1
        features, bag = _features(before), before.bag
        weights = [(chip == log[event][2]) - bag.count(chip) / len(bag) for chip in features]
        luck[before.seat, :_FEATURES] += np.dot(weights, list(features.values()))
    for _, seat, rolled in (event for event in log[first_event:] if event[0] == "roll"):
        luck[seat, _FEATURES:] += [(face == rolled) - _FACES.count(face) / 6 for face in _FACES]
    return luck


def luck_of_card(card: str | None) -> list[float]:
    return [(card is not None) * ((card == other) - 1 / len(_CARDS)) for other in _CARDS]
