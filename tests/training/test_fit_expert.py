from types import SimpleNamespace

import numpy as np
import pytest

from bots.expert.prices import fitted
from engine import Rules, make_view
from tests.conftest import ROOT
from training.fit_expert import GENERATIONS, fit
from training.luck import Draw, luck_of_round
from training.self_play import Samples
from training.terms import first_guess, terms_of


@pytest.mark.parametrize("model", GENERATIONS)
def test_the_shipped_values_are_fitted_ones_of_the_scripts_terms(model):
    terms = terms_of(model)
    assert [(one, other) for one, other, _ in fitted(model)] == terms
    guessed = sum(a == b for a, b in zip(fitted(model), first_guess(terms), strict=True))
    assert guessed < len(terms) / 10


def test_luck_adds_up_to_nothing_over_all_that_could_come():
    me = make_view("W3 W2", "W1 W1 W3 K1 P1 G2 B4").me

    def luck(chip, face):
        log = [("place", 1, "O1"), ("place", 0, chip), ("roll", 0, face)]
        return luck_of_round(SimpleNamespace(raw_events=log, rules=Rules(2)), [Draw(me, 0)], 0)

    faces = ("1 point", "1 point", "2 points", "1 ruby", "1 droplet step", "orange 1")
    assert sum(luck(chip, face) for chip in me.bag for face in faces) == pytest.approx(0)
    assert luck("W3", "1 ruby")[0, 0] == pytest.approx(1 - 1 / 7)  # It alone explodes the pot.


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
