"""Rollouts a second through `view.solo`, beside those through `view.simulate`.

    python -m benchmarks.rollouts

`house` answers in both. They take turns on the same views, timed in CPU seconds, and the median
ratio counts. Each view gets as many rollouts as a bot might give one decision.
"""

from collections.abc import Callable, Sequence
from random import Random
from statistics import median
from time import process_time

import click
from tabulate import tabulate

from bots import house
from engine import Game, Rules, View, make_view

ROLLOUTS = 30
"""From each view."""


def whole_table(view: View, rng: Random) -> None:
    for _ in range(ROLLOUTS):
        view.simulate(rng).play_out(house.choose, until="round")


def own_pot(view: View, rng: Random) -> None:
    solo = view.solo()
    for _ in range(ROLLOUTS):
        solo.play_out(house.choose, rng)


def rate(roll_out: Callable[[View, Random], None], views: Sequence[View]) -> float:
    rng, started = Random(1), process_time()
    for view in views:
        roll_out(view, rng)
    return len(views) * ROLLOUTS / (process_time() - started)


def draws_of(rules: Rules, games: int) -> list[View]:
    """The view at every `should_draw` of some games of `house`."""
    views = []
    for seed in range(games):
        game = Game(rules, seed)
        while decision := game.decision:
            view = game.view(decision.seat)
            if decision.kind == "should_draw":
                views.append(view)
            game.apply(house.choose(view, decision))
    return views


@click.command()
@click.option("--turns", default=7)
@click.option("--views", default=20, help="In each turn.")
def main(turns: int, views: int) -> None:
    played = draws_of(Rules(books="random"), 8)
    cases = {
        "W2 O1 W3 in round 5": [make_view("W2 O1 W3", round=5)] * views,
        "any draw, random books": played,
        "a risky draw, random books": [view for view in played if view.me.explosion_chance],
        "any draw, two players": draws_of(Rules(2, books="random"), 8),
    }
    rows = []
    for name, pool in cases.items():
        samples = (Random(turn).sample(pool, views) for turn in range(turns))
        pairs = [(rate(whole_table, sample), rate(own_pot, sample)) for sample in samples]
        ratios = [solo / whole for whole, solo in pairs]
        rates = [f"{median(column):,.0f}" for column in zip(*pairs, strict=True)]
        rows.append(
            [name, *rates, f"{median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"]
        )
    print(tabulate(rows, ["from", "simulate", "solo", "ratio"], "github"))


if __name__ == "__main__":
    main()
