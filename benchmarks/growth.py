"""How time and memory follow the number of games and of bots.

    python -m benchmarks.growth games --small 10000 --large 100000
    python -m benchmarks.growth bots --games 14400
    python -m benchmarks.growth grading --small 500 --large 2000
    python -m benchmarks.growth reading

`games` plays trusted bots, which strain the main process most. `bots` isolates them.
`grading` grades two classes of isolated bots, with few games.
`reading` only reads submissions, and plays nothing.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from tabulate import tabulate

from arena import standings
from benchmarks.measuring import SIMPLE, arena, write_field

_READ = """
import sys, time
from arena.tournament.field import gather
started = time.perf_counter()
entries, skipped = gather(sys.argv[1])
seconds = time.perf_counter() - started
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
print(f"{len(entries)} read, {len(skipped)} left out, {seconds:.2f} s, {peak:.0f} MB")
"""

_CONTEST = """
against = ["cautious"]
[grades]
plays = 50
games = 4
beats = { house = 70, investor = 100 }
"""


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


@main.command()
@click.option("--small", default=500)
@click.option("--large", default=2000)
def grading(small: int, large: int) -> None:
    """CPU time, and the peak memory of the main process and of all. It does not run on Windows."""
    rows: dict[str, list[str]] = {}
    with TemporaryDirectory() as scratch:
        contest = Path(scratch, "contest.toml")
        contest.write_text(_CONTEST)
        for size in (small, large):
            field, out = write_field(Path(scratch, f"field-{size}"), size), Path(scratch, str(size))
            jobs = {
                "`grade`": ["grade", field, "--contest", contest, "--seed", 1, "--out", out],
                "`grade` of the kept run": ["grade", out, "--contest", contest],
                "`standings`": ["standings", out],
                "`verify`": ["verify", out],
                "`report`": ["report", out],
                "`feedback --games 0`": ["feedback", out, "--games", 0, "-o", f"{out}-pages"],
            }
            for name, words in jobs.items():
                before = os.times().children_user + os.times().children_system
                one = arena(*words)
                cpu = os.times().children_user + os.times().children_system - before
                cell = f"{cpu:.1f} s, {one.main_mb:,.0f} MB ({one.all_mb:,.0f})"
                rows.setdefault(name, [name]).append(cell)
            megabytes = (out / "report.html").stat().st_size / 2**20
            rows.setdefault("size", ["the report's size"]).append(f"{megabytes:.0f} MB")
    print(tabulate(list(rows.values()), ["", f"{small:,} students", f"{large:,} students"], "pipe"))


@main.command()
def reading() -> None:
    """Time and the main process's peak memory for reading a class. It needs Linux."""
    helpers = "".join(f"def f{n}(view):\n    return view.round + {n}\n" for n in range(100))
    with TemporaryDirectory() as scratch:
        for size, table in ((40, 0), (400, 0), (40, 4_950_000)):
            field = write_field(Path(scratch, f"{size}-{table}"), size, SIMPLE + helpers)
            if table:
                (field / "table.py").write_text(f"T = [{'0,' * table}]{SIMPLE.format(risk=0)}")
            print(f"{size} submissions{' and a 9.9 MB table' * bool(table)}: ", end="", flush=True)
            subprocess.run([sys.executable, "-c", _READ, field], check=True, cwd=scratch)


if __name__ == "__main__":
    main()
