import numpy as np
import pytest

from bots.expert.prices import fitted
from tests.conftest import ROOT
from training.fit_expert import GENERATIONS, fit
from training.self_play import Samples
from training.terms import first_guess, terms_of


@pytest.mark.parametrize("model", GENERATIONS)
def test_the_shipped_values_are_fitted_ones_of_the_scripts_terms(model):
    terms = terms_of(model)
    assert [(one, other) for one, other, _ in fitted(model)] == terms
    guessed = sum(a == b for a, b in zip(fitted(model), first_guess(terms), strict=True))
    assert guessed < len(terms) / 10


def test_the_fit_finds_a_planted_worth_under_heavy_luck():
    # A droplet space pays half a point in each round that is left.
    rng, seats = np.random.default_rng(1), 2000
    droplet, luck = rng.normal(0, 2, (seats, 1)), rng.normal(0, 1, (seats, 9, 1))
    facts = np.zeros((seats, 8, 4))
    facts[:, :, 0], facts[:, :, 1] = 1, droplet
    scores = np.cumsum(0.5 * droplet + 20 * luck[:, :, 0], axis=1)
    terms = [("1", "1"), ("droplet", "1")]
    _, (_, _, worth) = fit(terms, ["1", "droplet"], Samples(facts, facts, scores, luck))
    assert worth == pytest.approx([0.5 * left for left in range(8, 0, -1)], abs=0.02)


@pytest.mark.slow
def test_the_script_repeats_itself(desk):
    written = []
    for jobs in (1, 2):
        words = ["set-1", "--share", 0.001, "--jobs", jobs, "--out", desk.folder]
        desk.arena(*words, python=("-m", "training.fit_expert"), env={"PYTHONPATH": str(ROOT)})
        written.append((desk.folder / "set-1.json").read_text())
    assert written[0] == written[1]
