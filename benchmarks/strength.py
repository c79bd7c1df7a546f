"""How strong the expert is, on seeds that its fitting never saw.

python -m benchmarks.strength against YOUR_BOT.py
python -m benchmarks.strength self-play
python -m benchmarks.strength ladder
"""

from statistics import mean, stdev
from typing import Any

import click

import arena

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
