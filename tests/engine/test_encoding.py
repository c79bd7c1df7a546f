"""Views and choices as numbers."""

from hashlib import sha256

import pytest

from engine import (
    ACTIONS,
    FEATURES,
    KINDS,
    Game,
    Goods,
    IllegalChoice,
    Option,
    Rules,
    action_mask,
    action_of,
    choice_of,
    encode,
    make_view,
)
from engine.books.purple import PurpleBook1, PurpleBook2
from engine.chips import K1, P1, R4
from engine.effect import Book, Card
from engine.encoding.actions import legal_actions
from engine.encoding.features import HIGHEST
from engine.options import take, trade
from tests.engine.random_play import game_for, walk


def named(view):
    return dict(zip(FEATURES, encode(view), strict=True))


@pytest.mark.slow
def test_every_choice_under_any_rules_has_its_own_number():
    kinds = set()
    for number in range(60):
        game = game_for(number)
        for decision, choice in walk(game, number):
            if decision.kind == "should_draw" and "should_draw" in kinds:
                continue
            kinds.add(decision.kind)
            view = game.view(decision.seat)
            allowed = [action for action, legal in enumerate(action_mask(view)) if legal]
            assert len(allowed) == len(decision.choices)
            assert {choice_of(view, action) for action in allowed} == set(decision.choices)
            assert {ACTIONS[action][0] for action in allowed} == {decision.kind}
            assert choice_of(view, action_of(view, choice)) == choice
            values = encode(view)
            assert len(values) == len(FEATURES)
            assert 0 <= min(values) <= max(values) <= HIGHEST
    assert kinds == set(KINDS)


def test_options_that_random_play_seldom_meets_have_numbers():
    trades = [
        trade(Goods(chips=(P1,) * count), reward)
        for count, reward in enumerate(PurpleBook2.rewards, start=1)
    ]
    options = (*trades, *map(take, PurpleBook1.rewards[1:]), Option("put_back", chip=R4))
    assert len(set(legal_actions("book_action", options))) == 6
    without_its_black = trade(Goods(chips=(P1,)), Goods(points=1, rubies=1))
    assert K1 in trades[0].gain.chips
    assert legal_actions("book_action", (without_its_black,)) == legal_actions(
        "book_action", (trades[0],)
    )
    for points in (0, 1, 23):
        (number,) = legal_actions("fortune", (take(Goods(points=points)),))
        assert ACTIONS[number] == ("fortune", "take points")


def test_every_book_and_card_has_a_feature():
    numbered = [book for book in Book.by_id if "-" in book]
    assert {f"book.{book}" for book in numbered} <= set(FEATURES)
    assert {f"card.{card}" for card in Card.by_id} <= set(FEATURES)
    assert len(set(FEATURES)) == len(FEATURES)


def test_the_positions_that_trained_models_depend_on_never_change():
    digest = sha256(repr((FEATURES, ACTIONS)).encode()).hexdigest()
    assert digest[:16] == "ae223420d5bddb58"


def test_features_say_what_their_names_say():
    view = make_view(pot="W2 O1 W3", bag="W1 W3 G1 G1", round=4, score=12, card="long-orange")
    seen = named(view)
    expected = {
        "me.score": 0.12,
        "me.white_total": 0.5,
        "me.white_limit": 0.7,
        "me.explosion_chance": 0.25,
        "me.bag.G1": 0.5,
        "me.bag.W2": 0,
        "me.pot.W2": 0.25,
        "me.space": view.me.space.index / 50,
        "last.white": 1,
        "last.value": 0.75,
        "before_last.orange": 1,
        "supply.K1": 18 / 20,
        "game.round": 4 / 9,
        "game.turn": 1 / 4,  # Seat 3 starts round 4, and seat 0 is next.
        "round.4": 1,
        "round.5": 0,
        "card.long-orange": 1,
        "book.red-1": 1,
        "book.red-2": 0,
        "decision.should_draw": 1,
        "decision.buy": 0,
    }
    assert {name: seen[name] for name in expected} == pytest.approx(expected)


def test_a_players_features_are_those_of_its_view():
    divisors = {"score": 100, "protection": 4, "safe_chips": 5}
    divisors |= dict.fromkeys(["rubies", "droplet", "rats", "tube", "white_total"], 10)
    divisors |= dict.fromkeys(["flask", "stopped", "exploded", "protected", "doubled"], 1)
    divisors |= {"white_limit": 10, "explosion_chance": 1}
    game = Game(Rules(2, books=2, test_tubes=True), seed=4)
    for decision, _ in walk(game, 4):
        view = game.view(decision.seat)
        seen = named(view)
        for who, player in (("me", view.me), ("left", view.opponents[0])):
            for name, divisor in divisors.items():
                assert seen[f"{who}.{name}"] == getattr(player, name) / divisor
            assert seen[f"{who}.coins"] == player.space.coins / 50
            assert seen[f"{who}.set_aside.R1"] == player.set_aside.count("R1") / 4


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([10], [0.1, 0, 0]), ([10, 20], [0.1, 0, 0.2]), ([10, 20, 30], [0.1, 0.2, 0.3])],
)
def test_neighbors_keep_their_places_at_any_table(scores, expected):
    opponents = [{"score": score} for score in scores]
    seen = named(make_view(rules=Rules(len(scores) + 1), opponents=opponents))
    sides = ("left", "across", "right")
    assert [seen[f"{side}.score"] for side in sides] == expected
    assert [seen[f"{side}.present"] for side in sides] == [bool(score) for score in expected]


def test_neither_a_secret_answer_nor_the_seed_shows():
    game = Game(Rules(2, cards=False), seed=3)
    while len(game.beat) < 2:
        game.apply(game.decision.choices[0])
    seat = game.beat[1]
    drawing, stopping, reseeded = game.copy(), game.copy(), game.view(seat).simulate()
    drawing.apply(True)
    stopping.apply(False)
    first, *others = (one.view(seat) for one in (drawing, stopping, reseeded))
    for other in others:
        assert (encode(other), action_mask(other)) == (encode(first), action_mask(first))


@pytest.mark.parametrize("action", [-1, len(ACTIONS), 1.0, True, "1", None])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(IllegalChoice, match="a whole number from 0 to"):
        choice_of(make_view("W1"), action)


def test_an_action_of_another_kind_is_refused():
    with pytest.raises(IllegalChoice, match="not legal in this should_draw decision"):
        choice_of(make_view("W1"), ACTIONS.index(("use_flask", True)))


def test_a_seat_that_is_not_asked_has_no_action():
    game = Game(Rules(2), seed=1)
    game.play_out(lambda view, decision: decision.choices[0])
    assert not any(action_mask(game.view(0)))
    with pytest.raises(IllegalChoice, match="nothing to decide"):
        choice_of(game.view(0), 0)
