"""The options of a game."""

import pytest

from engine import Books, Game, Rules
from tests.engine.random_play import BOOK_COLORS


def test_the_default_is_four_players_with_set_1_and_cards():
    assert Rules() == Rules(players=4, books=1, cards=True, test_tubes=False)


@pytest.mark.parametrize("players", [1, 5, 2.5, "4", None])
def test_a_game_has_two_to_four_players(players):
    with pytest.raises(ValueError, match="2 to 4 players"):
        Rules(players)


@pytest.mark.parametrize(
    ("spec", "numbers"),
    [
        (3, (3, 3, 3, 3, 3)),
        ("2", (2, 2, 2, 2, 2)),
        ("green=2,blue=4", (2, 4, 1, 1, 1)),
        (" Purple = 3, red=2 ", (1, 1, 2, 1, 3)),
        ({"yellow": 4}, (1, 1, 1, 4, 1)),
        ({}, (1, 1, 1, 1, 1)),
    ],
)
def test_a_spec_is_a_set_or_a_mix(spec, numbers):
    assert dict(Rules(books=spec).books) == dict(zip(BOOK_COLORS, numbers, strict=True))


@pytest.mark.parametrize("spec", [1, "random", "green=2,blue=4", "red=random"])
def test_books_print_as_a_spec_that_gives_them_again(spec):
    books = Books(spec)
    assert Books(str(books)) == Books(books) == books
    assert hash(Books(str(books))) == hash(books)


@pytest.mark.parametrize(
    "spec",
    [0, 5, "", "all", "green", "green=5", "black=1", "green=2,", "red=1,red=2", {"pink": 1}, None],
)
def test_a_wrong_spec_lists_what_is_allowed(spec):
    with pytest.raises(ValueError, match=r"1, 2, 3 or 4.*random.*green, blue, red, yellow, purple"):
        Rules(books=spec)


def test_random_books_are_dealt_by_the_seed_and_shown_to_bots():
    def dealt(seed):
        game = Game(Rules(books="random"), seed)
        assert game.view(0).rules == game.rules
        return game.rules.books

    mixes = [dealt(seed) for seed in range(40)]
    assert mixes == [dealt(seed) for seed in range(40)]
    assert len(set(mixes)) > 30
    for color in BOOK_COLORS:
        assert {mix[color] for mix in mixes} == {1, 2, 3, 4}


def test_one_color_can_be_left_to_the_deal():
    mixes = {Game(Rules(books="red=random,blue=2"), seed).rules.books for seed in range(30)}
    assert mixes == {Books({"blue": 2, "red": red}) for red in (1, 2, 3, 4)}
