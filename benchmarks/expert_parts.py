"""What each part of the expert earns, in lead and in wins, and what it costs in time.

    python -m benchmarks.expert_parts

Four experts play, and each seat lacks each part with a chance of one in three. A regression then
tells the parts apart, so that every game counts for all of them. Half of the games have book
set 1, and half random books. The ranges are 95%.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any, NamedTuple

import click
import numpy as np
from tabulate import tabulate

from benchmarks.timed_games import SeatFigures, play_timed
from bots.expert import payoffs
from bots.expert.appraisal import Appraiser
from bots.expert.powers import Powers
from engine import Decision, Rules, View


class Part(NamedTuple):
    """An attribute of the expert's code, and what stands in for it where the part is missing."""

    owner: object
    name: str
    stand_in: Any
    in_rounds: range = range(1, 10)


def _rough(_: Appraiser, view: View, brew: object, rough: object, exact: object) -> object:
    return rough


PARTS = {
    "estimating the books' actions": Part(Powers, "of", lambda _, chip: (chip.value, 0.0)),
    "estimating greens that end the pot": Part(Powers, "at_the_end", lambda _, chip: 0.0),
    "estimating whites of exactly 7": Part(Powers, "at_seven", lambda _, space: 0.0),
    "estimating the die": Part(payoffs, "worth_of_die", lambda view, roll: [0.0] * 53),
    "real chips, in rounds 1 to 8": Part(Appraiser, "_refined", _rough, range(1, 9)),
    "real chips, in round 9": Part(Appraiser, "_refined", _rough, range(9, 10)),
    "playing round 9 for the win": Part(None, "_for_the_win", False, range(9, 10)),
}
"""An owner of None stands for the seat's own appraiser."""


def _expert_without(missing: Sequence[Part]) -> Callable[[View, Decision], object]:
    appraiser = Appraiser()

    def choose(view: View, decision: Decision) -> object:
        # By hand, since `mock.patch` would take longer than the thinking that is being timed.
        parts = [part for part in missing if view.round in part.in_rounds]
        owners = [part.owner or appraiser for part in parts]
        real = [getattr(owner, part.name) for owner, part in zip(owners, parts, strict=True)]
        for owner, part in zip(owners, parts, strict=True):
            setattr(owner, part.name, part.stand_in)
        choice = appraiser.best(view, decision)
        for owner, part, value in zip(owners, parts, real, strict=True):
            setattr(owner, part.name, value)
        return choice

    return choose


def _play(seed: str, game: int) -> tuple[list[list[bool]], list[SeatFigures]]:
    """Return whether each seat had each part, and how it did."""
    rng, rules = Random(f"{seed} {game}"), Rules(books="random" if game % 2 else 1)
    has = [[rng.random() > 1 / 3 for _ in PARTS] for _ in range(rules.players)]
    players = [
        _expert_without([part for part, kept in zip(PARTS.values(), own, strict=True) if not kept])
        for own in has
    ]
    return has, play_timed(players, rules, f"{seed} {game}")


@click.command()
@click.option("--games", default=16_000)
@click.option("--seed", default="parts")
def main(games: int, seed: str) -> None:
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(partial(_play, seed), range(games), chunksize=50))
    has, figures = (np.array(part, float) for part in zip(*played, strict=True))
    # A seat is measured against the others at its table, as its lead and its wins already are.
    has, seconds = (4 / 3 * (a - a.mean(1, keepdims=True)) for a in (has, figures[..., 2]))
    inputs = has.reshape(-1, len(PARTS))
    results = np.stack([figures[..., 1], figures[..., 0] - 1 / 4, seconds], -1).reshape(-1, 3)
    effects, squares, *_ = np.linalg.lstsq(inputs, results, rcond=None)
    # The four seats of a game sum to zero, so they count as three.
    variances = np.outer(np.diag(np.linalg.inv(inputs.T @ inputs)), squares / (3 * games))
    rows = [
        (name, f"{lead:+.2f} +/- {a:.2f}", f"{wins:+.1%} +/- {b:.1%}", f"{1000 * spent:+.1f}")
        for name, (lead, wins, spent), (a, b, _) in zip(
            PARTS, effects, 1.96 * np.sqrt(variances), strict=True
        )
    ]
    print(tabulate(rows, ["part", "lead", "wins", "ms a game"], disable_numparse=True))


if __name__ == "__main__":
    main()
