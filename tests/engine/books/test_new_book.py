"""A new book is just a class."""

import pytest

from bots import house
from engine import Books, Game, Goods, Rules
from engine.effect import Book
from engine.flow.rewards import add_points
from engine.game_setup import setup_for
from engine.reference import reference
from tests.engine.scripting import Scene


@pytest.fixture
def add_green_5(monkeypatch):
    monkeypatch.setattr(Book, "by_id", dict(Book.by_id))

    def add():
        class GreenBook5(Book):
            id = "green-5"
            prices = (1, 2, 3)
            text = "A green earns as many points as its value."

            def on_placed(self, table, player, chip):
                add_points(table, player, chip.value, self.id)

    yield add
    setup_for.cache_clear()


def test_it_can_be_chosen_and_acts(add_green_5):
    with pytest.raises(ValueError, match=r"green has 1, 2, 3 or 4\."):
        Books("green=5")
    add_green_5()
    scene = Scene("G4 G2", books="green=5").brew()
    assert (scene.got("green-5"), scene.view.price("G4")) == (Goods(points=6), 3)
    assert reference()["books"]["green-5"]["prices"] == {"G1": 1, "G2": 2, "G4": 3}
    assert Game(Rules(books={"green": 5}), seed=1).play_out(house.choose)


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        ("green=6", r"green has 1, 2, 3, 4 or 5\."),
        ("blue=5", r"blue has 1, 2, 3 or 4\."),
        (5, r"a set \(1, 2, 3 or 4\)"),
    ],
)
def test_it_makes_no_other_book_and_no_set(add_green_5, spec, says):
    add_green_5()
    with pytest.raises(ValueError, match=says):
        Books(spec)


def test_it_is_dealt_and_the_other_colors_are_dealt_as_before(add_green_5):
    def deals():
        return [dict(Game(Rules(books="random"), seed).rules.books) for seed in range(40)]

    before = deals()
    add_green_5()
    after = deals()
    assert {deal["green"] for deal in after} == {1, 2, 3, 4, 5}
    assert [deal | {"green": 1} for deal in after] == [deal | {"green": 1} for deal in before]
