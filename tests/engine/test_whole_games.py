"""Figures that sum up many games."""

import json
from hashlib import sha256
from statistics import mean, stdev

import pytest

from bots import house
from engine import Game, Rules
from tests.engine.random_play import game_for, played_out

FINGERPRINT = "13170e5d0cdd2eec"
"""Unlike every other expected value here, it is the engine's own output. A refactor or a speed-up
keeps it, and a commit that changes it says which rule or event changed."""


def test_fingerprint():
    digest = sha256()
    for number in range(240):
        digest.update(json.dumps(played_out(game_for(number), number).events).encode())
    assert digest.hexdigest()[:16] == FINGERPRINT


def quarter_risk(view, decision):
    """Draws at a risk of up to a quarter, and buys the last of the most expensive baskets."""
    match decision.kind:
        case "should_draw":
            return view.me.explosion_chance <= 0.25
        case "use_flask":
            return view.me.pot[-1] == "W3"
        case "buy":
            return max(reversed(decision.choices), key=view.price)
        case "place_extra":
            colored = [chip for chip in decision.choices[1:] if chip.color != "white"]
            return max(reversed(colored), key=lambda chip: chip.value, default=None)
    return house.choose(view, decision)


@pytest.mark.slow
def test_scores_agree_with_a_separate_implementation():
    # It gave a mean of 37.2 and a deviation of 6.0. Our mean has a standard error of about 0.2.
    games = (Game(Rules(4, cards=False), seed) for seed in range(400))
    scores = [score for game in games for score in game.play_out(quarter_risk).scores]
    assert mean(scores) == pytest.approx(37.2, abs=0.6)
    assert stdev(scores) == pytest.approx(6.0, abs=0.5)
