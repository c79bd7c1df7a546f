"""Counts how often a league shows a move between two runs, of equal bots and of one that changed.

    python -m benchmarks.false_moves --pairs 200

The games are made up, as in `error_rates`.
"""

from statistics import mean

import click
from tabulate import tabulate

from arena.league.standings import is_clear_move
from benchmarks.error_rates import simulated_run

GAMES = 100
EQUAL = [0.0] * 10
SPREAD_OUT = [float(points) for points in range(10)]
"""Bots that are a point apart, the weakest first."""

# Each bot's mean points in the first run, and the points that the first bot then gains.
CASES = {
    "10 equal, no change": (EQUAL, 0),
    "10 a point apart, no change": (SPREAD_OUT, 0),
    "10 a point apart, the last gains 3": (SPREAD_OUT, 3),
    "10 a point apart, the last gains 5": (SPREAD_OUT, 5),
    "10 equal, one gains 5": (EQUAL, 5),
}


def shares(skills: list[float], gain: int, rank_by: str, pairs: int) -> list[str]:
    """How often the rank differs, and how often that is shown: of the bot that changed, or all."""
    changed = [skills[0] + gain, *skills[1:]]
    rows = []
    for pair in range(pairs):
        before = simulated_run(skills, GAMES, rank_by, 2 * pair)
        after = simulated_run(changed, GAMES, rank_by, 2 * pair + 1)
        rows += list(zip(before, after, strict=True))[: 1 if gain else None]
    differs = mean(before.rank != after.rank for before, after in rows)
    return [f"{differs:.1%}", f"{mean(is_clear_move(*both) for both in rows):.2%}"]


@click.command()
@click.option("--pairs", default=200, help="Pairs of runs for each case.")
@click.option("--rank-by", type=click.Choice(["rating", "adjusted"]), default="rating")
def main(pairs: int, rank_by: str) -> None:
    rows = [[name, *shares(*case, rank_by, pairs)] for name, case in CASES.items()]
    print(tabulate(rows, ["bots", "rank differs", "move shown"], "pipe", disable_numparse=True))


if __name__ == "__main__":
    main()
