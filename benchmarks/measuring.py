"""Runs the `arena` command on fields of simple bots, and its peers' scripts, to measure them."""

import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

PEERS = ("catanatron==3.2.1", "pelita==2.7.0", "copydetect==0.5.0")

TRIVIAL = """
def choose(view, decision):
    if decision.kind == "should_draw":
        return view.me.white_total < 6
    return decision.choices[-1]
"""

SIMPLE = """
def should_draw(view):
    return view.me.explosion_chance <= {risk}

def use_flask(view):
    return view.me.pot[-1].value == 3

def buy(view, choices):
    return max(choices, key=view.price)
"""


class Measured(NamedTuple):
    seconds: float
    main_cpu: float
    """Of the main process alone."""
    main_mb: float
    all_mb: float
    """Resident memory summed over all processes, which counts what they share many times."""


def write_field(folder: Path, bots: int, source: str = SIMPLE) -> Path:
    folder.mkdir()
    for bot in range(bots):
        (folder / f"bot_{bot}.py").write_text(source.format(risk=0.5 * bot / bots))
    return folder


def arena(*words: object, checkout: Path | None = None) -> Measured:
    """Run the command, from another checkout of the project if one is given."""
    command = [sys.executable, "-m", "arena", *map(str, words)]
    started, cpu, main, everyone = perf_counter(), 0.0, 0, 0
    quiet = subprocess.DEVNULL
    with psutil.Popen(command, cwd=checkout, stdout=quiet, stderr=quiet) as process:
        while True:
            try:
                # Often at first, or a short command would end before its memory is read.
                if process.wait(min(0.5, 0.01 + (perf_counter() - started) / 10)):
                    raise SystemExit(f"This failed: {' '.join(command)}")
                return Measured(perf_counter() - started, cpu, main / 2**20, everyone / 2**20)
            except psutil.TimeoutExpired:
                with suppress(psutil.Error):
                    cpu, own = sum(process.cpu_times()[:2]), process.memory_info().rss
                    others = sum(one.memory_info().rss for one in process.children(recursive=True))
                    main, everyone = max(main, own), max(everyone, own + others)


@contextmanager
def on_one_core() -> Iterator[None]:
    """For this process and all that it starts. It needs Linux."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def peer_command(script: str) -> list[Path]:
    """The command that runs a script of `peers`, in an environment that has the peers."""
    here = Path(__file__).parent
    home = here.parent / "build" / "peers"
    python, ready = home / "bin" / "python", home / "ready"
    if not ready.exists() or ready.read_text() != str(PEERS):
        venv.create(home, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
        ready.write_text(str(PEERS))
    return [python, here / "peers" / f"{script}.py"]
