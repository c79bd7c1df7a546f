"""Describes a position between two rounds as named numbers, which the network takes as inputs."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from engine import Chip, Rules

from .box import ALL_CHIPS, RUBY_PRICE, tails_below

Facts = dict[str, float]

_WITH_ONE_BOOK = ("white", "orange", "black")

_DRAWN = 0.55
"""The usual chance that a given colored chip reaches the pot."""


class Holdings(NamedTuple):
    """What one player takes into the next round, apart from points."""

    chips: Sequence[Chip]
    droplet: int
    rubies: int
    flask: bool
    tube: int
    set_aside: Sequence[Chip]


def book_of(color: str, rules: Rules) -> str:
    return color if color in _WITH_ONE_BOOK else f"{color}-{rules.books[color]}"


@lru_cache(maxsize=64)
def chip_facts(rules: Rules) -> dict[Chip, str]:
    """The name of the fact that counts each chip, such as "blue-1 x2" for a B2 under book 1."""
    return {chip: f"{book_of(chip.color, rules)} x{chip.value}" for chip in ALL_CHIPS}


def rules_facts(rules: Rules) -> Facts:
    facts: Facts = {book_of(color, rules): 1 for color in rules.books}
    facts[f"{rules.players} players"] = 1
    return facts | {"no cards": not rules.cards, "test tubes": rules.test_tubes}


def own_facts(holdings: Holdings, rules: Rules) -> Facts:
    names, chips = chip_facts(rules), holdings.chips
    facts: Facts = {names[chip]: chips.count(chip) for chip in dict.fromkeys(chips)}
    facts |= {"droplet": holdings.droplet, "flask": holdings.flask}
    facts["pairs of rubies"], facts["odd ruby"] = divmod(holdings.rubies, RUBY_PRICE)
    facts["set aside"] = sum([chip.value for chip in holdings.set_aside])
    if rules.test_tubes:
        facts[f"glass {holdings.tube}"] = 1
    return facts


def score_facts(scores: Sequence[int], seat: int) -> Facts:
    """How a seat stands on the score track."""
    mine, best = scores[seat], max(scores)
    return {
        "rats": tails_below(best) - tails_below(mine),
        "behind": best - mine,
        "above the mean": mine - sum(scores) / len(scores),
    }


@cache
def beats(mine: int, theirs: int, tie: float = 0.0) -> float:
    """The chance of more blacks in my pot than in theirs. A tie above zero counts as `tie`."""

    def drawn(owned: int) -> list[float]:
        return [comb(owned, n) * _DRAWN**n * (1 - _DRAWN) ** (owned - n) for n in range(owned + 1)]

    others = [*drawn(theirs), *[0.0] * mine]
    return sum(p * (sum(others[:n]) + tie * others[n]) for n, p in enumerate(drawn(mine)) if n)


@lru_cache(maxsize=4096)
def black_facts(blacks: tuple[int, ...], seat: int) -> Facts:
    """How a seat stands in the race for blacks. `blacks` has the number that each seat owns."""
    mine, left, right = blacks[seat], blacks[(seat + 1) % len(blacks)], blacks[seat - 1]
    if len(blacks) == 2:
        step, ruby = beats(mine, left, 1.0), beats(mine, left)
    else:
        one, other = beats(mine, left), beats(mine, right)
        ruby = (one * other + min(one, other)) / 2  # The two duels share my own draws.
        step = one + other - ruby
    rivals = {"fewer rival blacks": min(left, right), "more rival blacks": max(left, right)}
    return {"black step": step, "black ruby": ruby, **rivals}
