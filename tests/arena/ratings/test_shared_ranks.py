"""Bots with the same results share a rank, and all that reads ranks treats them alike."""

from dataclasses import replace
from pathlib import Path

import pytest

import arena
from arena.entries.entry import Entry
from arena.ratings.medals import medalists
from arena.ratings.scoreboard import Scoreboard
from arena.ratings.standings import first_place, results_of
from arena.records.games import GameResult, SeatResult
from arena.seats.referee import places_with_forfeits
from arena.store import layout
from arena.store.reader import StoredRun
from tests.arena.commands.pages import command, data_of
from tests.arena.store.editing import change
from tests.conftest import UNASKED

EITHER_RANKING = pytest.mark.parametrize("rank_by", ["rating", "adjusted"])
FORFEIT = None
QUITTERS = ["quits_1", "quits_2", "quits_3"]


def results(names, tables, rank_by):
    """Rank made-up games. Each table has its bots' points by name, in the order of the seats."""
    board = Scoreboard([Entry(name) for name in names])
    for number, table in enumerate(tables, start=1):
        # A forfeited game has points on the board too, and they differ.
        scores = [seat if it is FORFEIT else it for seat, it in enumerate(table.values())]
        forfeits = [it is FORFEIT for it in table.values()]
        places = places_with_forfeits([-score for score in scores], forfeits)
        seats = tuple(
            SeatResult(names.index(name), scores[n], places[n], 0, forfeits[n], 0, (n / 10,))
            for n, name in enumerate(table)
        )
        board.add(GameResult(number, number, seats))
    return results_of(board, 1, len(tables), [], None, rank_by)


def ranks(results):
    return {row.bot: row.rank for row in results.standings}


@EITHER_RANKING
def test_bots_that_only_forfeit_share_a_rank_and_a_range_whomever_they_met(rank_by):
    tables = [
        {"A": 60, "B": 40, "x": FORFEIT},
        {"y": FORFEIT, "B": 20, "z": FORFEIT},
        {"A": 70, "z": FORFEIT, "B": 30},
    ] * 2
    ranked = results("xyzAB", tables, rank_by)
    assert ranks(ranked) == {"A": 1, "B": 2, "x": 3, "y": 3, "z": 3}
    ((low, high),) = {(row.rank_low, row.rank_high) for row in ranked.standings[2:]}
    assert low <= 3 < high == 5


@EITHER_RANKING
def test_bots_that_tie_in_every_game_share_a_rank_until_one_result_differs(rank_by):
    tables = [{"A": 50, "B": 40, "C": 40, "D": 30}, {"C": 45, "D": 20, "A": 60, "B": 45}]
    assert ranks(results("ABCD", tables, rank_by)) == {"A": 1, "B": 2, "C": 2, "D": 4}
    for points in (30, FORFEIT):
        more = [*tables, {"A": 60, "B": points, "C": 50, "D": 10}]
        assert ranks(results("ABCD", more, rank_by))["C"] == 2
        assert ranks(results("ABCD", more, rank_by))["B"] > 2


def test_a_tie_costs_no_other_bot_a_place():
    # The leads are about -10 for x, -30 for B and -70 for y.
    tables = [{"A": 10, "x": FORFEIT}, {"A": 50, "B": 20}, {"A": 70, "y": FORFEIT}]
    assert ranks(results("ABxy", tables, "adjusted")) == {"A": 1, "B": 2, "x": 3, "y": 3}


@EITHER_RANKING
def test_a_bot_with_no_game_is_not_tied_with_one_that_forfeited(rank_by):
    assert ranks(results("nxA", [{"A": 9, "x": FORFEIT}], rank_by)) == {"A": 1, "x": 2, "n": 3}


@EITHER_RANKING
def test_no_number_of_games_settles_a_shared_first_place(rank_by):
    ranked = results("xyz", [dict.fromkeys("xyz", FORFEIT)] * 2, rank_by)
    assert ranked.games_to_settle is None
    assert first_place(ranked) == ["First place is shared: 3 bots are exactly equal."]


@pytest.mark.parametrize(
    ("places", "medals"),
    [
        ([1, 2, 3, 4], 3),
        ([1, 2, 2, 2, 5], 4),
        ([1, 2, *[3] * 4], 6),
        ([1, 2, *[3] * 5], 2),
        ([1] * 7, 0),
        ([1], 0),
    ],
)
def test_all_of_a_rank_get_its_medal_or_none_does(places, medals):
    row = results("AB", [{"A": 2, "B": 1}], "rating").standings[0]
    rows = [replace(row, rank=rank) for rank in places]
    assert medalists(rows) == rows[:medals]


@pytest.fixture
def quitters(desk):
    source = "import os\ndef should_draw(view):\n    if view.round == {}: os._exit(1)\n"
    return [desk.write(f"{name}.py", source.format(name[-1])) for name in QUITTERS]


@pytest.mark.slow
def test_a_round_robin_is_ranked_alike_when_it_is_read_again_and_by_every_page(desk, quitters):
    expected = {"house": 1, **dict.fromkeys(QUITTERS, 2)}
    rows = desk.run("house", *quitters, *UNASKED, games=8)
    assert {name: row["rank"] for name, row in rows.items()} == expected
    assert ranks(arena.standings("run", "adjusted")) == expected
    bots = data_of(Path("run/report.html").read_text(encoding="utf-8"))["bots"]
    assert [(bot["rank"], bot["has_medal"]) for bot in bots] == [(1, True), *[(2, False)] * 3]

    with StoredRun("run") as run:
        digests = Scoreboard.of(run).digests
    as_an_earlier_release_saved_it = "UPDATE meta SET value = json_remove(value, '$.digests')"
    change(f"{as_an_earlier_release_saved_it} WHERE key = 'scoreboard'")(Path("run", layout.STORE))
    with StoredRun("run") as run:
        assert "digests" not in run.meta["scoreboard"]
        assert Scoreboard.of(run).digests == digests
    assert "Verified" in command("verify", "run", "-j", 1)


@pytest.mark.slow
def test_against_fixed_opponents_twins_share_a_rank_and_a_final_says_if_it_parts_them(
    desk, quitters
):
    twins = [desk.write(f"{name}.py", "def should_draw(view): return False") for name in "ab"]
    desk.run("cautious", *twins, *quitters, "--against", "random", *UNASKED, games=8)
    for rank_by in ("rating", "adjusted"):
        found = ranks(arena.standings("run", rank_by))
        assert found["cautious"] == 1
        assert found["a"] == found["b"] == 2
        assert len({found[name] for name in QUITTERS}) == 1
    final = ("final", "run", "-o", "final.html", "--games", 2, "--trusted", "-j", 1)
    assert "leaves out 1 bot of that rank. --top 3 takes" in command(*final, "--top", 2)
    assert "The cut" not in command(*final, "--top", 3)
