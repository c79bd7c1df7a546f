"""Fits the expert's network to recorded games, by gradient descent on temporal differences.

For each seat and round, the fit makes these two sides agree, as far as seats differ in them:

    strength after a round  =  the next round's points - its luck + strength after that round

The left side takes the position that was played (`seen`). The right side takes the one that the
best purchases would have given (`ideal`), so that exploring does not count against a position.

Luck is most of a round's result, so taking it out does the work of many more games. How much of
each measured part to take out is fitted too, but is not part of the network.
"""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bots.expert.network import Weights
from training.inputs import CHIPS, COLUMNS
from training.self_play import Samples

Array = NDArray[Any]

_HIDDEN_UNITS = 40
_GAMES_A_STEP = 128
_RATE = 0.004
_DECAY = 16_000
"""Divided by the number of games, this is the weight decay. Much less lets the fit learn noise."""
_STEPS_A_GAME = 0.3
_CARRIED = 0.3
"""The share of a round's error that also counts against the round before: the lambda of TD."""
_UNIT = 3.0
"""The points that an output weight of 1 stands for."""


def _basis(facts: Array) -> Array:
    """The matrix from the facts to the inputs of the fit, which are all of about the same size.

    The inputs are the facts, and the count and total value of all chips and of each book's chips.
    So a rare chip starts from what similar chips are worth.
    """
    books = sorted({name.split()[0] for name in CHIPS})
    sums = []
    for book, by_value in product(["", *books], (False, True)):  # "" matches every book.
        weights = np.zeros(len(COLUMNS))
        for name, chip in CHIPS.items():
            if name.startswith(book) and chip.color != "white":
                weights[COLUMNS[name]] = chip.value if by_value else 1
        sums.append(weights)
    basis = np.column_stack([np.eye(len(COLUMNS)), *sums])
    basis /= np.maximum(1.0, (facts @ basis).std(axis=0))
    return basis.astype(np.float32)


def _slopes(weights: list[Array], basis: Array, means: Array, games: Samples) -> list[Array]:
    """How the squared error changes with each weight, with the next round's strength held fixed."""
    inputs, biases, outputs, luck_shares = weights
    by_fact = basis @ inputs

    def forward(facts: Array) -> tuple[Array, Array, Array]:
        rows = (facts.astype(np.float32) - means).reshape(-1, len(COLUMNS))
        hidden = np.tanh((rows @ by_fact).reshape(*facts.shape[:-1], -1) + biases)
        return rows, hidden, _UNIT * np.einsum("grsh,rh->grs", hidden, outputs[:, 0])

    rows, hidden, strength = forward(games.seen)
    error = strength - games.points + (games.luck * luck_shares).sum(-1)
    error[:, :-1] -= forward(games.ideal)[2][:, 1:]
    for round in reversed(range(error.shape[1] - 1)):
        error[:, round] += _CARRIED * error[:, round + 1]
    taken = games.is_taken
    error -= (error * taken).sum(-1, keepdims=True) / taken.sum(-1, keepdims=True)
    error = (error * taken)[..., None]

    inner = error * outputs * (1 - hidden * hidden)
    by_round = (inner, error * hidden, error * games.luck)
    return [
        basis.T @ (rows.T @ inner.reshape(len(rows), -1)),
        *(part.sum(0).sum(1, keepdims=True) for part in by_round),
    ]


def fit(games: Samples) -> Weights:
    """Fit a new network with Adam. The same games give the same network."""
    rng, (count, rounds, _) = np.random.default_rng(0), games.points.shape
    steps, decay = round(_STEPS_A_GAME * max(count, 500)), _DECAY / max(count, 4000)
    some = games.seen[:5000, :, :2].astype(np.float32)  # The first two seats are always taken.
    means = some.mean(axis=(0, 2))[:, None]
    basis = _basis((some - means).reshape(-1, len(COLUMNS)))
    weights = [
        part.astype(np.float32)
        for part in (
            rng.normal(0, 0.07, (basis.shape[1], _HIDDEN_UNITS)),
            np.tile(rng.normal(0, 0.5, _HIDDEN_UNITS), (rounds, 1, 1)),
            np.tile(rng.normal(0, 0.1, _HIDDEN_UNITS), (rounds, 1, 1)),
            np.full((rounds, 1, games.luck.shape[-1]), 0.5),
        )
    ]
    momenta, squares = ([np.zeros_like(part) for part in weights] for _ in range(2))
    for step in range(1, steps + 1):
        chosen = rng.integers(count, size=_GAMES_A_STEP)
        slopes = _slopes(weights, basis, means, Samples(*(part[chosen] for part in games)))
        rate = _RATE * min(step / 100, 1 - step / steps)
        weights[0] *= 1 - rate * decay
        for part, slope, momentum, square in zip(weights, slopes, momenta, squares, strict=True):
            momentum += 0.1 * (slope - momentum)
            square += 0.01 * (slope * slope - square)
            part -= rate * momentum / (np.sqrt(square / (1 - 0.99**step)) + 1e-3)

    inputs = basis @ weights[0]
    biases, outputs = (weights[1] - means @ inputs)[:, 0], _UNIT * weights[2][:, 0]
    return Weights(
        inputs=dict(zip(COLUMNS, _rounded(inputs), strict=True)),
        biases=_rounded(biases),
        outputs=_rounded(outputs),
    )


def _rounded(rows: Array) -> list[list[float]]:
    return [[round(float(weight), 4) for weight in row] for row in rows]
