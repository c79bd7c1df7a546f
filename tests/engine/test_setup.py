"""The set-up, the box, and what changes from round to round."""

import pytest

from engine import Game, Goods, Rules
from tests.engine.invariants import BOX, CARDS
from tests.engine.scripting import Scene, Seat, chips


def passive(view, decision):
    return decision.choices[0]


def colors_on_sale(scene):
    return {chip.color for basket in scene.until("buy").choices for chip in basket}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_what_each_player_starts_with(players):
    view = Game(Rules(players, cards=False), seed=1).view(0)
    assert (view.round, view.card, len(view.players)) == (1, None, players)
    for player in view.players:
        assert player.chips == chips("G1 O1 W1 W1 W1 W1 W2 W2 W3")
        assert (player.rubies, player.flask, player.droplet, player.score) == (1, True, 0, 0)
        assert (player.rats, player.white_limit, player.history) == (0, 7, ())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_starting_bags_come_out_of_the_box(players):
    in_a_bag = {"W1": 4, "W2": 2, "W3": 1, "O1": 1, "G1": 1}
    supply = Game(Rules(players, cards=False), seed=1).view(0).supply
    assert supply == {chip: count - players * in_a_bag.get(chip, 0) for chip, count in BOX.items()}


def test_the_start_moves_on_one_seat_a_round():
    game = Game(Rules(4, cards=False), seed=1)
    game.play_out(passive)
    first_to_place = {}
    for event in game.events:
        if event["type"] == "place":
            first_to_place.setdefault(event["round"], event["seat"])
    assert list(first_to_place.values()) == [0, 1, 2, 3, 0, 1, 2, 3, 0]


def test_nine_different_cards_are_turned_from_a_deck_of_24():
    turned = set()
    for seed in range(25):
        game = Game(Rules(2), seed)
        game.play_out(passive)
        view = game.view(0)
        assert len(set(view.cards_seen)) == len(view.cards_seen) == 9
        assert view.card == view.cards_seen[-1]
        turned.update(view.cards_seen)
    assert turned == set(CARDS)
    assert len(turned) == 24


@pytest.mark.parametrize(
    ("round", "late_colors"), [(1, set()), (2, {"yellow"}), (3, {"yellow", "purple"})]
)
def test_yellow_comes_out_in_round_2_and_purple_in_round_3(round, late_colors):
    scene = Scene(Seat(droplet=30), round=round)
    assert colors_on_sale(scene) == {"orange", "green", "blue", "red", "black"} | late_colors


def test_every_bag_gets_one_more_white_before_round_6():
    game = Game(Rules(4, cards=False), seed=1)
    whites = []
    while game.decision is not None:
        view = game.view(0)
        whites.append(({player.count("W1") for player in view.players}, view.supply["W1"]))
        game.play_out(passive, until="round")
    assert whites == [({4}, 4)] * 5 + [({5}, 0)] * 4


def test_a_chip_that_has_run_out_cannot_be_bought():
    assert "black" not in colors_on_sale(Scene(Seat(droplet=30), supply={"K1": 0}))


def test_the_last_chip_goes_to_whoever_is_first_in_turn():
    scene = Scene(Seat(droplet=10), Seat(droplet=10), round=4, supply={"K1": 1})
    scene.answer("buy", "K1", seat=1)
    assert scene.view.supply["K1"] == 0
    assert "black" not in colors_on_sale(scene)


def test_a_chip_that_has_run_out_cannot_be_won():
    scene = Scene(Seat("W3 W2", rolls=["O1"]), supply={"O1": 0}).brew()
    assert scene.got("die") == Goods()
    assert scene.me.count("O1") == 1


def test_a_chip_that_goes_back_to_the_box_is_on_sale_again():
    scene = Scene(Seat("P1", droplet=10), books="purple=2", supply={"P1": 0})
    scene.answer("book_action", "K1")
    assert ("P1",) in scene.until("buy").choices
