import json
import pickle
from functools import cache
from random import Random

import pytest

from engine import KINDS, Chip, Game, Option, Rules, encode, view_from_dict
from tests.engine.random_play import game_for, played_out, walk


@cache
def views():
    """Every fifth decision to draw in some games, and all the others."""
    found = []
    for number in range(40):
        game = game_for(number)
        for step, (decision, _) in enumerate(walk(game, number)):
            if decision.kind != "should_draw" or step % 5 == 0:
                found.append(game.view(decision.seat))
    return found


def through_json(view):
    return view_from_dict(json.loads(json.dumps(view.to_dict())))


@pytest.mark.slow
def test_every_kind_of_decision_comes_back_with_real_chips_and_options():
    assert {view.decision.kind for view in views()} == set(KINDS)
    for view in views()[::7]:
        again = through_json(view)
        assert again.to_dict() == view.to_dict()
        assert again.decision == view.decision
        assert repr(again.decision) == repr(view.decision), "a code would show in quotes"
        assert repr((again.me.chips, again.me.history)) == repr((view.me.chips, view.me.history))
        assert encode(again) == encode(view)
        assert again.can_buy("P1") == view.can_buy("P1")
    choices = [choice for view in views() for choice in through_json(view).decision.choices]
    assert any(isinstance(choice, Option) and type(choice.chip) is Chip for choice in choices)


@pytest.mark.slow
def test_it_plays_on_as_the_original_would_or_says_why_not():
    played, refusals = 0, set()
    for view in views()[::4]:
        again = through_json(view)
        try:
            game = again.simulate(Random(1))
        except ValueError as error:
            refusals.add(str(error))
            with pytest.raises(ValueError, match=r"solo\(\) needs more"):
                again.solo()
            continue
        played += 1
        assert played_out(game, 2).events == played_out(view.simulate(Random(1)), 2).events
        assert again.solo().after(True).outcomes == view.solo().after(True).outcomes
    assert played > 200
    assert len(refusals) == 3


def test_a_seat_that_is_not_asked_comes_back_too_and_a_pickle_still_refuses():
    view = played_out(Game(Rules(players=2), seed=1), 1).view(1)
    again = pickle.loads(pickle.dumps(through_json(view)))
    assert again.to_dict() == view.to_dict()
    with pytest.raises(ValueError, match="needs more than this view's dict holds"):
        again.simulate()


@pytest.mark.parametrize("data", [{}, "view", {"rules": 3}])
def test_another_dict_is_refused(data):
    with pytest.raises(ValueError, match=r"not a dict from view.to_dict\(\)"):
        view_from_dict(data)
