"""Learns when to draw, use the flask and take points, and saves the network for `learned/bot.py`.

It needs the `rl` extra and sb3-contrib.
"""

import argparse
from pathlib import Path
from time import process_time
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import arena
from engine import FEATURES, KINDS, make_view

LEARNED = ("should_draw", "use_flask", "after_explosion")
COLORED = [chip for chip in make_view().supply if chip.color != "white"]


def mix(weights: dict[str, int]) -> list[int]:
    """An input that is a weighted sum of features."""
    return [weights.get(name, 0) for name in FEATURES]


# A few telling inputs are learned from much faster than all the features. The last four say how
# good the bag is: without them, the network cannot see what coins are for.
SINGLES = [
    *(f"decision.{kind}" for kind in LEARNED),
    *("game.round", "round.8", "round.9", "last.value", "ahead.1.points", "ahead.1.ruby"),
    *("me.explosion_chance", "me.white_total", "me.white_limit", "me.flask", "me.droplet"),
    *("me.space", "me.points", "me.ruby", "me.rubies", "me.stopped", "me.exploded"),
]
INPUTS = np.array(
    [
        *(mix({name: 1}) for name in SINGLES),
        mix({"me.score": 1, "left.score": -1}),
        mix({f"me.bag.W{value}": value for value in (1, 2, 3)}),
        mix({f"me.bag.{chip.code}": 1 for chip in COLORED}),
        mix({f"me.bag.{chip.code}": chip.value for chip in COLORED}),
        mix({f"me.pot.{chip.code}": 1 for chip in COLORED}),
        mix({f"me.pot.{chip.code}": chip.value for chip in COLORED}),
    ],
    np.float32,
)


def make_env() -> gymnasium.Env[Any, Any]:
    others = [kind for kind in KINDS if kind not in LEARNED]
    # One opponent makes for the fastest games, and what is learned holds at a full table too.
    env = arena.rl.gym_env(["cautious"], reward="adjusted", leave_to_house=others)
    space = gymnasium.spaces.Box(-100, 100, (len(INPUTS),))
    return gymnasium.wrappers.TransformObservation(env, lambda seen: INPUTS @ seen, space)


def train(steps: int, seed: int, file: Path) -> None:
    torch.set_num_threads(1)  # More threads only slow down a network this small.
    envs = VecNormalize(make_vec_env(make_env, n_envs=32, seed=seed), gamma=1.0)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=256,
        n_epochs=5,
        gamma=1.0,  # A point in round 9 is worth as much as one in round 1.
        gae_lambda=0.9,
        ent_coef=0.01,
        learning_rate=lambda share_left: 3e-3 * share_left,
        seed=seed,
        verbose=1,
    )
    model.learn(steps, log_interval=5)

    layers = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
    arrays: dict[str, Any] = {"kinds": LEARNED, "inputs": INPUTS}
    arrays |= {"mean": envs.obs_rms.mean, "spread": np.sqrt(envs.obs_rms.var + envs.epsilon)}
    for number, layer in enumerate(layers):
        arrays[f"weights_{number}"] = layer.weight.detach().numpy()
        arrays[f"bias_{number}"] = layer.bias.detach().numpy()
    np.savez_compressed(file, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "learned/network.npz")
    options = parser.parse_args()
    train(options.steps, options.seed, options.out)
    print(f"Saved {options.out} after {process_time():.0f} seconds of CPU time.")
