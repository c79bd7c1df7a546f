"""The arena's speed beside its peers', from one run on one machine.

    python -m benchmarks.speed

The peers are installed from PyPI into build/peers. They play other games, so this compares
harnesses and engines, not like work. Each pair is measured in turns, and the median ratio counts.
"""

import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import click
from tabulate import tabulate

from arena.store.reader import StoredRun
from benchmarks.measuring import TRIVIAL, arena, on_one_core, peer_command, write_field
from bots import house
from engine import Decision, Game, Rules, View, make_view

SECONDS = 2.0

_runs = count()


def peer(name: str) -> float:
    return float(
        subprocess.check_output([*peer_command(f"{name}_speed"), str(SECONDS)]).split()[-1]
    )


def rate(work: Callable[[int], object]) -> float:
    started, done = perf_counter(), 0
    while perf_counter() - started < SECONDS:
        work(done)
        done += 1
    return done / (perf_counter() - started)


def decisions_in(events: list[dict[str, Any]]) -> int:
    beats = (len(event["draw"] + event["stop"]) for event in events if event["type"] == "beat")
    return sum(beats) + sum(event["type"] == "choice" for event in events)


def trivial_game(seed: int, bot: dict[str, Any]) -> Game:
    game = Game(Rules(), seed)
    game.play_out(bot["choose"])
    return game


def bare_round_trips(bot: dict[str, Any]) -> float:
    """Games a second if isolation cost only a byte to an idle Python and back for each decision."""
    command = [sys.executable, "-c", "import os\nwhile os.read(0, 1): os.write(1, b'!')"]
    with ExitStack() as stack:
        start = partial(subprocess.Popen, command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        seats: list[Any] = [stack.enter_context(start()) for _ in range(4)]

        def choose(view: View, decision: Decision) -> object:
            seats[view.seat].stdin.write(b"?")
            seats[view.seat].stdout.read(1)
            return bot["choose"](view, decision)

        return rate(partial(trivial_game, bot={"choose": choose}))


def run_rate(field: Path, games: int, *flags: object) -> float:
    """Decisions a second over the whole command: start-up, storing, rating and report included."""
    out = field.with_name(f"run-{next(_runs)}")
    seconds = arena("run", field, "--games", games, "--seed", 1, "--out", out, *flags).seconds
    with StoredRun(out) as run:
        return games * sum(decisions_in(run.events(n)) for n in range(1, 51)) / 50 / seconds


def duel(
    name: str, ours: Callable[[], float], theirs: Callable[[], float], turns: int
) -> list[str]:
    pairs = [(ours(), theirs()) for _ in range(turns)]
    ratios = [one / other for one, other in pairs]
    rates = (f"{median(side):,.0f}" for side in zip(*pairs, strict=True))
    return [name, *rates, f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"]


def beside_peers(field: Path, games: int, turns: int) -> None:
    bot: dict[str, Any] = {}
    exec(TRIVIAL, bot)
    per_game = sum(decisions_in(trivial_game(seed, bot).events) for seed in range(50)) / 50
    isolated = partial(run_rate, field, games, "--jobs", 1)
    catanatron, pelita = partial(peer, "catanatron"), partial(peer, "pelita")

    def engine() -> float:
        return per_game * rate(partial(trivial_game, bot=bot))

    def bare() -> float:
        return per_game * bare_round_trips(bot)

    with on_one_core():
        rows = [
            duel("engine / Catanatron", engine, catanatron, 3 * turns),
            duel("isolated run / Pelita", isolated, pelita, turns),
            duel("bare round trips / Pelita", bare, pelita, turns),
            duel("isolated / trusted", isolated, partial(isolated, "--trusted"), 1),
        ]
    rows.append(duel("--jobs 2 / --jobs 1", partial(isolated, "--jobs", 2), isolated, 1))
    print(tabulate(rows, ["decisions a second", "first", "second", "ratio"], "pipe"))
    print(f"\nA game has {per_game:.0f} decisions.", flush=True)


def as_users_feel_it(scratch: Path) -> None:
    field = write_field(scratch / "class", 30)
    run = arena("run", field, "--jobs", 2, "--out", scratch / "class-run")
    print(f"A class of 30, 7,500 games: {run.seconds:.0f} s.")
    fed = 2 * run.seconds / run.main_cpu
    print(f"Its main process worked {run.main_cpu:.1f} s, so could feed {fed:.0f} workers.")

    view, rng = make_view("W2 O1 W3", round=5), Random(1)
    rounds = rate(lambda _: view.simulate(rng).play_out(house.choose, until="round"))
    print(f"Rollouts to the round's end: {rounds:,.0f} a second.")
    helps = []
    for _ in range(9):
        started = perf_counter()
        subprocess.run([sys.executable, "-m", "arena", "--help"], check=True, capture_output=True)
        helps.append(perf_counter() - started)
    print(f"arena --help: {1000 * median(helps):.0f} ms.")


@click.command()
@click.option("--turns", default=3)
@click.option("--games", default=1500, help="In each of the timed runs.")
def main(turns: int, games: int) -> None:
    with TemporaryDirectory() as scratch:
        beside_peers(write_field(Path(scratch, "four"), 4, TRIVIAL), games, turns)
        as_users_feel_it(Path(scratch))


if __name__ == "__main__":
    main()
