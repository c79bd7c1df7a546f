"""Who meets whom. A bracket follows from the size of the field alone, so it tells no result."""

from collections.abc import Sequence
from typing import NamedTuple

_ROUND_NAMES = {1: "Semi-final", 2: "Quarter-final"}
"""The name of a round, by the number of rounds that follow it."""


class Slot(NamedTuple):
    """The bot that takes this place, from 0, at an earlier table, or in the seeding if None."""

    table: int | None
    place: int


class BracketTable(NamedTuple):
    title: str
    round: int
    slots: list[Slot]
    through: int
    """How many go on to the next round. None do from the last."""


class Bracket(NamedTuple):
    tables: list[BracketTable]
    """The tables, in the order of play."""
    podium: list[Slot]


def bracket_of(bots: int, seats: int) -> Bracket:
    """Lay out the tables. The first round leaves just enough bots to fill every later table.

    >>> [(table.title, len(table.slots)) for table in bracket_of(7, 4).tables]
    [('Semi-final 1', 3), ('Semi-final 2', 4), ('Final', 4)]
    """
    through = seats // 2
    sizes = [seats]
    while sizes[-1] < bots:
        sizes.append(sizes[-1] * seats // through)
    left_after, last_round = sizes[-2::-1], len(sizes) - 1
    field = [Slot(None, seed) for seed in range(bots)]
    tables: list[BracketTable] = []
    for round, left in enumerate(left_after):
        count = min(left // through, len(field) - left)
        byes = left - count * through
        name = _ROUND_NAMES.get(last_round - round, f"Round {round + 1}, table")
        numbers = range(len(tables), len(tables) + count)
        for number, slots in enumerate(_share_out(field[byes:], count), start=1):
            tables.append(BracketTable(f"{name} {number}", round, slots, through))
        field = field[:byes] + [Slot(table, place) for place in range(through) for table in numbers]

    third = []
    if seats == 2:  # A final of two gives no third place.
        third = [Slot(n, 1) for n, table in enumerate(tables) if table.round == last_round - 1]
        if len(third) == 2:
            tables.append(BracketTable("Third place", last_round, third, 0))
            third = [Slot(len(tables) - 1, 0)]
    podium = [Slot(len(tables), place) for place in range(min(3, len(field)))]
    return Bracket([*tables, BracketTable("Final", last_round, field, 0)], podium + third)


def _share_out(field: Sequence[Slot], count: int) -> list[list[Slot]]:
    """Deal the field to the tables, back and forth. The best seeds get the smaller tables."""
    tables: list[list[Slot]] = [[] for _ in range(count)]
    for row, start in enumerate(range(0, len(field), count)):
        slots = field[start : start + count]
        order = tables[::-1] if row % 2 or len(slots) < count else tables
        for table, slot in zip(order, slots, strict=False):
            table.append(slot)
    return tables
