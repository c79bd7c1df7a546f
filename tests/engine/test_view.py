"""What a view shows, and that it cannot be changed."""

import json
from math import inf

import pytest

from engine import Game, Rules, make_view
from tests.engine.scripting import Scene, Seat, chips


def test_players_go_by_seat_and_opponents_from_the_left_neighbor_on():
    view = Game(Rules(4), seed=1).view(2)
    assert (view.seat, view.me) == (2, view.players[2])
    assert [player.seat for player in view.players] == [0, 1, 2, 3]
    assert [player.seat for player in view.opponents] == [3, 0, 1]


@pytest.mark.parametrize("seat", [-1, 4])
def test_only_the_games_seats_have_a_view(seat):
    with pytest.raises((IndexError, ValueError)):
        Game(Rules(4), seed=1).view(seat)


def test_chips_and_count_cover_bag_pot_and_reds_set_aside():
    scene = Scene(Seat("O1 R2", bag="O1 O1 R1 R2 W1"), books="red=2")
    me = scene.brew().me
    assert (me.bag, me.chips) == (chips("O1 R1 W1"), chips("O1 O1 R1 R2 W1"))
    assert [me.count(what) for what in ("O1", "orange", "red", "R2", "black")] == [2, 2, 2, 1, 0]
    with pytest.raises(ValueError, match="the colors are"):
        me.count("pink")


@pytest.mark.parametrize(
    ("draws", "chance"),
    [
        ("W2 W2", 0),
        ("W2 W2 W1", 1 / 6),
        ("W3 W2", 0),  # The only W3 is out.
        ("W2 W2 W1 W1", 1 / 5),
        ("W3 W2 W1", 1 / 6),
        ("W3 W2 W2", 4 / 6),
        ("W3 W2 W2 O1 G1", 1),
        ("Y1 W3 W2 W1 W1", 1 / 5),  # The limit is 8.
    ],
)
def test_explosion_chance_is_exact(draws, chance):
    assert Scene(draws, books="yellow=3").brew().me.explosion_chance == chance


def test_an_empty_bag_explodes_nothing():
    assert Scene(Seat("W3 W2 W2", bag="W2 W2 W3")).brew().me.explosion_chance == 0


def test_price_takes_a_chip_or_a_basket():
    view = Scene("W1").view
    assert [view.price(what) for what in ("B2", ("B2", "O1"), ["G4", "K1"], ())] == [10, 13, 24, 0]


def test_a_chips_printed_name_is_understood_like_its_code():
    view = Scene(Seat(droplet=10)).view
    assert view.me.count("green 1") == 1
    assert view.price("green 1") == 4
    assert view.can_buy("green 1")


def test_can_buy_agrees_with_the_baskets_offered():
    scene = Scene(Seat(droplet=10), round=2, supply={"B1": 0})
    baskets = scene.until("buy").choices
    view = scene.view
    assert view.can_buy()
    for one in view.supply:
        assert view.can_buy(one) == ((one,) in baskets)
        for other in view.supply:
            legal = (one, other) in baskets or (other, one) in baskets
            assert view.can_buy(one, other) == view.can_buy((one, other)) == legal


def test_nothing_can_be_bought_in_round_9():
    assert not Scene(Seat(droplet=10), round=9).view.can_buy("O1")


def test_history_tells_how_each_finished_round_went():
    scene = Scene("W3 W2 W2 | W3 W2 W2 W1").answer("buy", "G2").finish().finish()
    first, second = scene.me.history
    assert (first.round, first.pot, first.space.index) == (3, chips("W3 W2 W2"), 8)
    assert (first.exploded, first.bought, first.score) == (False, ("G2",), 1 + 1)
    assert (second.round, second.exploded, second.bought, second.score) == (4, True, (), 2 + 1)


def test_a_view_stays_as_it_is_when_the_game_goes_on():
    scene = Scene("O1 W3 W2 W2")
    view = scene.view
    scene.answer("buy", "G2").finish()
    assert (view.round, view.me.pot, view.me.score, view.supply["G2"]) == (3, ("O1",), 0, 10)


def test_no_attribute_can_be_set_or_deleted():
    scene = Scene("W3").finish()
    view = scene.view
    for thing in (view, view.me, view.me.space, view.me.history[0], view.rules):
        for name in [name for name in dir(thing) if not name.startswith("_")] + ["my_note"]:
            with pytest.raises(AttributeError):
                setattr(thing, name, 0)
            with pytest.raises(AttributeError):
                delattr(thing, name)


def test_no_container_can_be_changed():
    view = Scene("W3").finish().view
    me = view.me
    for sequence in (view.players, view.opponents, view.cards_seen, me.bag, me.pot, me.history):
        assert isinstance(sequence, tuple)
    with pytest.raises(TypeError):
        view.supply["K1"] = 99
    with pytest.raises(TypeError):
        view.rules.books["red"] = 2


def test_rng_is_one_stream_for_each_game_and_seat():
    def numbers(seed, seat):
        game = Game(Rules(2), seed)
        return game.view(seat).rng.random(), game.view(seat).rng.random()

    assert numbers(1, 0) == numbers(1, 0)
    assert len({*numbers(1, 0), *numbers(1, 1), *numbers(2, 0)}) == 6


def test_time_left_is_infinite_when_nobody_counts():
    assert Game(Rules(2), seed=1).view(0).time_left == inf


def test_to_dict_is_plain_json_at_every_decision():
    def choose(view, decision):
        shown = view.to_dict()
        assert repr(json.loads(json.dumps(shown))) == repr(shown)
        assert shown["me"] == shown["players"][view.seat]
        for index, choice in enumerate(shown["decision"]["choices"]):
            assert decision.read(choice["text"] if type(choice) is dict else choice) == index
        return view.rng.choice(decision.choices)

    Game(Rules(players=2, books=2, test_tubes=True), seed=1).play_out(choose)


def test_to_dict_has_all_that_the_view_shows():
    view = make_view(pot="W2 O1", bag="W3 G1", round=4)
    shown = view.to_dict()

    def properties(owner):
        return {name for name in dir(owner) if isinstance(getattr(owner, name), property)}

    assert properties(type(view)) - set(shown) == {"opponents", "rng", "time_left"}
    assert properties(type(view.me)) == set(shown["me"])
    assert (shown["round"], shown["prices"]["O1"], shown["rules"]["books"]["red"]) == (4, 3, 1)
    me = shown["me"]
    assert (me["pot"], me["bag"], me["space"]["index"]) == (["W2", "O1"], ["G1", "W3"], 4)
