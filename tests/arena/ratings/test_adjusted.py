import csv
import io
import shutil
from random import Random

import pytest

import arena
from arena.commands.standings import render
from arena.entries.entry import Entry
from arena.ratings.adjusted import adjusted_leads, mean_and_margin
from arena.ratings.scoreboard import Scoreboard
from arena.ratings.standings import results_of
from arena.records.games import GameResult, SeatResult
from arena.store.reader import StoredRun
from tests.conftest import ROOT


def seat(bot, score, luck, place=1, forfeit=False):
    return SeatResult(bot, score, place, 0, forfeit, 0.0, (luck / 2, luck / 2))


def rows(games, rank_by):
    board = Scoreboard([Entry("a"), Entry("b")], rated=rank_by == "rating")
    for number, seats in enumerate(games, start=1):
        board.add(GameResult(number, number, seats))
    return results_of(board, 1, len(games), [], None, rank_by).standings


def test_a_forfeit_scores_nothing_and_is_no_gain_for_the_others():
    seats = [seat(0, 50, 4), seat(1, 40, -2), seat(2, 45, -9, forfeit=True)]
    assert adjusted_leads(seats) == [46 - 42, 42 - 46, 0 - 44]
    assert adjusted_leads([seats[0], seats[2]]) == [0, 0 - 46]


def test_the_lucky_winner_leads_by_rating_and_trails_once_the_luck_is_out():
    games = [(seat(0, 50, 10), seat(1, 45, 0, place=2))] * 30
    assert [row.bot for row in rows(games, "rating")] == ["a", "b"]
    first, second = rows(games, "adjusted")
    assert (first.bot, first.adjusted_score, first.adjusted_lead, first.rank_high) == (
        "b",
        45,
        5,
        1,
    )
    assert (second.mean_score, second.adjusted_score) == (50, 40)


@pytest.mark.parametrize("games", [3, 10, 100])
def test_the_range_of_a_mean_covers_it(games):
    rng, covered = Random(games), 0
    for _ in range(1000):
        values = [rng.gauss(50, 4) for _ in range(games)]
        mean, margin = mean_and_margin(sum(values), sum(one * one for one in values), games)
        covered += abs(mean - 50) <= margin
    assert 930 <= covered < 1000


@pytest.mark.slow
def test_two_equal_bots_are_seldom_told_apart_though_their_leads_mirror_each_other():
    rng = Random(1)

    def told_apart():
        games = [[seat(bot, 50, rng.gauss(0, 4)) for bot in (0, 1)] for _ in range(30)]
        return rows(list(map(tuple, games)), "adjusted")[0].rank_high == 1

    assert sum(told_apart() for _ in range(3000)) <= 0.06 * 3000


def test_a_run_keeps_its_luck_and_its_way_of_ranking(desk):
    contest = desk.write("contest.toml", 'rank_by = "adjusted"')
    results = arena.run(["house", "random"], contest=contest, games=6, jobs=1, out="run")
    assert (results.rank_by, arena.standings("run", "rating").rank_by) == ("adjusted", "rating")
    assert "Ranked by Lead" in render(results, "table")
    with StoredRun("run") as run:
        seats = [one for game in run.results() for one in game.seats if one.bot == 0]
    assert {len(one.luck) for one in seats} == {9}
    house = results.standings[0]
    luck = sum(sum(one.luck) for one in seats) / 6
    assert house.adjusted_score == pytest.approx(house.mean_score - luck)
    assert house.adjusted_score_low < house.adjusted_score < house.adjusted_score_high


def test_a_run_without_luck_has_empty_cells_and_cannot_be_ranked_by_it(desk):
    shutil.unpack_archive(ROOT / "tests/arena/store/format_1.zip", desk.folder)
    sheet = csv.DictReader(io.StringIO(render(arena.standings("run"), "csv")))
    assert {row["adjusted_score"] for row in sheet} == {""}
    with pytest.raises(arena.ArenaError, match="before luck was measured"):
        arena.standings("run", "adjusted")


def test_the_table_says_why_a_bot_that_forfeits_has_fewer_adjusted_points():
    def table(forfeit):
        board = Scoreboard([Entry("a"), Entry("b")])
        board.add(GameResult(1, 1, (seat(0, 50, 0), seat(1, 40, 0, place=2, forfeit=forfeit))))
        return render(results_of(board, 1, 1, [], None), "table")

    assert "counts as 0 in Adjusted" in table(forfeit=True)
    assert "counts as 0" not in table(forfeit=False)
