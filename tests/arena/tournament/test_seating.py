"""Who takes which place in the schedule."""

from collections import Counter

import pytest

import arena
from arena.entries.entry import Entry
from arena.records.role import Role
from arena.tournament.methods import Methods, Order
from arena.tournament.schedule import make_schedule, schedule_of
from arena.tournament.settings import Settings
from tests.arena.commands.pages import command
from tests.arena.store.editing import change

SECRET = 2**128


def fixtures(seed, opponents=0, **methods):
    entries = [
        Entry(f"bot{n}", role=Role.OPPONENT if n >= 6 else Role.STUDENT)
        for n in range(6 + opponents)
    ]
    schedule = schedule_of(entries, Settings.of(seed=seed, games=24), Methods(**methods))
    return list(schedule.between(0, schedule.total_for(24)))


def test_the_seeds_that_we_draw_are_secret():
    seeds = {Settings.of().seed for _ in range(50)}
    assert len(seeds) == 50
    assert min(seeds) >= SECRET


def test_a_known_seed_and_an_older_run_seat_by_name():
    by_name = list(make_schedule(6, 0, 4, 24).between(0, len(fixtures(1))))
    assert fixtures(1) == fixtures(SECRET - 1) == fixtures("word") == by_name
    assert fixtures(SECRET, order=Order.BY_NAME) == by_name != fixtures(SECRET)


def test_under_secret_seeds_any_bot_is_as_likely_to_open_the_first_game():
    first = Counter(fixtures(SECRET + number)[0].bots[0] for number in range(600))
    # 100 each are expected, with a standard deviation of 9.
    assert all(60 < first[bot] < 140 for bot in range(6))


def test_against_opponents_a_secret_seed_changes_only_the_order_of_the_games():
    def games(seed):
        return [(fixture.deal, fixture.bots) for fixture in fixtures(seed, opponents=3)]

    assert games(SECRET) != games(1)
    assert sorted(games(SECRET)) == sorted(games(1))


@pytest.mark.slow
def test_a_printed_seed_repeats_its_run_which_verifies_and_goes_on(desk):
    bots = ["house", "random", "cautious", "gambler", "gardener", "--trusted", "-j", 1]
    command("run", *bots, "--games", 4, "--out", "first")
    command("resume", "first", "--games", 8, "-j", 1)
    command("run", *bots, "--games", 8, "--out", "again", "--seed", arena.standings("first").seed)
    assert list(arena.games("again")) == list(arena.games("first"))
    assert "Verified" in command("verify", "first", "-j", 1)


@pytest.mark.slow
def test_a_run_of_format_2_with_a_huge_seed_keeps_its_seating(desk, monkeypatch):
    with monkeypatch.context() as second_release:
        second_release.setattr("arena.tournament.schedule.is_seating_secret", lambda *_: False)
        arena.run(["house"] * 5, games=4, seed=SECRET, out="run", trusted=True, jobs=1)
    change("PRAGMA user_version = 2")("run/run.sqlite")
    change("ALTER TABLE entries DROP COLUMN load_seconds")("run/run.sqlite")
    change("ALTER TABLE seats DROP COLUMN saved_from")("run/run.sqlite")
    change("UPDATE meta SET value = json_remove(value, '$.order') WHERE key = 'methods'")(
        "run/run.sqlite"
    )
    arena.resume("run", games=8, jobs=1)
    assert "Verified" in command("verify", "run", "-j", 1)
