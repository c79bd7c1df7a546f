"""The small neural network that says how strong a player's position is between two rounds.

Only differences mean something: a player's strength, less the mean of the others', is the lead
that the player can expect to gain in the rounds that are left.
"""

import json
from functools import cache, cached_property
from math import tanh
from operator import mul
from pathlib import Path
from typing import NamedTuple

from .facts import Facts

FILE = Path(__file__).with_name("network.json")


class Network(NamedTuple):
    """One hidden layer, which all rounds share."""

    inputs: dict[str, list[float]]
    """Each fact's weight for each hidden unit. A fact that is not here counts for nothing."""
    biases: list[list[float]]
    """Each hidden unit's bias, after each of the rounds 1 to 8."""
    outputs: list[list[float]]
    """Each hidden unit's weight in the strength, after each of the rounds 1 to 8."""

    def after(self, round: int) -> "Strength":
        """The strength after this round, with no facts yet."""
        return Strength(self.inputs, self.biases[round - 1], self.outputs[round - 1])


class Strength:
    """The network's view of one player. Facts are added, so a small change is quick to try."""

    def __init__(
        self, inputs: dict[str, list[float]], sums: list[float], outputs: list[float]
    ) -> None:
        self._inputs, self._sums, self._outputs = inputs, sums, outputs

    def plus(self, facts: Facts) -> "Strength":
        sums = self._sums
        for name, amount in facts.items():
            if amount and (weights := self._inputs.get(name)):
                sums = [so_far + amount * weight for so_far, weight in zip(sums, weights)]  # noqa: B905
        return Strength(self._inputs, sums, self._outputs)

    @cached_property
    def points(self) -> float:
        return sum(map(mul, self._outputs, map(tanh, self._sums)))

    def gain(self, facts: Facts) -> float:
        """The points that these further facts add."""
        return self.plus(facts).points - self.points


@cache
def fitted() -> Network:
    return Network(**json.loads(FILE.read_bytes()))
