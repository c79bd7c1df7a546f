"""Today's arena beside the first release, measured in turns on one machine.

    python -m benchmarks.first_release games|compare|bare-run|ranges

The first release is taken from git into build/first-release, and runs in this environment.
"""

import compileall
import io
import json
import subprocess
import sys
import tarfile
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import click

from arena.commands.run.job import _GAMES_WITH_NO_BOT_NAMED
from benchmarks.measuring import SIMPLE, Measured, arena, write_field

COMMIT = "9efadb0"

_ROOT = Path(__file__).parents[1]
_runs = count()
_GAMES_THEN = 1000
_RISKS_COMPARED = ((0.2, 0.1), (0.3, 0.2), (0.4, 0.3))
_STEPS = 12
"""In which the games for today's ranges are searched."""


@cache
def first_release() -> Path:
    folder = _ROOT / "build" / "first-release"
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=_ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
    for checkout in (folder, _ROOT):  # As an installer does. A bot's process writes no bytecode.
        for package in ("arena", "bots", "engine"):
            compileall.compile_dir(checkout / package, quiet=1)
    return folder


def in_turns(name: str, measure: Callable[[Path, int], Measured], turns: int) -> None:
    """Measure both versions, and print the result so far. `measure` gets a checkout and a seed."""
    pairs = []
    for seed in range(1, turns + 1):
        pairs.append((measure(first_release(), seed), measure(_ROOT, seed)))
        show(f"{name}, after turn {seed}", pairs)


def show(name: str, pairs: Sequence[tuple[Measured, Measured]]) -> None:
    """Print how many times as fast today's code is over all turns, and in the worst and best."""
    for clock, field in (("wall", "seconds"), ("CPU", "all_cpu")):
        times = [(getattr(old, field), getattr(new, field)) for old, new in pairs]
        ratios = [old / new for old, new in times]
        then, now = map(fmean, zip(*times, strict=True))
        print(
            f"{name}, {clock} time: {then:.1f} s then, {now:.1f} s now, "
            f"{then / now:.2f} times as fast ({min(ratios):.2f} to {max(ratios):.2f})",
            flush=True,
        )


def new_folder(scratch: str) -> Path:
    return Path(scratch, f"run-{next(_runs)}")


def range_width(checkout: Path, run: Path, *flags: str) -> float:
    """The mean distance between the best and the worst rank that a bot could have."""
    command = [sys.executable, "-m", "arena", "standings", str(run), "--format", "json", *flags]
    rows = json.loads(subprocess.check_output(command, cwd=checkout))["standings"]
    return fmean(row["rank_high"] - row["rank_low"] for row in rows)


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--turns", default=5)
@click.option("--games", "each", default=200, help="For each bot.")
def games(turns: int, each: int) -> None:
    """Isolated games of eight simple bots."""
    with TemporaryDirectory() as scratch:
        field = write_field(Path(scratch, "class"), 8)

        def measure(checkout: Path, seed: int) -> Measured:
            flags = ["--games", each, "--seed", seed, "--jobs", 1, "--out", new_folder(scratch)]
            return arena("run", field, *flags, checkout=checkout)

        in_turns("simple bots", measure, turns)


@main.command()
@click.option("--turns", default=12, help="They go round three pairs of bots.")
@click.option("--margin", default=1.0, help="In points. A wider one takes fewer games.")
def compare(turns: int, margin: float) -> None:
    """`arena compare` of two simple bots that take different risks, up to its verdict."""
    with TemporaryDirectory() as scratch:
        files = Path(scratch, "new.py"), Path(scratch, "old.py")

        def measure(checkout: Path, seed: int) -> Measured:
            for file, risk in zip(files, _RISKS_COMPARED[seed % len(_RISKS_COMPARED)], strict=True):
                file.write_text(SIMPLE.format(risk=risk))
            return arena("compare", *files, "--seed", seed, "--margin", margin, checkout=checkout)

        in_turns("compare", measure, turns)


@main.command("bare-run")
@click.option("--turns", default=3)
@click.option("--shrink", default=1, help="Divide both versions' games by this.")
def bare_run(turns: int, shrink: int) -> None:
    """`arena run` with no bot named."""
    with TemporaryDirectory() as scratch:

        def measure(checkout: Path, seed: int) -> Measured:
            flags = ["--seed", seed, "--out", new_folder(scratch)]
            if shrink > 1:
                usual = _GAMES_WITH_NO_BOT_NAMED if checkout == _ROOT else _GAMES_THEN
                flags += ["--games", usual // shrink]
            return arena("run", *flags, checkout=checkout)

        in_turns("bare run", measure, turns)


@main.command()
@click.option("--turns", default=1)
@click.option("--games", "each", default=_GAMES_THEN, help="For each bot, in the first release.")
def ranges(turns: int, each: int) -> None:
    """The time until 30 simple bots, by adjusted lead, have rank ranges as narrow as they had."""
    pairs = []
    with TemporaryDirectory() as scratch:
        field = write_field(Path(scratch, "class"), 30)
        for seed in range(1, turns + 1):
            run, old_run = ("run", field, "--seed", seed), new_folder(scratch)
            old = arena(*run, "--games", each, "--out", old_run, checkout=first_release())
            width = range_width(first_release(), old_run)
            needed = games_for_width(run, width, max(1, each // _STEPS), new_folder(scratch))
            print(f"Ranges {width:.2f} ranks wide: {each} games each then, {needed} now.")
            flags = ["--games", needed, "--rank-by", "adjusted", "--out", new_folder(scratch)]
            pairs.append((old, arena(*run, *flags, checkout=_ROOT)))
    show("narrow ranges", pairs)


def games_for_width(run: Sequence[object], width: float, step: int, out: Path) -> int:
    """Lengthen a run, untimed, until its ranges are this narrow. Returns each bot's games."""
    each = step
    arena(*run, "--trusted", "--games", each, "--out", out, checkout=_ROOT)
    while range_width(_ROOT, out, "--rank-by", "adjusted") > width:
        each += step
        arena("resume", out, "--trusted", "--games", each, checkout=_ROOT)
    return each


if __name__ == "__main__":
    main()
