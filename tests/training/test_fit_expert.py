import json
from random import Random

import numpy as np
import pytest

from bots.expert.facts import Holdings
from bots.expert.network import FILE, Network
from engine import Decision, Game, make_view
from tests.conftest import ROOT
from training import self_play
from training.descent import fit
from training.inputs import COLUMNS, first_guess
from training.self_play import Explorer, Samples


def test_the_shipped_network_takes_the_facts_that_the_fitting_records():
    assert list(json.loads(FILE.read_bytes())["inputs"]) == list(COLUMNS)


def test_a_game_is_recorded_round_by_round(monkeypatch):
    games = []
    monkeypatch.setattr(self_play, "_EXPLORED", ("buy",))  # So that no cost is added to points.
    monkeypatch.setattr(self_play, "Game", lambda *args: games.append(Game(*args)) or games[0])
    recorded = self_play.play(Network(first_guess()), "a test")
    (game,) = games
    assert recorded.is_taken.sum() == 8 * game.rules.players
    for seat, player in enumerate(game.view(0).players):
        scores = [past.score for past in player.history]
        assert list(recorded.points[:, seat]) == list(np.diff(scores))
        best = [max(one.history[at].score for one in game.view(0).players) for at in range(8)]
        assert list(recorded.seen[:, seat, COLUMNS["behind"]]) == list(best - np.array(scores[:8]))
    assert (recorded.seen != recorded.ideal).any()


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
    # A droplet space pays half a point in each round that is left. The players stray to a new
    # droplet after each round, which the fit must not hold against the old one. One seat is empty.
    rng, shape = np.random.default_rng(1), (8000, 8, 3)
    droplet, luck = rng.integers(5, size=shape), rng.normal(0, 5, (*shape, 1))
    seen, ideal = np.zeros((2, *shape, len(COLUMNS)), np.float16)
    seen[..., COLUMNS["droplet"]] = droplet
    ideal[:, 1:, :, COLUMNS["droplet"]] = droplet[:, :-1]
    is_taken = np.ones(shape) * [1, 1, 0]
    points = (0.5 * droplet + luck[..., 0]) * is_taken
    network = Network(
        fit(Samples(seen, ideal, *(part.astype(np.float32) for part in (points, luck, is_taken))))
    )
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
    (work,) = (desk.folder / "two").iterdir()
    for name in ("3.json", "3-1.npz"):
        (work / name).unlink()
    played = (work / "3-0.npz").stat().st_mtime_ns
    assert fitted("two", 2) == whole
    assert (work / "3-0.npz").stat().st_mtime_ns == played
