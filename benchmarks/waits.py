"""What people wait for, beside a released version on the same machine. It needs Linux.

    python -m benchmarks.waits [WAIT...] [--turns N]

It stops if their findings, grades, verdicts or games differ. Feedback pages are only counted, and
so are games with the expert, whose play differs between releases.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from tabulate import tabulate

from benchmarks.measuring import SIMPLE, arena, write_field
from benchmarks.releases import FIRST, SECOND, checkout_of
from benchmarks.slices import Timed, in_slices

_CONTEST = "[grades]\nplays = 50\nbeats = { house = 70, investor = 85, planner = 100 }\n"
_RISKS_COMPARED = ((0.3, 0.1), (0.2, 0.0), (0.3, 0.0))
_CLASS = 30
_JSON = ("--format", "json")
OUT = object()
"""Among a command's words, this stands for a new path, to which it writes."""


class Command(NamedTuple):
    words: Sequence[object]
    result: Callable[[bytes, Path], object]
    """Reads what must stay the same from its output, and from the path for `OUT`."""


def _fields(*names: str, of_each: str = "") -> Callable[[bytes, Path], object]:
    """Read these fields of the JSON output, or of each row of its list `of_each`."""

    def read(output: bytes, _: Path) -> object:
        found = json.loads(output)
        return sorted([row[name] for name in names] for row in found.get(of_each, [found]))

    return read


def _export(_: bytes, run: Path) -> object:
    command = [sys.executable, "-m", "arena", "export", str(run), "--format", "jsonl"]
    return sha256(subprocess.check_output(command)).hexdigest()


def _bots(folder: Path, *risks: float) -> list[Path]:
    for number, risk in enumerate(risks):
        (folder / f"bot_{number}.py").write_text(SIMPLE.format(risk=risk))
    return sorted(folder.glob("bot_*.py"))


def show_help(folder: Path, seed: int) -> Command:
    return Command(["--help"], lambda *_: None)


def check(folder: Path, seed: int) -> Command:
    same = _fields("ok", "problems", "warnings", "games")
    return Command(["check", *_bots(folder, 0.25), "--seed", seed, *_JSON], same)


def grade(folder: Path, seed: int) -> Command:
    (contest := folder / "contest.toml").write_text(_CONTEST)
    flags = "--contest", contest, "--seed", seed, "--out", OUT, *_JSON
    same = _fields("name", "grade", "adjusted_score", of_each="grades")
    return Command(["grade", write_field(folder / "class", 4), *flags], same)


def compare(folder: Path, seed: int) -> Command:
    bots = _bots(folder, *_RISKS_COMPARED[seed % len(_RISKS_COMPARED)])
    same = _fields("verdict", "games", "points_difference")
    return Command(["compare", *bots, "--seed", seed, *_JSON], same)


def bare_run(folder: Path, seed: int) -> Command:
    return Command(["run", "--seed", seed, "--out", OUT, *_JSON], _fields("total_games"))


def trusted(folder: Path, seed: int) -> Command:
    flags = "--trusted", "--jobs", 1, "--games", 1000, "--seed", seed, "--out", OUT
    return Command(["run", write_field(folder / "class", 4), *flags], _export)


def long_run(folder: Path, seed: int) -> Command:
    flags = "--games", 400, "--seed", seed, "--out", OUT, *_JSON
    same = _fields("bot", "mean_score", of_each="standings")
    return Command(["run", write_field(folder / "class", _CLASS), *flags], same)


def feedback(folder: Path, seed: int) -> Command:
    flags = "--trusted", "--games", 100, "--seed", seed, "--out", (run := folder / "run")
    field = write_field(folder / "class", _CLASS)
    arena("run", field, *flags, checkout=checkout_of(SECOND))  # So that both can open it.
    return Command(["feedback", run, "-o", OUT], lambda _, pages: len(list(pages.iterdir())))


class Side(NamedTuple):
    commit: str | None
    """None for today's code."""
    flags: tuple[str, ...] = ()


class Wait(NamedTuple):
    prepare: Callable[[Path, int], Command]
    turns: int
    before: Side = Side(SECOND)
    now: Side = Side(None)


_ONE_JOB, _TWO_JOBS = ("--jobs", "1"), ("--jobs", "2")
WAITS = {
    "help": Wait(show_help, 30),
    "check": Wait(check, 12),
    "grade": Wait(grade, 2),
    "compare": Wait(compare, 12),
    "bare-run": Wait(bare_run, 4),
    "trusted": Wait(trusted, 2),
    "long-run": Wait(long_run, 2, Side(FIRST, _ONE_JOB), Side(None, _ONE_JOB)),
    "two-jobs": Wait(long_run, 2, Side(None, _ONE_JOB), Side(None, _TWO_JOBS)),
    "feedback": Wait(feedback, 2),
}


def one_turn(name: str, seed: int) -> list[Timed]:
    """Time both sides on one seed."""
    prepare, _, *sides = WAITS[name]
    with TemporaryDirectory() as scratch:
        words, result = prepare(Path(scratch), seed)
        outs = Path(scratch, "before"), Path(scratch, "now")
        timed = in_slices(
            [
                ([*(out if word is OUT else word for word in words), *flags], checkout_of(commit))
                for (commit, flags), out in zip(sides, outs, strict=True)
            ]
        )
        was, now = (result(one.output or b"", out) for one, out in zip(timed, outs, strict=True))
    if was != now:
        raise SystemExit(f"{name} with seed {seed} gave {was}, and now gives {now}.")
    return timed


def _cells(pairs: Sequence[tuple[float, float]]) -> list[str]:
    ratios = [before / now for before, now in pairs]
    before, now = map(fmean, zip(*pairs, strict=True))
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    return [f"{before:.3g} s", f"{now:.3g} s", f"{before / now:.2f} ({spread})"]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(WAITS)))
@click.option("--turns", type=click.IntRange(1), help="How many seeds. Each wait has a default.")
def main(names: Sequence[str], turns: int | None) -> None:
    rows = []
    for name in names or WAITS:
        click.echo(f"Measuring {name}.", err=True)
        pairs = [one_turn(name, seed) for seed in range(1, 1 + (turns or WAITS[name].turns))]
        cpu = _cells([(before.cpu, now.cpu) for before, now in pairs])
        wall = _cells([(before.wall, now.wall) for before, now in pairs])
        rows.append([name, WAITS[name].before.commit or "one job", *cpu, *wall])
    headers = ["wait", "beside"]
    for clock in ("CPU", "wall"):
        headers += f"its {clock}", f"{clock} now", "times as fast"
    print(tabulate(rows, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    main()
