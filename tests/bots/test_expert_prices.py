"""The expert's prices, from networks whose answers can be worked out by hand."""

from math import tanh

import pytest

from bots.expert.network import Network
from bots.expert.prices import Prices
from engine import Chip, Rules, make_view

SMALL = 1e-5


def linear(**worths):
    """A network that adds up these worths: near 0, its one unit passes its sum on."""
    inputs = {fact.replace("_", " "): [SMALL * worth] for fact, worth in worths.items()}
    return Network({"inputs": inputs, "biases": [[0]] * 8, "outputs": [[1 / SMALL]] * 8})


def prices_of(network, rounds_over=3, **facts):
    return Prices(make_view("W1", round=3, **facts), rounds_over, network)


def test_a_strength_is_one_hidden_layer_with_each_rounds_own_biases_and_outputs():
    inputs = {"a": [1.0, 0.5], "b": [0.0, -2.0]}
    weights = {"inputs": inputs, "biases": [[0, 0], [0.1, 0.2]], "outputs": [[0, 0], [3, 4]]}
    strength = Network(weights).after(2).plus({"a": 2, "unknown": 7})
    assert strength.points == pytest.approx(3 * tanh(2.1) + 4 * tanh(1.2))
    assert strength.gain({"b": 1}) == pytest.approx(4 * (tanh(-0.8) - tanh(1.2)))


def test_each_thing_has_its_own_price_under_its_own_book():
    network = linear(droplet=2, flask=1.5, odd_ruby=0.75, **{"blue-1 x2": 4, "blue-3 x2": 3})
    prices = prices_of(network)
    assert (prices.droplet, prices.flask, prices.odd_ruby) == pytest.approx((2, 1.5, 0.75))
    assert prices.chip(Chip("B2")) == pytest.approx(4)
    assert prices.coins[9:11] == pytest.approx([0, 4])  # A B2 costs 10.
    assert prices_of(network, rules=Rules(books=3)).chip(Chip("B2")) == pytest.approx(3)


def test_a_black_counts_for_what_it_takes_from_a_rival_too():
    # The rival has the only black, and gets the ruby 55% of the time. With one each, either gets
    # it when it alone draws its black.
    alone, rival = 0.55 * 0.45, {"pot": "K1"}
    prices = prices_of(linear(black_ruby=1), rules=Rules(2), opponents=[rival])
    assert prices.chip(Chip("K1")) == pytest.approx(alone + (0.55 - alone))


def test_a_leaders_point_is_worth_less_by_the_rats_that_it_gives():
    # There is a tail for every two points here, and all three rivals get it.
    prices = prices_of(linear(rats=0.6), score=30, opponents=[{"score": 20}] * 3)
    assert prices.point == pytest.approx(1 - 0.6 / 2)


def test_after_the_last_round_only_points_count():
    prices = prices_of(linear(droplet=2, rats=1, **{"blue-1 x2": 4}), rounds_over=9)
    assert (prices.point, prices.droplet, prices.chip(Chip("B2"))) == (1, 0, 0)
    assert (prices.coins[19], prices.rubies(5, flask=False)) == (3, 2)


def test_prices_are_worked_out_again_for_a_rivals_black_but_not_for_its_other_chips():
    prices = prices_of(linear(), opponents=[{"pot": "W1"}])
    for pot, is_other in (("W1 K1", True), ("W1 B2", False)):
        view = make_view("W1", round=3, opponents=[{"pot": pot}])
        assert prices.are_for_other_chips(view) == is_other
