"""How much noise the measure of luck takes out, and that it adds no bias.

    python -m benchmarks.luck

The games have seeds that the fitting never saw. The second table's bots are unlike those that it
was fitted on; a difference of more than two errors would be a sign of bias.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, stdev, variance

import click
from tabulate import tabulate

from arena.luck.meter import points_by_round
from bots import house
from bots import random as random_bot
from engine import Decision, Game, Rules, View

Player = Callable[[View, Decision], object]
Scores = list[tuple[float, ...]]
"""By game, and then by bot."""


def simple(risk: float, view: View, decision: Decision) -> object:
    if decision.kind == "should_draw":
        return view.me.explosion_chance <= risk
    return house.choose(view, decision)


def fooler(view: View, decision: Decision) -> object:
    """Makes the estimate as wrong as it can: it throws good luck away, and presses on after bad."""
    me = view.me
    if decision.kind == "should_draw":
        return me.pot[-1].color == "white" or len(me.pot) < 3
    if decision.kind == "use_flask":
        return me.pot[-1].value == 1
    return house.choose(view, decision)


def reckless(view: View, decision: Decision) -> object:
    return True if decision.kind == "should_draw" else decision.choices[-1]


SIMPLE: list[Player] = [partial(simple, risk) for risk in (0.05, 0.18, 0.27, 0.4)]
ODD: dict[str, Player] = {
    "random": random_bot.choose,
    "built to fool it": fooler,
    "always draws": reckless,
    "draws at risks up to 70%": partial(simple, 0.7),
}


def play(players: Sequence[Player], books: str, number: int) -> tuple[tuple[float, ...], ...]:
    """One game's plain and adjusted scores."""
    rules = Rules(books=books)
    game = Game(rules, f"benchmark {number}")
    result = game.play_out(lambda view, decision: players[view.seat](view, decision))
    assert result
    luck = map(sum, points_by_round(game, rules))
    return result.scores, tuple(a - b for a, b in zip(result.scores, luck, strict=True))


def spread(games: Sequence[Sequence[float]]) -> float:
    return fmean(map(variance, zip(*games, strict=True)))


def leads(games: Sequence[Sequence[float]]) -> Scores:
    return [tuple(one - (sum(game) - one) / (len(game) - 1) for one in game) for game in games]


@click.command()
@click.option("--games", default=2000)
@click.option("--jobs", type=int)
def main(games: int, jobs: int | None) -> None:
    with ProcessPoolExecutor(jobs) as pool:

        def scores(players: Sequence[Player], books: str, count: int) -> tuple[Scores, Scores]:
            pairs = list(pool.map(partial(play, players, books), range(count), chunksize=50))
            return [plain for plain, _ in pairs], [adjusted for _, adjusted in pairs]

        for books in ("1", "random"):
            plain, adjusted = scores(SIMPLE, books, games // 2)
            points = spread(plain) / spread(adjusted)
            lead = spread(leads(plain)) / spread(leads(adjusted))
            print(f"Books {books}: variance is cut {points:.1f}-fold, and {lead:.1f} for the lead.")
        plain, adjusted = scores(list(ODD.values()), "random", games)
    rows = []
    for bot, name in enumerate(ODD):
        luck = [a[bot] - b[bot] for a, b in zip(plain, adjusted, strict=True)]
        means = (fmean(game[bot] for game in side) for side in (plain, adjusted))
        rows.append([name, *means, stdev(luck) / games**0.5])
    headers = ["bot", "plain mean", "adjusted mean", "error of the difference"]
    print(tabulate(rows, headers, "pipe", floatfmt=".2f"))


if __name__ == "__main__":
    main()
