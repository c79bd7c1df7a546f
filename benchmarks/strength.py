"""How strong the expert is, on seeds that its fitting never saw.

python -m benchmarks.strength against YOUR_BOT.py
python -m benchmarks.strength first-release
python -m benchmarks.strength self-play
python -m benchmarks.strength ladder
"""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from statistics import mean, stdev
from time import process_time
from typing import Any

import click

import arena
from arena.luck.meter import measure
from benchmarks.releases import FIRST, checkout_of
from bots.expert.appraisal import Appraiser
from engine import Game, Rules

VARIANTS: dict[str, dict[str, Any]] = {
    **{f"set {number}": {"books": number} for number in (1, 2, 3, 4)},
    "random books": {"books": "random"},
    "test tubes": {"test_tubes": True},
    "3 players": {"players": 3},
    "2 players": {"players": 2},
}
FAST: dict[str, Any] = {"trusted": True, "store": False, "seed": "strength"}

games_option = click.option("--games", default=4000)


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("bot")
@games_option
def against(bot: str, games: int) -> None:
    """Against three copies of BOT. An equal bot wins 25%."""
    for cards in (True, False):
        (row,) = arena.run(["expert"], against=[bot], games=games, cards=cards, **FAST).standings
        wins = f"{row.win_rate:.1%} ({row.win_rate_low:.1%} to {row.win_rate_high:.1%})"
        print(f"{'with' if cards else 'no'} cards: {wins}, {row.mean_score:.1f} points", flush=True)


def _first_appraiser() -> Any:
    """The class `Appraiser` of the first release, on today's engine."""
    spec = spec_from_file_location("first_expert", checkout_of(FIRST) / "bots/expert/__init__.py")
    assert spec
    sys.modules[spec.name] = module_from_spec(spec)
    return import_module("first_expert.appraisal").Appraiser


def _meet(first: Any, rules: Rules, seed: str, seat: int) -> tuple[float, float, float, float]:
    """Play one game. Return the win, the adjusted lead, and the seconds of today's and a rival."""
    players = [(Appraiser if one == seat else first)() for one in range(rules.players)]
    game, seconds = Game(rules, seed), [0.0] * rules.players
    while decision := game.decision:
        view, start = game.view(decision.seat), process_time()
        choice = players[decision.seat].best(view, decision)
        seconds[decision.seat] += process_time() - start
        game.apply(choice)
    assert game.result
    scores, places = game.result
    luck = [sum(one.points for one in rounds) for rounds in measure(game, rules)]
    adjusted = [score - lucky for score, lucky in zip(scores, luck, strict=True)]
    lead, own = adjusted.pop(seat) - mean(adjusted), seconds.pop(seat)
    return (places[seat] == 1) / places.count(1), lead, own, mean(seconds)


@main.command("first-release")
@games_option
@click.option("--books", type=click.Choice(["1", "random"]), multiple=True, default=["1", "random"])
def against_first_release(games: int, books: tuple[str, ...]) -> None:
    """Against three of the first release's expert. Each deal is played from every seat."""
    first = _first_appraiser()
    for name in books:
        rules = Rules(books=1 if name == "1" else name)
        deals = [
            [_meet(first, rules, f"first release {deal}", seat) for seat in range(4)]
            for deal in range(games // 4)
        ]
        wins, leads, own, theirs = (
            [mean(one[at] for one in deal) for deal in deals] for at in range(4)
        )
        error = 1.96 / len(deals) ** 0.5
        print(
            f"books {name}, {4 * len(deals)} games: wins {mean(wins):.1%} +/- "
            f"{error * stdev(wins):.1%}, adjusted lead {mean(leads):.2f} +/- "
            f"{error * stdev(leads):.2f}, thinks {sum(own) / sum(theirs):.1f} times as long "
            f"({1000 * mean(own):.0f} ms a game)",
            flush=True,
        )


@main.command("self-play")
@games_option
def self_play(games: int) -> None:
    """Four copies. The interval is from the spread of ten batches."""
    means = []
    for batch in range(10):
        options: dict[str, Any] = FAST | {"seed": f"self {batch}"}
        rows = arena.run(["expert"] * 4, games=games // 10, **options).standings
        means.append(mean(row.mean_score for row in rows))
    print(f"{mean(means):.2f} +/- {2.26 * stdev(means) / 10**0.5:.2f} points")


@main.command()
@games_option
def ladder(games: int) -> None:
    """Among the built-in bots, under each kind of rules."""
    for name, rules in VARIANTS.items():
        rows = arena.run(games=games, **rules, **FAST).standings
        told = (
            f"{row.bot} {row.rating:.1f} +/- {2 * row.sigma:.1f}, {row.win_rate:.0%} wins"
            for row in rows[:2]
        )
        settled = "settled" if rows[0].rank_high == 1 else "NOT settled"
        print(f"{name}, {rows[0].games} games, {settled}: {'; '.join(told)}", flush=True)


if __name__ == "__main__":
    main()
