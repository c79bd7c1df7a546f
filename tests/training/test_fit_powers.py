import pytest

from bots.expert.appraisal import Appraiser
from engine import Rules, make_view
from training.fit_powers import fit, gains


def test_a_factor_is_the_gains_over_the_sizes():
    found = [("blue-1", 1.0, 2.0), ("yellow-2", 4.0, 1.0), ("blue-1", 3.0, 4.0)]
    assert fit(found) == {"blue-1": 1.5, "yellow-2": 0.25}


def test_a_gain_is_what_the_action_adds():
    # The Y1 lands on 29, and the G4 on 33, or on 37 if doubled. Nobody else can get the die.
    # Space 34 pays 8 points, 4 for coins and a ruby, which makes no pair. Space 38 pays 10 and 5.
    table = {"rules": Rules(2, books=2), "opponents": [{"pot": "W3 W3 W3"}]}
    view = make_view("O1", "Y1 G4", round=9, space=29, rubies=0, **table)
    ((book, _, gain),) = gains(view, Appraiser(for_the_win=False))
    assert (book, gain) == ("yellow-2", pytest.approx(3))
