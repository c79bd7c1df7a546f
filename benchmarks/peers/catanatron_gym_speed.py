"""Prints the steps a CPU second of Catanatron's Gymnasium environment, against random players."""

import sys
from random import Random
from time import process_time

from catanatron import Color, RandomPlayer
from catanatron_gym.envs import CatanatronEnv

seconds, opponents = float(sys.argv[1]), int(sys.argv[2])
colors = [color for color in Color if color != Color.BLUE][:opponents]
env = CatanatronEnv({"enemies": [RandomPlayer(color) for color in colors]})
rng, steps, started = Random(1), 0, process_time()
_, info = env.reset(seed=1)
while steps % 100 or process_time() - started < seconds:  # Reading this clock is slow.
    _, _, is_over, is_cut_short, info = env.step(rng.choice(info["valid_actions"]))
    steps += 1
    if is_over or is_cut_short:
        _, info = env.reset()
print(steps / (process_time() - started))
