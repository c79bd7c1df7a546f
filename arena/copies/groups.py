"""Joins pairs into groups."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.copies.pairs import Pair


class Group(NamedTuple):
    names: list[str]
    pairs: list[Pair]
    """All its pairs, the likeliest first."""
    links: list[Pair]
    """The likeliest pairs that are enough to join it: one fewer than it has names."""


def groups_of(pairs: Sequence[Pair]) -> list[Group]:
    """Group pairs that come likeliest first. The groups come in the order of their first pairs."""
    members: dict[str, set[str]] = {}
    links = set()
    for number, pair in enumerate(pairs):
        first, second = (members.setdefault(name, {name}) for name in pair.bots)
        if first is not second:
            links.add(number)
            first |= second
            members.update(dict.fromkeys(second, first))
    groups: dict[int, Group] = {}
    for number, pair in enumerate(pairs):
        names = members[pair.bots[0]]
        if id(names) not in groups:
            groups[id(names)] = Group(
                sorted(names, key=lambda name: (name.casefold(), name)), [], []
            )
        groups[id(names)].pairs.append(pair)
        if number in links:
            groups[id(names)].links.append(pair)
    return list(groups.values())
