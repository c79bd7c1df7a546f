import pytest

from bots import house
from engine import Rules, make_view


def test_the_pot_comes_out_of_the_starting_bag():
    me = make_view(pot="W2 O1 W3 B2", round=6, droplet=2, rats=1, score=9).me
    assert me.bag == ("G1", "W1", "W1", "W1", "W1", "W1", "W2")
    assert (me.white_total, me.space.index, me.score) == (5, 2 + 1 + 8 + 1, 9)


def test_a_pot_past_the_limit_has_exploded_unless_the_card_raises_it():
    assert make_view(pot="W3 W2 W2 W1").me.exploded
    assert not make_view(pot="W3 W2 W2 W1", card="limit-nine").me.exploded


@pytest.mark.parametrize("asked", ["should_draw", "buy"])
def test_it_can_be_simulated_to_the_end(asked):
    view = make_view("W3 W2", round=8, asked=asked, opponents=[{"score": 90, "pot": "W1"}])
    assert view.rules == Rules(2)
    game = view.simulate()
    assert (game.decision.kind, game.decision.seat) == (asked, 0)
    assert game.view(0) == view
    assert game.play_out(house.choose).places == (2, 1)


@pytest.mark.parametrize("wrong", [{"pot": "W4"}, {"round": 0}, {"card": "x"}, {"rubys": 2}])
def test_a_wrong_description_is_refused(wrong):
    with pytest.raises((TypeError, ValueError)):
        make_view(**wrong)
