"""Brews by expectimax over the engine's own rules for its pot. See docs/search.md.

It knows no book or card: `view.solo()` plays them. `planner` guesses what lies beyond the search,
and sees to the flask and the buying.
"""

from collections.abc import Hashable

import arena
from bots.planner import COIN_WORTH, DIE_WORTH, FLASK_WORTH, RUBY_WORTH, grouped, payoffs, plan
from engine import Decision, Solo, View

Known = dict[Hashable, float]
"""The values found so far, by key and depth."""

# Fixed numbers, so that a seed gives the same game anywhere.
DEPTH = 1  # How many chips ahead every outcome is tried.
SAMPLES = 3  # Beyond that, a book may still look at chips. So many random hands stand for all.
RESERVE = 0.3  # Seconds. On a machine too slow for the search, `planner` finishes the game.

# A solo ends before the buying. For the flask and extra chips, a search this short gains nothing.
LEFT_TO_PLANNER = ("use_flask", "place_extra", "buy", "spend_rubies", "move_droplet")

POINT_WORTH = (0.4, 0.5, 0.7, 0.8, 0.9, 1.0, 1.0, 1.0, 1.0)  # Rats make up for early points.
WHITE_PRICE = -10  # In coins.
STOPPED = {round: payoffs(round)[0] for round in range(1, 10)}

planner = arena.load("planner")


def choose(view: View, decision: Decision) -> object:
    me = view.me
    # While no draw can explode the pot, choices are easy, and the guesses take longest.
    is_safe = me.pot and not me.stopped and me.explosion_chance == 0
    if is_safe or decision.kind in LEFT_TO_PLANNER or view.time_left < RESERVE:
        return planner(view, decision)
    solo, known = view.solo(), Known()
    if not me.pot:  # A card's offer. What it gives is worth what it was after the last round.
        last_round = max(view.round - 1, 1)
        return max(decision.choices, key=lambda choice: worth(solo.after(choice), last_round))
    depth = DEPTH if decision.kind == "should_draw" else 0
    return max(decision.choices, key=lambda choice: value(solo.after(choice), depth, known))


def value(solo: Solo, depth: int, known: Known) -> float:
    """The points to expect from this position."""
    if solo.finished:
        return worth(solo, solo.round)
    key = solo.key, depth
    if key not in known:
        known[key] = (best_choice if solo.decision else mean_outcome)(solo, depth, known)
    return known[key]


def best_choice(solo: Solo, depth: int, known: Known) -> float:
    assert solo.decision
    if solo.decision.kind == "should_draw" and depth <= 0:
        return value(solo.after(False), depth, known) + worth_of_going_on(solo)
    return max(value(solo.after(choice), depth, known) for choice in solo.decision.choices)


def mean_outcome(solo: Solo, depth: int, known: Known) -> float:
    odds = solo.outcomes
    if depth > 0:
        return sum(odds[chip] * value(solo.after(chip), depth - 1, known) for chip in odds)
    some = solo.rng.choices(list(odds), list(odds.values()), k=SAMPLES if depth == 0 else 1)
    return sum(value(solo.after(chip), -1, known) for chip in some) / len(some)


def worth_of_going_on(solo: Solo) -> float:
    """How much better than stopping the best play is, in `planner`'s model without books."""
    me = solo.me
    room, space = me.white_limit - me.white_total, me.space.index
    return plan(solo.round)(grouped(me.bag), space, room, me.flask)[0] - STOPPED[solo.round][space]


def worth(solo: Solo, round: int) -> float:
    """The points at the end of this round, with a price on all that outlasts it."""
    me, now = solo.me, round - 1
    points = POINT_WORTH[now] * (me.score + DIE_WORTH * (not me.exploded))
    if round == 9:
        return points + RUBY_WORTH[now] * me.rubies
    coins = solo.coins + solo.price(me.chips) + WHITE_PRICE * me.count("white")
    rubies = me.rubies + 2 * (me.droplet + me.tube)  # A step costs two rubies.
    return points + COIN_WORTH[now] * coins + RUBY_WORTH[now] * rubies + FLASK_WORTH[now] * me.flask
