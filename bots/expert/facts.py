"""Describes a position between two rounds as named numbers (features), for the fitted model."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb

from engine import Chip, Rules, View

Facts = dict[str, float]

RIVALRY = 0.7
"""How much a point less for the average opponent is worth to me."""

_DRAWN = 0.55
"""The usual chance that a given colored chip reaches the pot."""


def book_of(color: str, rules: Rules) -> str:
    number = rules.books.get(color)
    return f"{color}-{number}" if number else color


def chip_facts(chip: Chip, rules: Rules) -> Facts:
    """What one more of this chip adds."""
    if chip.color == "white":
        return {"whites": 1}
    book = book_of(chip.color, rules)
    facts: Facts = {"chips": 1, "value": chip.value, f"{book} count": 1}
    if chip.color in ("green", "blue", "red", "yellow"):
        facts[f"{book} value"] = chip.value
    if chip.value == 2:
        facts[f"{book} twos"] = 1
    return facts


@cache
def beats(mine: int, theirs: int, tie: float = 0.0) -> float:
    """The chance of more blacks in my pot than in theirs. A tie above zero counts as `tie`."""

    def drawn(owned: int) -> list[float]:
        return [comb(owned, n) * _DRAWN**n * (1 - _DRAWN) ** (owned - n) for n in range(owned + 1)]

    others = [*drawn(theirs), *[0.0] * mine]
    return sum(p * (sum(others[:n]) + tie * others[n]) for n, p in enumerate(drawn(mine)) if n)


def black_facts(blacks: Sequence[int], seat: int) -> Facts:
    """The chances of the black book's droplet step and ruby. `blacks` goes by seat."""
    mine, left, right = blacks[seat], blacks[(seat + 1) % len(blacks)], blacks[seat - 1]
    if len(blacks) == 2:
        return {"black step": beats(mine, left, 1.0), "black ruby": beats(mine, left)}
    one, other = beats(mine, left), beats(mine, right)
    both = (one * other + min(one, other)) / 2  # The two duels share my own draws.
    return {"black step": one + other - both, "black ruby": both}


def one_more(blacks: tuple[int, ...], seat: int) -> tuple[int, ...]:
    """Add a black to this seat's count."""
    return tuple([count + (other == seat) for other, count in enumerate(blacks)])


@lru_cache(maxsize=4096)
def black_gains(blacks: tuple[int, ...], seat: int) -> tuple[float, float]:
    """What one more black adds to my chances of step and ruby, and takes from the others'."""
    more, step, ruby = one_more(blacks, seat), 0.0, 0.0
    for other in range(len(blacks)):
        before, after = black_facts(blacks, other), black_facts(more, other)
        share = 1.0 if other == seat else -RIVALRY / (len(blacks) - 1)
        step += share * (after["black step"] - before["black step"])
        ruby += share * (after["black ruby"] - before["black ruby"])
    return step, ruby


def facts_of(view: View, chips: Sequence[Chip]) -> Facts:
    """The facts of the viewing player, as if it owned `chips`."""
    me, rules = view.me, view.rules
    facts: Facts = {"1": 1, "droplet": me.droplet, "flask": me.flask, "rubies": me.rubies}
    facts["whites"] = -7 - (view.round >= 6)  # So that it counts from the usual number.
    for chip, count in Counter(chips).items():
        for name, amount in chip_facts(chip, rules).items():
            facts[name] = facts.get(name, 0) + amount * count
    players = view.players
    blacks = [player.count("K1") for player in players]
    blacks[view.seat] = chips.count("K1")
    scores = [player.score for player in players if player.seat != view.seat]
    facts |= black_facts(blacks, view.seat)
    facts["rival blacks"] = (blacks[(view.seat + 1) % len(blacks)] + blacks[view.seat - 1]) / 2
    facts["behind"] = min(max(max(scores) - me.score, 0), 25)
    facts["lead"] = me.score - sum(scores) / len(scores)
    facts["set aside"] = sum(chip.value for chip in me.set_aside)
    facts["no cards"], facts[f"{rules.players} players"] = not rules.cards, 1
    if rules.test_tubes:
        facts["tubes"] = facts[f"glass {me.tube}"] = 1
    return facts
