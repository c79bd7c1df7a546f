"""Steps a CPU second of the Gymnasium environment, beside Catanatron's.

    python -m benchmarks.rl_speed

Catanatron is installed from PyPI into build/rl-peers. In both, a random learner meets random
opponents, with no wrappers, and resets count. They are measured in turns; the median ratio counts.
"""

import subprocess
import venv
from functools import partial
from pathlib import Path
from random import Random
from time import process_time

import click
from tabulate import tabulate

import arena
from benchmarks.speed import duel

PEERS = ("catanatron==3.2.1", "catanatron-gym==4.0.0")
SECONDS = 1.0

_HERE = Path(__file__).parent
_PEERS_HOME = _HERE.parent / "build" / "rl-peers"


def ours(opponents: int, reward: str) -> float:
    env = arena.rl.gym_env(["random"] * opponents, reward=reward)
    rng, steps, started = Random(1), 0, process_time()
    _, info = env.reset(seed=1)
    while steps % 100 or process_time() - started < SECONDS:  # Reading this clock is slow.
        _, _, is_over, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
        steps += 1
        if is_over:
            _, info = env.reset()
    return steps / (process_time() - started)


def catanatron(opponents: int) -> float:
    python = _PEERS_HOME / "bin" / "python"
    if not (_PEERS_HOME / "ready").exists():
        venv.create(_PEERS_HOME, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
        (_PEERS_HOME / "ready").touch()
    script = _HERE / "peers" / "catanatron_gym_speed.py"
    return float(subprocess.check_output([python, script, str(SECONDS), str(opponents)]))


@click.command()
@click.option("--turns", default=7)
def main(turns: int) -> None:
    rows = [
        duel(f"{n + 1} players, {reward}", partial(ours, n, reward), partial(catanatron, n), turns)
        for n, reward in ((1, "win"), (3, "win"), (3, "adjusted"))
    ]
    print(tabulate(rows, ["steps a CPU second", "ours", "Catanatron", "ratio"], "pipe"))


if __name__ == "__main__":
    main()
