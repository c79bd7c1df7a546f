"""Sets the estimates of `arena review` beside what a bot really gains when the expert takes over.

    python -m benchmarks.review_estimates

Each bot plays the same deals alone, with the expert answering one kind of decision, and with the
expert answering all. Gains are in points a game with the luck taken out, and have a 95% range.
"""

from collections import defaultdict
from collections.abc import Callable, Collection
from importlib import import_module
from inspect import signature
from statistics import mean, stdev

import click

from arena.commands.review.judge import Judge, is_a_safe_draw
from benchmarks.timed_games import adjusted_points
from bots import house
from bots.expert.appraisal import Appraiser
from engine import KINDS, Decision, Game, Rules, View

Player = Callable[[View, Decision], object]

_RIVALS = ("cautious", "gardener", "investor")
_LEAST = 1.0
"""Points a game. A smaller gain would take thousands of games to measure."""


def built_in(name: str) -> Player:
    """A built-in bot that has a function for each kind of decision that it answers."""
    module = import_module(f"bots.{name}")
    own = {kind: getattr(module, kind) for kind in KINDS if hasattr(module, kind)}
    takes = {kind: len(signature(answer).parameters) for kind, answer in own.items()}

    def choose(view: View, decision: Decision) -> object:
        if decision.kind not in own:
            return house.choose(view, decision)
        return own[decision.kind](*(view, decision.choices)[: takes[decision.kind]])

    return choose


def check(name: str, rules: Rules, games: int) -> None:
    bot, rivals = built_in(name), list(map(built_in, _RIVALS))
    estimates: dict[str, float] = defaultdict(float)

    def points(deal: int, taken_over: Collection[str]) -> float:
        expert, judge, seat = Appraiser(for_the_win=False), Judge(), deal % 4

        def choose(view: View, decision: Decision) -> object:
            if decision.kind in taken_over:
                return expert.best(view, decision)
            choice = decision.choices[decision.read(bot(view, decision))]
            if not (taken_over or is_a_safe_draw(view, decision, choice)):
                estimates[decision.kind] += (
                    judge.appraise(view, decision, [choice]).loss(choice) / games
                )
            return choice

        game = Game(rules, f"review {deal}")
        game.play_out([*rivals[:seat], choose, *rivals[seat:]])
        return adjusted_points(game, rules)[seat]

    alone = [points(deal, ()) for deal in range(games)]
    for kinds in (*([kind] for kind in estimates if estimates[kind] >= _LEAST), list(KINDS)):
        gains = [points(deal, kinds) - before for deal, before in enumerate(alone)]
        estimate = sum(estimates.get(kind, 0.0) for kind in kinds)
        print(
            f"{name:9} {kinds[0] if len(kinds) == 1 else 'all':16} estimate {estimate:4.1f}, "
            f"real {mean(gains):4.1f} +/- {1.96 * stdev(gains) / games**0.5:.1f}, "
            f"ratio {estimate / mean(gains):.2f}",
            flush=True,
        )


@click.command()
@click.argument("bots", nargs=-1)
@click.option("--games", default=200)
@click.option("--books", default="1")
def main(bots: tuple[str, ...], games: int, books: str) -> None:
    rules = Rules(books=int(books) if books.isdigit() else books)
    for name in bots or ("house", "cautious", "gardener", "investor", "gambler"):
        check(name, rules, games)


if __name__ == "__main__":
    main()
