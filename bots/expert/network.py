"""The small neural network that says how strong a player's position is between two rounds.

Only differences mean something: a player's strength, less the mean of the others', is the lead
that the player can expect to gain in the rounds that are left.
"""

import json
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from math import tanh
from operator import add, mul
from pathlib import Path
from typing import TypedDict

from .facts import Facts

FILE = Path(__file__).with_name("network.json")


class Weights(TypedDict):
    """Each list has a number for each unit of the one hidden layer, which all rounds share."""

    inputs: dict[str, list[float]]
    """By fact. A fact that is not here counts for nothing."""
    biases: list[list[float]]
    """After each of the rounds 1 to 8."""
    outputs: list[list[float]]
    """After each of the rounds 1 to 8."""


class Network:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._nothing = [0.0] * len(weights["biases"][0])
        self.effect = lru_cache(maxsize=4096)(self._effect)

    def _effect(self, fact: str, amount: float) -> list[float]:
        """What this amount of a fact adds to each hidden unit."""
        return [amount * weight for weight in self._weights["inputs"].get(fact, self._nothing)]

    def after(self, round: int) -> "Strength":
        """The strength after this round, with no facts yet."""
        biases, outputs = self._weights["biases"], self._weights["outputs"]
        return Strength(self, biases[round - 1], outputs[round - 1])


class Strength:
    """The network's view of one player. Facts are added, so a small change is quick to try."""

    def __init__(self, network: Network, sums: list[float], outputs: list[float]) -> None:
        self._network, self._sums, self._outputs = network, sums, outputs

    def _sums_with(self, facts: Facts) -> Iterable[float]:
        sums: Iterable[float] = self._sums
        for fact, amount in facts.items():
            if amount:
                sums = map(add, sums, self._network.effect(fact, amount))
        return sums

    def plus(self, facts: Facts) -> "Strength":
        return Strength(self._network, list(self._sums_with(facts)), self._outputs)

    def _points_with(self, facts: Facts) -> float:
        points: float = sum(map(mul, self._outputs, map(tanh, self._sums_with(facts))))
        return points

    @cached_property
    def points(self) -> float:
        return self._points_with({})

    def gain(self, facts: Facts) -> float:
        """The points that these further facts add."""
        return self._points_with(facts) - self.points if any(facts.values()) else 0.0


@cache
def fitted() -> Network:
    return Network(json.loads(FILE.read_bytes()))
