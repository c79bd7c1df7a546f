"""How time and memory follow the number of games and of bots.

    python -m benchmarks.growth games --small 10000 --large 100000
    python -m benchmarks.growth bots --games 14400

`games` plays trusted bots, which strain the main process most. `bots` isolates them.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
from tabulate import tabulate

from arena import standings
from benchmarks.measuring import arena, write_field


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--small", default=10_000)
@click.option("--large", default=100_000)
def games(small: int, large: int) -> None:
    rows: dict[str, list[str]] = {}
    with TemporaryDirectory() as scratch:
        field = write_field(Path(scratch, "field"), 10)
        for total in (small, large):
            out = Path(scratch, str(total))
            flags = ["--games", total * 4 // 10, "--trusted", "--out", out]
            measured = {"run": arena("run", field, *flags)}
            measured |= {
                name: arena(name, out) for name in ("standings", "export", "verify", "report")
            }
            played = standings(out).total_games
            for name, one in measured.items():
                cell = f"{1000 * one.seconds / played:.3f} ms a game, {one.main_mb:.0f} MB"
                rows.setdefault(name, [name]).append(cell)
    print(tabulate(list(rows.values()), ["", f"{small:,} games", f"{large:,} games"], "pipe"))


@main.command()
@click.option("--games", default=14_400, help="In each run.")
def bots(games: int) -> None:
    with TemporaryDirectory() as scratch:
        for size in (30, 300):
            field, out = write_field(Path(scratch, f"field-{size}"), size), Path(scratch, str(size))
            one = arena("run", field, "--games", 4 * games // size, "--jobs", 2, "--out", out)
            each = 1000 * one.seconds / standings(out).total_games
            print(f"{size} bots: {each:.1f} ms a game, {one.all_mb:,.0f} MB in all", flush=True)


if __name__ == "__main__":
    main()
