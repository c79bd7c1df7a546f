"""How strong the expert is, on seeds that its fitting never saw.

python -m benchmarks.strength against YOUR_BOT.py
python -m benchmarks.strength released
python -m benchmarks.strength self-play
python -m benchmarks.strength ladder
"""

import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from statistics import mean, stdev
from typing import Any

import click

import arena
from benchmarks.releases import SECOND, checkout_of
from benchmarks.timed_games import play_timed
from bots.expert.appraisal import Appraiser
from engine import Rules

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


@cache
def _appraiser_of(commit: str) -> Any:
    """The class `Appraiser` as of a commit, on today's engine."""
    spec = spec_from_file_location("old_expert", checkout_of(commit) / "bots/expert/__init__.py")
    assert spec
    sys.modules[spec.name] = module_from_spec(spec)
    return import_module("old_expert.appraisal").Appraiser


def _meet(commit: str, rules: Rules, deal: int) -> Sequence[float]:
    """Play a deal from every seat. Return the mean win, lead, and seconds of both sides."""
    rows, seats = [], range(rules.players)
    for seat in seats:
        players = [(Appraiser if at == seat else _appraiser_of(commit))().best for at in seats]
        results = play_timed(players, rules, f"released {deal}")
        win, lead, seconds = results.pop(seat)
        rows.append((win, lead, seconds, mean(rival.seconds for rival in results)))
    return [mean(column) for column in zip(*rows, strict=True)]


@main.command()
@games_option
@click.option("--books", multiple=True, default=["1", "random"])
@click.option("--commit", default=SECOND, help="Whose experts to meet.  [release 2.0.0]")
def released(games: int, books: tuple[str, ...], commit: str) -> None:
    """Against three experts of a release."""
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", commit], text=True).strip()
    _appraiser_of(commit)  # Unpack it before the workers all try to.
    for name in books:
        with ProcessPoolExecutor() as pool:
            meet = partial(_meet, commit, Rules(books=name))
            deals = list(pool.map(meet, range(games // 4), chunksize=10))
        wins, leads, own, theirs = zip(*deals, strict=True)
        error = 1.96 / len(deals) ** 0.5
        print(
            f"books {name}, {4 * len(deals)} games: wins {mean(wins):.1%} +/- "
            f"{error * stdev(wins):.1%}, adjusted lead {mean(leads):+.2f} +/- "
            f"{error * stdev(leads):.2f}, thinks {sum(own) / sum(theirs):.2f} times as long "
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
