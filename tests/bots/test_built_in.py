import shutil
from itertools import pairwise

import pytest

import arena
from arena.entries.built_in import built_in_paths, built_in_summaries
from tests.conftest import ROOT


@pytest.mark.parametrize("bot", built_in_paths())
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_plays_any_rules_without_a_fault_and_the_same_each_time(bot, players):
    options = {"books": "random", "test_tubes": players == 3, "trusted": True, "store": False}
    first, second = (arena.run([bot] * players, games=4, seed=3, jobs=1, **options) for _ in "12")
    assert first == second
    assert not any(row.faults for row in first.standings)


def test_each_says_what_it_does():
    assert all(built_in_summaries().values())


@pytest.mark.slow
def test_a_file_dropped_into_a_checkout_is_found(desk):
    for package in ("arena", "bots", "engine"):
        shutil.copytree(ROOT / package, desk.folder / package)
    desk.write("bots/timid.py", '"""Stops at once."""\ndef should_draw(view): return False')
    assert "Stops at once." in desk.arena("bots").stdout
    assert desk.run("timid", "house")["timid"]["rank"] == 2


@pytest.mark.slow
def test_a_run_with_no_bot_named_is_short_and_tells_the_rungs_apart():
    rows = arena.run(seed=1, store=False, rank_by="adjusted").standings
    rungs = ["expert", "planner", "investor", "gardener", "cautious", "house", "gambler", "random"]
    assert [row.bot for row in rows] == rungs
    assert all(row.rank_low == row.rank_high for row in rows)
    assert all(a.adjusted_score_low > b.adjusted_score_high for a, b in pairwise(rows))
    assert rows[0].games == 4 * 35  # One round-robin: 4 seats at each of C(7, 3) tables.
