from types import SimpleNamespace

import pytest

from bots.expert import powers
from bots.expert.powers import Powers, fitted_factors
from engine import Chip, Rules, make_view

POINT, STEP, RUBY = 0.5, 2.0, 0.75


def chip_price(chip):
    return float(chip.value)


def goods_price(goods):
    return goods.points * POINT + goods.droplet * STEP + sum(map(chip_price, goods.chips))


def powers_in(books, pot="", bag=None, **facts):
    prices = SimpleNamespace(point=POINT, droplet=STEP, chip=chip_price, goods=goods_price)
    return Powers(make_view(pot, bag, rules=Rules(books=books), **facts), prices, RUBY)


@pytest.mark.parametrize(
    ("books", "pot", "chip", "spaces"),
    [
        (1, "W1", "R2", 2),
        (1, "O1 O1", "R2", 3),
        (1, "O1 O1 O1", "R2", 4),
        (3, "W3", "R1", 4),
        (3, "W3 O1", "R1", 1),
        (4, "Y1 Y1", "Y2", 5),
        (4, "Y1 Y1 Y1", "Y2", 2),
        (1, "O1", "Y1", 1),
    ],
)
def test_spaces_follow_the_books(books, pot, chip, spaces):
    assert powers_in(books, pot).of(Chip(chip)) == (spaces, 0)


@pytest.mark.parametrize(
    ("books", "pot", "worth"),
    [
        (1, "W1", POINT),
        (1, "P1", RUBY),
        (1, "P1 P1", POINT + STEP - RUBY),
        (1, "P1 P1 P1", 0),
        (2, "W1", POINT + RUBY),  # A K1 for the P1, which cost the same here.
        (4, "G1", 1),
        (4, "G2", 0),
        (4, "G2 P1", 2),
        (4, "G1 P1 P1", 3 - 1),
    ],
)
def test_a_purple_is_worth_what_it_adds_to_the_reward(books, pot, worth):
    assert powers_in(books, pot).of(Chip("P1")) == (1, pytest.approx(worth))


@pytest.mark.parametrize("chip", ["P1", "G1", "B1", "R1", "Y1"])
def test_an_unknown_book_is_taken_for_no_other(monkeypatch, chip):
    monkeypatch.setattr(powers, "book_of", lambda color, rules: f"{color}-5")
    unknown = powers_in(4, "G1 O1 W2", space=30)
    assert unknown.of(Chip(chip)) == (1, 0)
    assert unknown.at_the_end(Chip(chip)) == 0
    assert unknown.purple_rewards(3) == [(0, 0)]


def test_a_black_that_passes_the_second_neighbor_wins_the_ruby():
    left, across, right = ({"pot": pot, "stopped": True} for pot in ("W1", "K1 K1", "K1"))
    table = {"opponents": [left, across, right]}
    denied = (STEP + RUBY) / 2 / 3  # The first also ties with the right neighbor.
    assert powers_in(1, "W1", **table).of(Chip("K1"))[1] == pytest.approx(STEP + denied)
    assert powers_in(1, "K1", **table).of(Chip("K1"))[1] == pytest.approx(RUBY)


def test_the_books_with_a_size_are_those_that_are_fitted():
    sized = {
        f"{chip.color}-{books}"
        for books in (1, 2, 3, 4)
        for chip in map(Chip, ("G1", "B1", "R1", "Y1", "P1"))
        if powers_in(books, "W2", "W1 O1 G2").size(chip)
    }
    assert sized == fitted_factors().keys()


def test_yellow_3_adds_nothing_when_the_limit_is_nine_already():
    assert powers_in(3, "W1", card="limit-nine").of(Chip("Y1")) == (1, 0)
