from collections import Counter
from itertools import combinations, groupby, pairwise
from math import comb

import pytest

from arena.tournament.methods import Passes
from arena.tournament.schedule import make_schedule


def tables(bots, seats, games, opponents=0):
    schedule = make_schedule(bots, opponents, seats, games)
    return schedule, list(schedule.between(0, schedule.total_for(games)))


def meetings(fixtures, bots):
    met = Counter(pair for one in fixtures for pair in combinations(sorted(one.bots), 2))
    return [met[pair] for pair in combinations(range(bots), 2)]


def assert_every_pass_is_balanced(schedule, fixtures, bots, seats):
    assert len(fixtures) % schedule.games_per_pass == 0
    for start in range(0, len(fixtures), schedule.games_per_pass):
        played = fixtures[start : start + schedule.games_per_pass]
        game_seats = Counter(pair for one in played for pair in enumerate(one.bots))
        assert len(game_seats) == bots * seats
        assert set(game_seats.values()) == {schedule.games_per_bot // seats}
        assert all(len(set(one.bots)) == seats for one in played)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.slow
def test_every_field_up_to_sixty_is_balanced(seats):
    for bots in range(seats, 61):
        schedule, fixtures = tables(bots, seats, 200)
        assert 200 <= len(fixtures) * seats / bots <= 400
        assert [one.deal for one in fixtures] == list(range(1, len(fixtures) + 1))
        assert_every_pass_is_balanced(schedule, fixtures, bots, seats)
        met = meetings(fixtures, bots)
        assert max(met) - min(met) <= 4, bots


@pytest.mark.parametrize(
    ("bots", "seats"), [(2, 2), (6, 2), (6, 3), (4, 4), (6, 4), (8, 4), (9, 3)]
)
def test_a_small_field_plays_every_combination_with_each_bot_in_each_seat(bots, seats):
    _, fixtures = tables(bots, seats, 100)
    game_seats = Counter(
        (frozenset(one.bots), *pair) for one in fixtures for pair in enumerate(one.bots)
    )
    assert len(game_seats) == comb(bots, seats) * seats * seats
    assert len(set(game_seats.values())) == 1


def test_the_order_round_the_table_varies():
    _, fixtures = tables(5, 4, 96)
    assert len({one.bots for one in fixtures}) == len(fixtures) == 5 * 4 * 3 * 2


def test_a_longer_run_starts_as_the_shorter_one():
    short, long = tables(23, 4, 40)[1], tables(23, 4, 400)[1]
    assert long[: len(short)] == short


@pytest.mark.parametrize(("bots", "seats"), [(61, 4), (97, 3), (300, 4), (500, 2)])
@pytest.mark.slow
def test_a_large_field_plays_in_small_groups_that_mix(bots, seats):
    schedule, fixtures = tables(bots, seats, 200)
    assert_every_pass_is_balanced(schedule, fixtures, bots, seats)
    for _, group in groupby(fixtures, key=lambda one: one.group):
        games = list(group)
        loaded = {bot for one in games for bot in one.bots}
        assert len(loaded) <= 40
        assert len(games) >= 8 * len(loaded)
    opponents = {bot for one in fixtures if 0 in one.bots for bot in one.bots}
    assert len(opponents) > 50


def test_five_hundred_bots_need_no_list_of_all_combinations():
    schedule = make_schedule(500, 0, 4, 10**9)
    assert len(set(next(schedule.fixtures()).bots)) == 4


@pytest.mark.parametrize(("bots", "opponents"), [(1, 1), (5, 2), (3, 5), (70, 3)])
def test_against_gives_every_entry_the_same_deals_seats_and_opponents(bots, opponents):
    _, fixtures = tables(bots, 4, 50, opponents)
    seen = {bot: [] for bot in range(bots)}
    for one in fixtures:
        entry = min(one.bots)
        seen[entry].append((one.deal, tuple(None if bot == entry else bot for bot in one.bots)))
    assert all(games == seen[0] for games in seen.values())
    assert len({deal for deal, _ in seen[0]}) == len(seen[0]) >= 50
    game_seats = Counter(bot for _, table in seen[0] for bot in table if bot is not None)
    assert len(game_seats) == opponents
    assert len(set(game_seats.values())) == 1
    assert len(set(Counter(table.index(None) for _, table in seen[0]).values())) == 1


@pytest.mark.parametrize(("bots", "opponents"), [(61, 0), (150, 1), (40, 3)])
def test_with_a_deadline_passes_start_short_and_all_play_equally_often(bots, opponents):
    schedule = make_schedule(bots, opponents, 4, 100, Passes.SHORT_FIRST)
    total = schedule.total_for(100)
    assert total == make_schedule(bots, opponents, 4, 100).total_for(100)
    played, ends = Counter(), []
    for one in schedule.between(0, total):
        played.update(bot for bot in one.bots if bot < bots)
        if schedule.last_pass_end(one.number) == one.number:
            ends.append(one.number)
            assert (len(played), len(set(played.values()))) == (bots, 1)
    assert (ends[0], ends[-1]) == (bots, total)
    assert all(later <= 2 * earlier for earlier, later in pairwise(ends[1:]))


def test_short_passes_against_fixed_opponents_hold_the_same_games():
    def games(passes):
        schedule = make_schedule(70, 2, 4, 50, passes)
        return sorted((one.deal, one.bots) for one in schedule.between(0, schedule.total_for(50)))

    assert games(Passes.SHORT_FIRST) == games(Passes.EQUAL)
