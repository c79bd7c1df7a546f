"""Tunes two numbers of a bot with Optuna, and checks the best on new deals.

Run `pip install optuna`, and then `python examples/tuning.py`.
"""

from functools import partial

import optuna

import arena
from engine import View

RIVALS = ["cautious", "gardener", "investor"]


def should_draw(view: View, early: float, late: float) -> bool:
    return view.me.explosion_chance <= (early if view.round <= 4 else late)


def objective(trial: optuna.Trial) -> float:
    early, late = trial.suggest_float("early", 0, 0.8), trial.suggest_float("late", 0, 0.8)
    results = arena.run(
        [partial(should_draw, early=early, late=late)],
        against=RIVALS,
        games=100,
        seed=1,  # Every trial gets the same deals.
        trusted=True,
        store=False,
        on_fault="raise",  # Never tune a bot that crashes.
    )
    return results.standings[0].adjusted_score or 0.0


if __name__ == "__main__":  # Workers import this file on macOS and Windows.
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=25)
    # The best of many trials was lucky too, so it is measured again with another seed.
    best = partial(should_draw, **study.best_params)
    found = arena.compare(best, "house", against=RIVALS, seed=2, trusted=True)
    print(study.best_params)
    print(f"Beside house: {found.verdict}, by {found.points_difference.value:+.1f} points.")
