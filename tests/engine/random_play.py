"""Random play over every variant, for the property tests and for benchmarks/soak.py."""

from collections.abc import Iterator
from itertools import product
from random import Random

from engine import Decision, Game, Rules
from tests.engine.scripting import with_head_start

BOOK_COLORS = ("green", "blue", "red", "yellow", "purple")
MIXES = [dict(zip(BOOK_COLORS, mix, strict=True)) for mix in product((1, 2, 3, 4), repeat=5)]

DRAW_RATE = 0.88
"""High, so that pots grow long and about a third of them explode."""

MOST_DECISIONS = 10_000
"""Some ten times what the longest game needs."""


def rules_for(number: int) -> Rules:
    """Any 1,024 numbers in a row cover all mixes, and 6,144 each mix at each size and pot side."""
    # The odd stride scatters the mixes, so that a few dozen games already meet every book.
    mix = MIXES[number * 397 % len(MIXES)]
    tubes = (number + number // len(MIXES)) % 2 == 1
    return Rules(2 + number % 3, books=mix, test_tubes=tubes)


def game_for(number: int) -> Game:
    """Every fifth game has a head start.

    Without one, random play hardly ever meets the spoon, the last glass or an empty supply.
    """
    rules = rules_for(number)
    if number % 5:
        return Game(rules, seed=number)
    tube = number % 11 if rules.test_tubes else 0
    return with_head_start(rules, number, droplet=20 + number % 31, tube=tube)


def pick(decision: Decision, rng: Random) -> object:
    """Only `random()` is used: Python promises its sequence, but not that of `choice`."""
    if decision.kind == "should_draw":
        return rng.random() < DRAW_RATE
    return decision.choices[int(rng.random() * len(decision.choices))]


def walk(game: Game, seed: int) -> Iterator[tuple[Decision, object]]:
    """Play to the end, yielding each decision and its random answer before that is applied."""
    rng = Random(seed)
    for _ in range(MOST_DECISIONS):
        if game.decision is None:
            return
        choice = pick(game.decision, rng)
        yield game.decision, choice
        game.apply(choice)
    raise AssertionError("the game does not end")


def played_out(game: Game, seed: int) -> Game:
    for _ in walk(game, seed):
        pass
    return game
