"""Picks any legal choice, all equally likely: the floor that every bot should beat."""

from engine import Decision, View


def choose(view: View, decision: Decision) -> object:
    return view.rng.choice(decision.choices)
