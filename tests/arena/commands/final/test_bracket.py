from collections import Counter

import pytest

from arena.commands.final.bracket import Slot, bracket_of


def seeds_at(table):
    return [slot.place + 1 for slot in table.slots if slot.table is None]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_field_comes_down_to_a_podium(seats):
    for bots in [*range(2, 70), 500]:
        tables, podium = bracket_of(bots, seats)
        used = Counter(slot for table in tables for slot in table.slots)
        assert set(used.values()) == {1}
        assert sorted(seed for table in tables for seed in seeds_at(table)) == [*range(1, bots + 1)]
        for number, table in enumerate(tables):
            assert max(1, table.through) < len(table.slots) <= seats
            assert all(slot.table is None or slot.table < number for slot in table.slots)
            assert all(Slot(number, place) in used for place in range(table.through))
        assert len({table.title for table in tables}) == len(tables)
        assert len(set(podium)) == min(3, bots)
        assert podium[0] == Slot(len(tables) - 1, 0)


def test_the_best_seeds_are_kept_apart():
    assert list(map(seeds_at, bracket_of(8, 4).tables)) == [[1, 4, 5, 8], [2, 3, 6, 7], []]
    assert list(map(seeds_at, bracket_of(8, 2).tables[:4])) == [[1, 8], [2, 7], [3, 6], [4, 5]]


def test_the_best_seeds_get_the_byes():
    assert list(map(seeds_at, bracket_of(5, 4).tables)) == [[3, 4, 5], [1, 2]]


def test_at_tables_of_two_the_beaten_semi_finalists_play_for_third():
    tables, podium = bracket_of(4, 2)
    assert tables[2].slots == [Slot(0, 1), Slot(1, 1)]
    assert podium == [Slot(3, 0), Slot(3, 1), Slot(2, 0)]
