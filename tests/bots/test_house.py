"""`house` has fixed answers, because other bots' results lean on them."""

import pytest

from bots import house
from tests.engine.random_play import game_for, walk
from tests.engine.scripting import Scene, Seat

EXPLOSION = "W3 W2 W2 W1"


def answer(scene, kind):
    decision = scene.until(kind)
    return house.choose(scene.view, decision)


def answer_after_last_chip(draws, kind, **options):
    scene = Scene(draws, **options)
    scene.until(kind)
    while len(scene.me.pot) < len(draws.split()):
        scene.answer(kind, kind == "should_draw").until(kind)
    return answer(scene, kind)


@pytest.mark.parametrize(
    ("draws", "wanted"), [("W2 W2", True), ("W3 W2", True), ("W2 W2 W1", False)]
)
def test_it_draws_while_nothing_can_explode(draws, wanted):
    assert answer_after_last_chip(draws, "should_draw") is wanted


@pytest.mark.parametrize(
    ("draws", "wanted"),
    [("W3", False), ("W3 W2", False), ("W2 W2 W1", False), ("W1 W2 W2", True), ("W2 W2 W3", True)],
)
def test_it_uses_the_flask_on_a_2_or_3_when_the_next_draw_is_unsafe(draws, wanted):
    assert answer_after_last_chip(draws, "use_flask") is wanted


@pytest.mark.parametrize(
    ("coins", "basket"), [(3, ("O1",)), (7, ("G1", "O1")), (8, ("B1", "O1")), (10, ("B2",))]
)
def test_it_buys_the_most_expensive_basket_and_the_first_among_equals(coins, basket):
    assert answer(Scene(Seat("W1", droplet=coins - 2)), "buy") == basket


@pytest.mark.parametrize(
    ("round", "choice"), [(1, "buy"), (6, "buy"), (7, "points"), (8, "points")]
)
def test_after_an_explosion_it_buys_up_to_round_6(round, choice):
    assert answer(Scene(EXPLOSION, round=round), "after_explosion") == choice


@pytest.mark.parametrize(("flask", "choice"), [(False, "flask"), (True, "droplet")])
def test_it_refills_the_flask_or_else_moves_the_droplet(flask, choice):
    assert answer(Scene(Seat(rubies=2, flask=flask)), "spend_rubies") == choice


def test_with_test_tubes_it_moves_the_pots_droplet_and_keeps_its_last_rubies():
    assert answer(Scene("K1", test_tubes=True), "move_droplet") == "pot"
    assert answer(Scene(Seat(rubies=2), round=9, test_tubes=True), "spend_rubies") == "keep"


@pytest.mark.parametrize(
    ("draws", "chip"), [("B4 W3 O1 R2 G1", "R2"), ("B2 O1 G1", "G1"), ("B2 W1 W2", None)]
)
def test_it_places_the_highest_chip_that_is_not_white(draws, chip):
    assert answer(Scene(draws), "place_extra") == chip


def test_it_returns_whites_and_moves_further():
    assert answer(Scene("W1 Y1"), "return_white") is True
    assert answer(Scene("W1", card="first-white-back"), "return_white") is True
    assert answer(Scene("O1 R1"), "move_further") is True


@pytest.mark.parametrize(
    ("books", "seat", "choice"),
    [
        ("green=2", "G1", "take orange 1"),
        ("green=2", "G2", "take red 1"),
        ("green=2,red=2", "G2", "take blue 1"),
        ("green=4", "G1", "trade 1 ruby for 1 droplet step"),
        ("red=2", "O1 R4 R1", "place red 1"),
        ("red=2", Seat("R1 W3", droplet=50), "pass"),
        ("purple=1", "P1 P1 P1", "take 2 points and 1 droplet step"),
        ("purple=2", "P1", "trade purple 1 for black 1, 1 point and 1 ruby"),
        ("purple=4", "G1 R2 P1 P1 P1", "trade red 2 for red 4"),
    ],
)
def test_its_answer_to_each_book(books, seat, choice):
    assert str(answer(Scene(seat, books=books), "book_action")) == choice


def test_it_hands_in_as_many_purples_as_it_can():
    assert answer(Scene("P1 P1 P1", books="purple=2"), "book_action").gain.points == 6


@pytest.mark.parametrize(
    ("card", "draws", "choice"),
    [
        ("neighbor-gains", "W1", "take yellow 2"),
        ("second-chance", "W1 W1 W1 O1 G1", "pass"),
        ("second-chance", "W2 W2 W1 O1 G1", "brew again"),
        ("pick-a-gift", "W1", "take yellow 2"),
        ("ruby-for-chip", "W1", "trade 1 ruby for yellow 1"),
        ("points-or-white", "W1", "take 4 points"),
        ("rats-for-rubies", "W1", "pass"),
        ("chip-or-tails", "W1", "take blue 4"),
        ("droplets-or-purple", "W1", "take purple 1"),
        ("upgrade-one", "G1 R1", "trade red 1 for red 2"),
    ],
)
def test_its_answer_to_each_card(card, draws, choice):
    assert str(answer(Scene(draws, Seat(EXPLOSION, score=20), card=card), "fortune")) == choice


@pytest.mark.parametrize("number", range(400, 430))
def test_it_has_a_legal_answer_wherever_another_bot_leaves_it(number):
    game = game_for(number)
    for decision, _ in walk(game, number):
        assert house.choose(game.view(decision.seat), decision) in decision.choices


@pytest.mark.parametrize("number", range(430, 450))
def test_it_never_explodes(number):
    game = game_for(number)
    game.play_out(house.choose)
    assert not any(past.exploded for player in game.view(0).players for past in player.history)
