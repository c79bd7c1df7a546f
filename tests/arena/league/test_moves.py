"""A move is shown only where a bot's two ranges of rank do not overlap."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from arena.classroom.database import transaction
from arena.classroom.runs import league_runs, rewrite_run
from arena.league.site import write_site
from arena.league.standings import is_clear_move
from benchmarks.error_rates import simulated_run
from tests.arena.commands.pages import json_from
from tests.arena.league.conftest import bot, moodle
from tests.arena.report.conftest import browser, visit  # noqa: F401

# Each run has a bot's rank, and the two ends of its range.
RUNS = [
    {"Ada": (4, 4, 4), "Bo": (1, 1, 1), "Cy": (2, 2, 3), "house": (3, 2, 3)},
    {"Ada": (1, 1, 1), "Bo": (4, 3, 5), "Cy": (3, 3, 4), "house": (2, 2, 2), "Di": (4, 3, 5)},
]


@pytest.fixture
def league(term):
    """A league with the ranks of `RUNS`."""
    for ranks in RUNS:
        members = [name for name in ranks if name != "house"]
        term.add(moodle({f"{name}_{n}": bot(n) for n, name in enumerate(members, start=1)}))
        term.run()
    for run, ranks in zip(league_runs(term.league), RUNS, strict=True):
        for row in run.standings:
            row["rank"], row["rank_low"], row["rank_high"] = ranks[row["bot"]]
        with transaction(term.league.folder, write=True) as db:
            rewrite_run(db, run)
    return term.league


@pytest.mark.parametrize(("span", "is_clear"), [((1, 2), True), ((1, 3), False), ((4, 4), False)])
def test_ranges_that_share_a_rank_overlap(span, is_clear):
    row, _ = simulated_run([0, 0], 2, "adjusted", seed=1)
    one, other = (replace(row, rank_low=low, rank_high=high) for low, high in (span, (3, 5)))
    assert is_clear_move(one, other) == is_clear_move(other, one) == is_clear


def test_equal_bots_hardly_ever_move_but_one_that_got_better_does():
    def run(gain, seed):
        return simulated_run([gain, *[0.0] * 5, *[3.0] * 4], 100, "adjusted", seed)

    pairs = [(run(0, seed), run(6, -seed)) for seed in range(1, 11)]
    assert all(is_clear_move(before[0], after[0]) for before, after in pairs)
    others = [rows for before, after in pairs for rows in zip(before[1:], after[1:], strict=True)]
    assert sum(before.rank != after.rank for before, after in others) > len(others) / 2
    assert sum(is_clear_move(*rows) for rows in others) <= len(others) / 20


@pytest.mark.slow
def test_tables_show_only_clear_moves_and_the_json_has_them_all(desk, league):
    for format in ("table", "markdown"):
        table = desk.arena("league", "show", "L", "--format", format).stdout.replace("|", " ")
        moves = {name: move for move, name in re.findall(r" (=|[+-]\d) +([A-Za-z]+) ", table)}
        assert moves.items() >= {"Ada": "+3", "Bo": "-3", "Cy": "=", "house": "="}.items()
        assert "Di" not in moves
    members = json_from("league", "show", "L")["members"]
    assert {one["name"]: (one["movement"], one["movement_is_clear"]) for one in members} == {
        "Ada": (3, True),
        "Bo": (-3, True),
        "Cy": (-1, False),
        "Di": (None, False),
    }


@pytest.mark.slow
def test_the_site_shows_only_clear_moves(league, visit):  # noqa: F811
    page = visit(write_site(league, Path("site")))
    *first, one, other = page.locator("table .move").all_inner_texts()
    assert (first, {one, other}) == (["▲ 3", "=", "="], {"▼ 3", "new"})
    assert page.locator(".podium .medal").all_inner_texts() == ["1", "2", "3"]
    assert page.locator(".podium .move").all_inner_texts() == ["▲ 3"]
