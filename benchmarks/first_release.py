"""Today's arena beside the first release, measured in turns on one machine.

    python -m benchmarks.first_release games

The first release is taken from git into build/first-release, and runs in this environment.
"""

import io
import subprocess
import tarfile
from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks.measuring import Measured, arena, write_field

COMMIT = "9efadb0"

_ROOT = Path(__file__).parents[1]
_runs = count()


@cache
def first_release() -> Path:
    folder = _ROOT / "build" / "first-release"
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=_ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
    return folder


def in_turns(name: str, measure: Callable[[Path], Measured], turns: int) -> None:
    """Print how many times as fast today's code is. `measure` gets the checkout to run."""
    pairs = [(measure(first_release()), measure(_ROOT)) for _ in range(turns)]
    ratios = [old.seconds / new.seconds for old, new in pairs]
    then, now = (median(one.seconds for one in side) for side in zip(*pairs, strict=True))
    print(
        f"{name}: {then:.1f} s then, {now:.1f} s now, {median(ratios):.2f} times as fast "
        f"({min(ratios):.2f} to {max(ratios):.2f})",
        flush=True,
    )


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

        def measure(checkout: Path) -> Measured:
            flags = ["--games", each, "--seed", 1, "--jobs", 1, "--out", f"{field}-{next(_runs)}"]
            return arena("run", field, *flags, checkout=checkout)

        in_turns("simple bots", measure, turns)


if __name__ == "__main__":
    main()
