"""The mean of the luck is exactly zero: at each chance of real games, every outcome is tried."""

from collections import Counter
from copy import deepcopy
from itertools import combinations
from random import Random

import pytest

from arena.luck.meter import LuckMeter, measure
from arena.luck.outlook import _outlook
from engine import Game, Rules
from engine.board import DIE
from engine.chance import Chance
from engine.effect import Card
from engine.rules import book_numbers

SMALL_BAG = 13


def unfinished(meter):
    """All the luck of the round so far, by seat."""
    return [seat.luck + meter._common for seat in meter._seats]


def mean_change(meter, seat, outcomes):
    """The mean and the spread of the luck that each of these equally likely events brings."""
    changes = []
    for event, times in Counter(outcomes).items():
        twin = deepcopy(meter, {id(one): one for one in (meter._weights, meter._worth)})
        twin.add([event])
        changes += [unfinished(twin)[seat] - unfinished(meter)[seat]] * times
    return sum(changes) / len(changes), max(changes) - min(changes)


def play_and_note_bags(rules, seed, monkeypatch, card):
    """A game of odd choices. Returns its events, and the engine's own bag at each chance."""
    bags, draw, rng = {}, Chance.draw, Random(seed)

    def noting(chance, seat, bag):
        bags.setdefault(len(game.raw_events) if game else None, bag)
        return draw(chance, seat, bag)

    def turn(chance, unseen):
        return (
            card
            if card in unseen and chance._round == 4
            else rng.choice([one for one in unseen if one != card])
        )

    def choose(view, decision):
        if decision.kind == "should_draw":
            return view.me.explosion_chance < rng.random() * 0.6
        return rng.choice(decision.choices[len(decision.choices) // 2 :])

    game = None
    with monkeypatch.context() as patch:
        patch.setattr(Chance, "draw", noting)
        patch.setattr(Chance, "card", lambda chance, unseen: turn(chance, sorted(unseen)))
        game = Game(rules, seed)
        game.play_out(choose)
    return game.raw_events, bags


@pytest.mark.parametrize(("number", "card"), list(enumerate(sorted(Card.by_id))))
@pytest.mark.slow
def test_every_chance_has_a_mean_of_zero(number, card, monkeypatch):
    rules = Rules(2, books=number % 4 + 1, test_tubes=number % 3 == 0)
    events, bags = play_and_note_bags(rules, number, monkeypatch, card)
    assert ("card", card) in events
    meter, unseen, spreads = LuckMeter(rules), set(Card.by_id), Counter()
    begun = min(at for at in bags if at is not None)
    for at, event in enumerate(events):
        kind, outcomes = event[0], None
        seat = 0 if kind == "card" else event[1:2] and event[1]
        if at in bags and kind == "look":
            if len(bags[at]) <= SMALL_BAG + 6:
                hands = combinations(bags[at], len(event[2]))
                outcomes = [("look", seat, hand, event[3]) for hand in hands]
        elif kind == "roll":
            outcomes = [("roll", seat, str(face)) for face in DIE]
        elif kind == "card":
            outcomes = [("card", other) for other in unseen]
            unseen.remove(event[1])
        elif kind in ("place", "set_aside") and (
            bag := bags.get(at) or drawn_from(events, at, bags)
        ):
            outcomes = [("place", seat, chip, 9, "bag") for chip in bag] * (len(bag) <= SMALL_BAG)
        else:
            before = unfinished(meter)
            meter.add([event])
            if at > begun and kind not in ("round", "round_end"):
                assert unfinished(meter) == before, "only chance brings luck"
            continue
        if outcomes:
            mean, spread = mean_change(meter, seat, outcomes)
            assert mean == pytest.approx(0, abs=1e-9), event
            spreads[kind] += spread
        meter.add([event])
    assert spreads["place"] > 0 < spreads["card"]


def drawn_from(events, at, bags):
    """A draw that uses up protection logs that before its chip."""
    return events[at - 1][0] == "lasting" and bags.get(at - 1)


def test_the_dealt_books_have_a_mean_of_zero():
    def luck_of(red):
        meter = LuckMeter(Rules(2, books="red=random"))
        meter.add(Game(Rules(2, books=f"red={red}"), 1).raw_events[:1])
        return meter._common

    lucks = [luck_of(red) for red in book_numbers("red")]
    assert sum(lucks) == pytest.approx(0, abs=1e-9)
    assert len(set(lucks)) == len(lucks)


def test_an_outlook_is_worked_out_exactly():
    # A W3 and a colored chip, room for 2, and no fear: the colored chip comes first half the time.
    assert _outlook((0, 0, 1, 1, 2, False, 1.0)) == (0.5, 3, 1, 0)
    assert _outlook((0, 0, 1, 1, 2, False, 0.25)) == (0, 0, 0, 0)


def test_an_explosion_is_told_with_its_risk_and_is_mostly_unlucky():
    rules, risks, lucks = Rules(2, cards=False), [], []

    def choose(view, decision):
        if decision.kind != "should_draw":
            return decision.choices[0]
        seen[view.seat, view.round] = view.me.explosion_chance
        return view.me.explosion_chance <= 0.34

    for seed in range(12):
        seen, game = {}, Game(rules, seed)
        game.play_out(choose)
        for seat, rounds in enumerate(measure(game, rules)):
            for past, luck in zip(game.view(seat).me.history, rounds, strict=True):
                assert luck.exploded_at == (seen[seat, past.round] if past.exploded else None)
                risks += [luck.exploded_at] * past.exploded
                lucks += [luck.points] * past.exploded
    assert len(risks) > 20
    assert sum(luck < 0 for luck in lucks) > 0.8 * len(lucks)
