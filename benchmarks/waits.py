"""What people wait for, beside a released version, in turns on one machine. It needs Linux.

    python -m benchmarks.waits [WAIT...] [--turns N]

It stops if their findings, grades, verdicts or games differ. Feedback pages are only counted.
"""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from tabulate import tabulate

from benchmarks.measuring import SIMPLE, Measured, arena, write_field
from benchmarks.releases import FIRST, SECOND, checkout_of

_CONTEST = "[grades]\nplays = 50\nbeats = { house = 70, investor = 85, planner = 100 }\n"
_RISKS_COMPARED = ((0.3, 0.1), (0.2, 0.0), (0.3, 0.0))
_CLASS, _GAMES_EACH = 30, 400


class Desk:
    """The bots and files that the commands work on."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._names = folder, count()
        self.four = sorted(write_field(folder / "four", 4).iterdir())
        self.a_class = write_field(folder / "class", _CLASS)
        self.contest = self.file(_CONTEST, ".toml")

    def new_path(self, suffix: str = "") -> Path:
        return self._folder / f"file_{next(self._names)}{suffix}"

    def file(self, text: str, suffix: str) -> Path:
        path = self.new_path(suffix)
        path.write_text(text)
        return path


Side = Callable[[Path], tuple[Measured, object]]
"""Runs a command from a checkout. Returns its times, and the result that must stay the same."""


def _with_fields(words: Sequence[object], pick: Callable[[dict[str, object]], object]) -> Side:
    def side(checkout: Path) -> tuple[Measured, object]:
        measured = arena(*words, "--format", "json", checkout=checkout)
        return measured, pick(json.loads(measured.output))

    return side


def _stored(desk: Desk, *words: object) -> Side:
    """A command that stores a run. Today's export of it, untimed, is the result."""

    def side(checkout: Path) -> tuple[Measured, object]:
        measured = arena(*words, "--out", run := desk.new_path(), checkout=checkout)
        return measured, sha256(arena("export", run, "--format", "jsonl").output).hexdigest()

    return side


def show_help(desk: Desk, seed: int) -> Side:
    return lambda checkout: (arena("--help", checkout=checkout), None)


def check(desk: Desk, seed: int) -> Side:
    same = ("ok", "problems", "warnings", "games", "win_rate", "mean_score", "adjusted_score")
    words = "check", desk.four[2], "--seed", seed
    return _with_fields(words, lambda found: [found[name] for name in same])


def grade(desk: Desk, seed: int) -> Side:
    def side(checkout: Path) -> tuple[Measured, object]:
        flags = "--contest", desk.contest, "--seed", seed, "--out", desk.new_path()
        measured = arena("grade", *desk.four, *flags, "--format", "json", checkout=checkout)
        rows = json.loads(measured.output)["grades"]
        return measured, sorted((row["name"], row["grade"], row["adjusted_score"]) for row in rows)

    return side


def compare(desk: Desk, seed: int) -> Side:
    risks = _RISKS_COMPARED[seed % len(_RISKS_COMPARED)]
    bots = [desk.file(SIMPLE.format(risk=risk), ".py") for risk in risks]
    same = ("verdict", "games", "points_difference")
    words = "compare", *bots, "--seed", seed
    return _with_fields(words, lambda found: [found[name] for name in same])


def bare_run(desk: Desk, seed: int) -> Side:
    return _stored(desk, "run", "--seed", seed)


def trusted(desk: Desk, seed: int) -> Side:
    flags = "--trusted", "--jobs", 1, "--games", 1000, "--seed", seed
    return _stored(desk, "run", *desk.four, *flags)


def long_run(desk: Desk, seed: int, jobs: int = 1) -> Side:
    def side(checkout: Path) -> tuple[Measured, object]:
        flags = "--games", _GAMES_EACH, "--jobs", jobs, "--seed", seed, "--out", desk.new_path()
        measured = arena("run", desk.a_class, *flags, "--format", "json", checkout=checkout)
        rows = json.loads(measured.output)["standings"]
        return measured, sorted((row["bot"], row["mean_score"]) for row in rows)

    return side


def feedback(desk: Desk, seed: int) -> Side:
    flags = "--trusted", "--games", 100, "--seed", seed, "--out", (run := desk.new_path())
    arena("run", desk.a_class, *flags, checkout=checkout_of(SECOND))  # Both can open it.

    def side(checkout: Path) -> tuple[Measured, object]:
        measured = arena("feedback", run, "-o", pages := desk.new_path(), checkout=checkout)
        return measured, len(list(pages.iterdir()))

    return side


class Wait(NamedTuple):
    prepare: Callable[[Desk, int], Side]
    turns: int
    beside: str | None = SECOND
    """The release to measure it beside. None sets two jobs beside one, both of today."""


WAITS = {
    "help": Wait(show_help, 15),
    "check": Wait(check, 12),
    "grade": Wait(grade, 2),
    "compare": Wait(compare, 12),
    "bare-run": Wait(bare_run, 6),
    "trusted": Wait(trusted, 6),
    "long-run": Wait(long_run, 2, FIRST),
    "two-jobs": Wait(long_run, 2, None),
    "feedback": Wait(feedback, 2),
}


def one_turn(name: str, desk: Desk, seed: int) -> tuple[Measured, Measured]:
    """Measure both sides on one seed. They go first by turns, since a machine's speed drifts."""
    prepare, _, beside = WAITS[name]
    side, today = prepare(desk, seed), checkout_of(None)
    sides = [(side, checkout_of(beside)), (side if beside else long_run(desk, seed, 2), today)]
    order = 1 if seed % 2 else -1
    (old, was), (new, now) = [run(checkout) for run, checkout in sides[::order]][::order]
    if was != now:
        raise SystemExit(f"{name} with seed {seed} gave {was}, and now gives {now}.")
    return old, new


def _cells(pairs: Sequence[tuple[float, float]]) -> list[str]:
    ratios = [old / new for old, new in pairs]
    then, now = map(fmean, zip(*pairs, strict=True))
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    return [f"{then:.3g} s", f"{now:.3g} s", f"{then / now:.2f} ({spread})"]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(WAITS)))
@click.option("--turns", type=click.IntRange(1), help="Each wait has its own default.")
def main(names: Sequence[str], turns: int | None) -> None:
    rows = []
    with TemporaryDirectory() as scratch:
        desk = Desk(Path(scratch))
        for name in names or WAITS:
            click.echo(f"Measuring {name}.", err=True)
            seeds = range(1, 1 + (turns or WAITS[name].turns))
            pairs = [one_turn(name, desk, seed) for seed in seeds]
            cpu = _cells([(old.all_cpu, new.all_cpu) for old, new in pairs])
            wall = _cells([(old.seconds, new.seconds) for old, new in pairs])
            rows.append([name, WAITS[name].beside or "one job", *cpu, *wall])
    headers = ["wait", "beside"]
    for clock in ("CPU", "wall"):
        headers += f"its {clock}", f"{clock} now", "times as fast"
    print(tabulate(rows, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    main()
