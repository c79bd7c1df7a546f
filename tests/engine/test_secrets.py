"""Views give nothing away, simulations do not know the deal, and luck is each seat's own."""

import pickle
from collections import Counter
from random import Random

import pytest

from engine import Game, Rules
from tests.engine.invariants import check_result
from tests.engine.random_play import game_for, pick, played_out, rules_for, walk
from tests.engine.scripting import look_alikes


def views(game):
    return [game.view(seat) for seat in range(game.rules.players)]


def told(game, type, seat):
    return [e for e in game.events if e["type"] == type and e["seat"] == seat]


@pytest.mark.parametrize("number", range(300, 320))
@pytest.mark.slow
def test_the_seed_and_the_unseen_cards_are_not_in_a_view(number):
    game, other = look_alikes(rules_for(number), number, "another seed")
    for step, (decision, choice) in enumerate(walk(game, number)):
        assert (other.decision, views(other)) == (decision, views(game))
        if step % 150 == 0:
            one, two = (g.view(decision.seat).simulate(Random(step)) for g in (game, other))
            assert played_out(one, step).events == played_out(two, step).events
        other.apply(choice)


def test_the_seed_cannot_be_reached_from_a_view():
    game = Game(Rules(2), seed="open sesame")
    for decision, _ in walk(game, 1):
        assert b"open sesame" not in pickle.dumps(game.view(decision.seat))


@pytest.mark.parametrize("number", range(320, 330))
def test_the_answers_of_this_beat_are_not_in_a_view(number):
    game = game_for(number)
    compared = 0
    for decision, _ in walk(game, number):
        others_to_ask = [view.decision for view in views(game) if view.seat != decision.seat]
        if decision.kind == "should_draw" and any(others_to_ask):
            drew, stopped = game.copy(), game.copy()
            drew.apply(True)
            stopped.apply(False)
            if len(stopped.raw_events) == len(game.raw_events):  # The beat is still open.
                assert views(drew) == views(stopped) == views(game)
                assert (drew.decision, drew.raw_events) == (stopped.decision, game.raw_events)
                compared += 1
    assert compared > 10


@pytest.mark.parametrize("number", range(330, 345))
@pytest.mark.slow
def test_simulate_asks_the_same_decision_and_leaves_the_real_game_alone(number):
    game, rng = game_for(number), Random(number)
    for step, (decision, _) in enumerate(walk(game, number)):
        view = game.view(decision.seat)
        imagined = view.simulate(rng)
        assert (imagined.decision, imagined.view(decision.seat)) == (decision, view)
        if step % 150 == 0:
            check_result(played_out(imagined, step))
        for _ in range(5):
            if imagined.decision is not None:
                imagined.apply(pick(imagined.decision, rng))
    assert game.events == played_out(game_for(number), number).events


def test_in_a_simulated_beat_the_other_seats_have_yet_to_answer():
    game = Game(Rules(3, cards=False), seed=1)
    while (game.decision.kind, game.decision.seat) != ("should_draw", 2):
        game.apply(False)
    imagined = game.view(2).simulate(Random(1))
    asked = []
    for _ in range(3):
        asked.append((imagined.decision.kind, imagined.decision.seat))
        imagined.apply(True)
    assert asked == [("should_draw", 2), ("should_draw", 0), ("should_draw", 1)]


def test_simulate_draws_afresh_and_fairly():
    game = Game(Rules(2, cards=False), seed=1)
    while game.decision.kind != "should_draw":
        game.apply(False)
    view, rng, drawn = game.view(0), Random(1), Counter()
    for _ in range(1600):
        imagined = view.simulate(rng)
        imagined.apply(True)
        imagined.apply(False)
        drawn[imagined.view(0).me.pot[1]] += 1
    for chip, count in Counter(view.me.bag).items():
        assert drawn[chip] / 1600 == pytest.approx(count / 8, abs=0.04)


def test_simulate_shuffles_the_unseen_cards_afresh():
    view, rng, next_cards = Game(Rules(2), seed=1).view(0), Random(1), set()
    for _ in range(250):
        imagined = view.simulate(rng)
        imagined.play_out(lambda view, decision: decision.choices[0], until="round")
        next_cards.add(imagined.view(0).card)
    assert len(next_cards) == 23
    assert view.card not in next_cards


@pytest.mark.parametrize("seed", range(5))
def test_one_seats_choices_do_not_shift_anothers_draws(seed):
    def draws_of_seat_1(rng):
        def choose(view, decision):
            if decision.seat != 1:
                return pick(decision, rng)
            # Seat 1 always explodes, so that neither the die nor buying changes its bag.
            return decision.kind == "should_draw" or decision.choices[0]

        game = Game(Rules(3, cards=False), seed)
        game.play_out(choose)
        return [(event["round"], event["chip"]) for event in told(game, "place", 1)]

    assert draws_of_seat_1(Random(1)) == draws_of_seat_1(Random(2))


def test_choices_shift_neither_the_cards_nor_the_die():
    shared = 0
    for seed in range(10):
        games = [played_out(Game(Rules(2), seed), style) for style in (1, 2)]
        assert games[0].view(0).cards_seen == games[1].view(0).cards_seen
        one, two = ({e["round"]: e["face"] for e in told(g, "roll", 1)[::-1]} for g in games)
        for round in one.keys() & two.keys():
            assert one[round] == two[round]
            shared += 1
    assert shared > 10
