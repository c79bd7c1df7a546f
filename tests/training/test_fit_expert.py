import json
from random import Random

import numpy as np
import pytest

from bots.expert.facts import Holdings
from bots.expert.network import FILE, Network
from engine import Decision, make_view
from tests.conftest import ROOT
from training.descent import fit
from training.inputs import COLUMNS, first_guess
from training.self_play import Explorer, Samples, play


def test_the_shipped_network_takes_the_facts_that_the_fitting_records():
    assert list(json.loads(FILE.read_bytes())["inputs"]) == list(COLUMNS)


def test_a_game_is_recorded_round_by_round():
    game = play(Network(first_guess()), "a test")
    taken = game.is_taken[0] == 1
    whites = game.seen[:, taken, COLUMNS["white x3"]]
    assert whites.shape[0] == 8
    assert (whites == 1).all()
    assert (game.seen[:, taken, COLUMNS["behind"]].min(axis=1) == 0).all()
    assert (game.seen[..., COLUMNS["droplet"]] == game.ideal[..., COLUMNS["droplet"]]).all()
    assert (game.seen != game.ideal).any()


def test_an_explorers_best_purchase_takes_the_place_of_what_it_bought():
    view = make_view("W1", round=2, space=9)
    nothing, blue = baskets = (), (next(chip for chip in view.supply if chip == "B1"),)
    explorer = Explorer(Network(first_guess()), Random(1))
    explorer._tastes["blue"] = -100
    assert explorer.choose(view, Decision("buy", 0, baskets)) == nothing
    held = Holdings(view.me.chips, 0, 0, True, 0, ())
    assert sorted(explorer.with_best_purchase(held, 2).chips) == sorted(view.me.chips + blue)
    assert explorer.costs == [0] * 9


@pytest.mark.slow
def test_the_fit_finds_a_planted_worth_under_heavy_luck():
    # A droplet space pays half a point in each round that is left.
    rng, shape = np.random.default_rng(1), (8000, 8, 2)
    droplet, luck = rng.integers(5, size=(8000, 1, 2)), rng.normal(0, 5, (*shape, 1))
    facts = np.zeros((*shape, len(COLUMNS)), np.float16)
    facts[..., COLUMNS["droplet"]] = droplet
    points = 0.5 * droplet + luck[..., 0]
    network = Network(fit(Samples(facts, facts, points, luck, np.ones(shape))))
    worths = [network.after(round).plus({"droplet": 1}).gain({"droplet": 2}) for round in (1, 4, 8)]
    assert worths == pytest.approx([8, 5, 1], rel=0.1)


@pytest.mark.slow
def test_the_fitting_repeats_itself_and_goes_on_where_it_stopped(desk):
    def fitted(work, jobs):
        words = [
            "--batch",
            1,
            "--generations",
            3,
            "--jobs",
            jobs,
            "--work",
            work,
            "--out",
            "net",
        ]
        desk.arena(*words, python=("-m", "training.fit_expert"), env={"PYTHONPATH": str(ROOT)})
        return (desk.folder / "net").read_bytes()

    whole = fitted("one", 1)
    assert fitted("two", 2) == whole
    work = desk.folder / "two/batches-of-1"
    for name in ("3.json", "3-1.npz"):
        (work / name).unlink()
    played = (work / "3-0.npz").stat().st_mtime_ns
    assert fitted("two", 2) == whole
    assert (work / "3-0.npz").stat().st_mtime_ns == played
