"""Plays by the network that `train.py` saved. It needs numpy, and no torch."""

from pathlib import Path

import numpy as np

from bots import house
from engine import Decision, View, action_mask, choice_of, encode

with np.load(Path(__file__).with_name("network.npz")) as file:
    NETWORK = dict(file)


def choose(view: View, decision: Decision) -> object:
    if decision.kind not in NETWORK["kinds"]:
        return house.choose(view, decision)
    seen = NETWORK["inputs"] @ encode(view)
    values = np.clip((seen - NETWORK["mean"]) / NETWORK["spread"], -10, 10)
    for layer in (0, 1):
        values = np.tanh(NETWORK[f"weights_{layer}"] @ values + NETWORK[f"bias_{layer}"])
    scores = NETWORK["weights_2"] @ values + NETWORK["bias_2"]
    return choice_of(view, np.where(action_mask(view), scores, -np.inf).argmax())
