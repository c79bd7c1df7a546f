"""Fits what each outcome of chance is worth, for `arena/luck`.

    python -m training.fit_luck

Seeded games of varied bots are played under all books and table sizes. The meter is run with
vectors in place of weights, which gives what each weight multiplies. A seat's final score is then
regressed on those, by turns for the weights and for the shares in which luck reaches other seats.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from arena.luck.meter import LuckMeter
from arena.luck.worth import FILE, Weights, Worth
from bots import gardener, house, investor
from engine import Decision, Game, Rules, View
from engine.board import ROUNDS
from engine.rules import MAX_PLAYERS, MIN_PLAYERS

Array = NDArray[Any]
Player = Callable[[View, Decision], object]

_MOST_NAMES = 150
_KNOTS = (1, 3, 5, 8, 9)
"""A weight is fitted for these rounds, and lies on a line between them."""
_BY_ROUND = np.array([np.interp(range(1, ROUNDS + 1), _KNOTS, one) for one in np.eye(len(_KNOTS))])
_RIDGE = 30.0
_RISKS = (0.0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.45)
_BUYERS = ("house", "house", "gardener", "investor")


def _player(risk: float, buyer: str, keeps_flask: bool) -> Player:
    def choose(view: View, decision: Decision) -> object:
        if decision.kind == "should_draw":
            return view.me.explosion_chance <= risk
        if decision.kind == "use_flask" and keeps_flask:
            return view.me.pot[-1].value == 3
        if decision.kind == "buy" and buyer != "house":
            return {"gardener": gardener, "investor": investor}[buyer].buy(view, decision.choices)
        return house.choose(view, decision)

    return choose


class Sample(NamedTuple):
    """One game."""

    parts: Array
    """By seat, round, share and name."""
    common: Array
    """By round and name."""
    scores: tuple[int, ...]
    groups: list[object]
    """By seat: all that is not chance, and moves its mean score."""


@cache
def _vector_weights() -> tuple[Weights, dict[str, int]]:
    """Weights that are unit vectors, and the place of each name. Trial games find the names."""
    places: dict[str, int] = {}
    units = np.eye(_MOST_NAMES, dtype=np.float32)
    worth = Worth(lambda name: units[places.setdefault(name, len(places))])
    weights = Weights([worth] * ROUNDS, {})
    for mine in range(4):
        for rivals in range(3):
            worth.weight(f"{mine} blacks beside {rivals}")
    for seed in range(30):
        game = Game(rules := Rules(2, books="random"), seed)
        game.play_out(house.choose)
        LuckMeter(rules, weights).add(game.raw_events)
    return weights, places


def play(seed: str) -> Sample:
    rng = Random(seed)
    rules = Rules(
        rng.choice((4, 4, 4, 4, 3, 2)),
        books=rng.choice((1, 1, 1, "random", "random", "random", "random")),
        cards=rng.random() < 0.85,
        test_tubes=rng.random() < 0.1,
    )
    seats = range(rules.players)
    styles = [(rng.choice(_RISKS), rng.choice(_BUYERS), rng.random() < 0.4) for _ in seats]
    players = [_player(*style) for style in styles]
    game = Game(rules, seed)
    result = game.play_out(lambda view, decision: players[view.seat](view, decision))
    assert result
    weights, places = _vector_weights()
    known = len(places)
    meter = LuckMeter(rules, weights)
    meter.add(game.raw_events)
    assert len(places) == known, "the trial games missed a name"
    zero = np.zeros(_MOST_NAMES, np.float32)
    parts = [[[zero + part for part in one.parts(seat)] for one in meter.rounds] for seat in seats]
    return Sample(
        np.array(parts, np.float16)[..., :known],
        np.array([zero + one.common for one in meter.rounds])[:, :known],
        result.scores,
        [(*style[:2], str(rules.books), rules.cards) for style in styles],
    )


def _less_group_means(samples: list[Sample]) -> Array:
    """The scores, less what the bot's style, the rules and the table's size explain."""
    scores = np.array([score for one in samples for score in one.scores], float)
    for groups in (
        [group for one in samples for group in one.groups],
        [len(one.scores) for one in samples for _ in one.scores],
    ):
        rows = defaultdict(list)
        for row, group in enumerate(groups):
            rows[group].append(row)
        for members in rows.values():
            scores[members] -= scores[members].mean()
    return scores


def _ridge(inputs: Array, targets: Array, strength: float) -> Array:
    gram = (inputs.T @ inputs).astype(float) + strength * np.eye(inputs.shape[1])
    solved: Array = np.linalg.solve(gram, inputs.T @ targets.astype(inputs.dtype))
    return solved


def fit(samples: list[Sample]) -> dict[str, Any]:
    targets = _less_group_means(samples)
    sizes = np.array([len(one.scores) for one in samples for _ in one.scores])
    usual = np.tile(np.array([1, 1, 0, 0], np.float32), (ROUNDS, 1))
    shares = {players: usual.copy() for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
    by_round = _BY_ROUND.astype(np.float32)
    for _ in range(2):
        rows = [
            by_round @ ((one.parts * shares[len(one.scores)][..., None]).sum(2) + one.common)
            for one in samples
        ]
        inputs = np.concatenate(rows).reshape(len(targets), -1)
        solved = _ridge(inputs, targets, _RIDGE).reshape(len(_KNOTS), -1)
        weights = (by_round.T @ solved).astype(np.float32)
        parts = np.concatenate([(one.parts * weights[:, None]).sum(3) for one in samples])
        common = np.array([(one.common * weights).sum() for one in samples for _ in one.scores])
        left = targets - common - (parts * usual).sum((1, 2))
        for players in shares:
            mine = sizes == players
            inputs = parts[mine].reshape(mine.sum(), -1)
            change = _ridge(inputs, left[mine], 10 * _RIDGE)
            shares[players] = (usual + change.reshape(ROUNDS, -1)).astype(np.float32)
            left[mine] -= inputs @ change
        click.echo(f"The variance is cut {targets.var() / left.var():.2f}-fold.")

    def rounded(values: Array) -> list[float]:
        return [round(float(value), 3) for value in values]

    return {
        "weights": {name: rounded(weights[:, at]) for name, at in _vector_weights()[1].items()},
        "shares": {players: list(map(rounded, rows)) for players, rows in shares.items()},
    }


@click.command()
@click.option("--games", default=12_000)
def main(games: int) -> None:
    with ProcessPoolExecutor() as workers:
        seeds = [f"luck {number}" for number in range(games)]
        found = fit(list(workers.map(play, seeds, chunksize=50)))
    sections = (
        f' "{section}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(row)}' for name, row in rows.items())
        + "\n }"
        for section, rows in found.items()
    )
    FILE.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
