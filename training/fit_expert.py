"""Fits the expert's network by self-play, and writes bots/expert/network.json.

    python -m training.fit_expert

Each generation plays games with the network so far, and then a new network is fitted to the newest
games. All that is played and fitted is kept in `--work`. So the same command goes on where it was
stopped, unless the expert or the fitting has been edited since. It starts from a rough guess, and
every game is seeded. On one machine, a second fitting gives the same file, with any number of jobs.
"""

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

import click
import numpy as np

from bots.expert.network import FILE, Network, Weights
from bots.expert.powers import FACTORS_FILE
from training.descent import fit
from training.inputs import first_guess
from training.self_play import Samples, play

GENERATIONS = (2, 2, 4, 4, 6, 10, 14, 20, 28, 40)
"""The number of batches that each generation plays."""
_KEPT_GENERATIONS = 5
_GAMES_A_BATCH = 750


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        yield file
    draft.replace(path)


def _digest_of_sources() -> str:
    folders = FILE.parent, Path(__file__).parent
    files = [FACTORS_FILE, *(file for folder in folders for file in sorted(folder.glob("*.py")))]
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _play_batch(weights: Weights, games: int, path: Path) -> None:
    if not path.exists():
        network = Network(weights)
        played = [play(network, f"fit {path.stem} {game}") for game in range(games)]
        with _whole_or_not_at_all(path) as file:
            np.savez_compressed(file, *map(np.stack, zip(*played, strict=True)))


def _load_batches(paths: list[Path]) -> Samples:
    batches = []
    for path in paths:
        with np.load(path) as arrays:
            batches.append(Samples(*arrays.values()))
    return Samples(*map(np.concatenate, zip(*batches, strict=True)))


def _as_text(weights: Weights) -> bytes:
    """The network as JSON, with a line for each row of weights."""
    text = json.dumps(weights, separators=(",", ":"))
    return (text.replace("],", "],\n") + "\n").encode()


@click.command()
@click.option("--jobs", type=int, help="How many games to play at once.  [all cores]")
@click.option("--batch", default=_GAMES_A_BATCH, help="The games in a batch. A trial takes few.")
@click.option("--generations", "last", default=len(GENERATIONS), help="Stop after this many.")
@click.option("--work", type=Path, default="build/fit_expert", help="Where to keep the games.")
@click.option("--out", type=Path, help="[network.json; for a trial, in --work]")
def main(jobs: int | None, batch: int, last: int, work: Path, out: Path | None) -> None:
    work = work / f"{_digest_of_sources()}-{batch}"
    work.mkdir(parents=True, exist_ok=True)
    weights, generations = first_guess(), []
    for number, batches in enumerate(GENERATIONS[:last], start=1):
        generations.append([work / f"{number}-{index}.npz" for index in range(batches)])
        fitted = work / f"{number}.json"
        if not fitted.exists():
            with ProcessPoolExecutor(jobs) as pool:
                list(pool.map(partial(_play_batch, weights, batch), generations[-1]))
            kept = [path for paths in generations[-_KEPT_GENERATIONS:] for path in paths]
            with _whole_or_not_at_all(fitted) as file:
                file.write(_as_text(fit(_load_batches(kept))))
        weights = json.loads(fitted.read_bytes())
        print(f"Generation {number} of {len(GENERATIONS)} is fitted.", flush=True)
    is_a_trial = batch < _GAMES_A_BATCH or last < len(GENERATIONS)
    out = out or (work / FILE.name if is_a_trial else FILE)
    out.write_bytes(_as_text(weights))
    print(f"Wrote {out}.")


if __name__ == "__main__":
    main()
