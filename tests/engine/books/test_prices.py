import pytest

from tests.engine.scripting import Scene, Seat

PRICES = {
    "green": [(4, 8, 14), (6, 11, 18), (6, 11, 21), (4, 8, 14)],
    "blue": [(5, 10, 19), (5, 10, 19), (4, 8, 14), (5, 10, 19)],
    "red": [(6, 10, 16), (4, 8, 14), (5, 9, 15), (7, 11, 17)],
    "yellow": [(8, 12, 18), (9, 13, 19), (8, 12, 18), (8, 12, 18)],
    "purple": [(9,), (12,), (10,), (11,)],
}


@pytest.mark.parametrize("color", PRICES)
@pytest.mark.parametrize("book", [1, 2, 3, 4])
def test_prices(color, book):
    view = Scene("W1", books={color: book}).view
    for value, price in zip((1, 2, 4), PRICES[color][book - 1], strict=False):
        assert view.price(f"{color[0].upper()}{value}") == price


@pytest.mark.parametrize("books", [1, 2, 3, 4])
def test_orange_and_black_cost_the_same_in_every_set(books):
    view = Scene("W1", books=books).view
    assert (view.price("O1"), view.price("K1")) == (3, 10)


@pytest.mark.parametrize(("books", "affordable"), [(1, False), (2, True)])
def test_buying_uses_the_prices_of_the_books_in_play(books, affordable):
    baskets = Scene(Seat("W3", droplet=10), books=books).until("buy").choices  # 14 coins.
    assert (("R4",) in baskets) is affordable
