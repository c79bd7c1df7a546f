import csv
import json
from random import Random

import pytest

import arena
from arena.entries.entry import Entry
from arena.ratings.scoreboard import Scoreboard
from arena.records.games import GameResult, SeatResult
from arena.report.audience import Audience
from arena.report.contents import Contents
from arena.store.reader import StoredRun
from arena.tournament.methods import Withdrawal
from arena.tournament.withdrawals import Withdrawals
from tests.arena.store.editing import change
from tests.conftest import UNASKED


def game(number, *places):
    """Bot n sits in seat n. A place of None is a forfeit."""
    seats = (
        SeatResult(bot, 30, place or len(places), place is None, place is None, 0.0)
        for bot, place in enumerate(places)
    )
    return GameResult(number, number, tuple(seats))


def withdrawn_after(story, rule=Withdrawal.WHOLE_RECORD):
    withdrawals = Withdrawals(rule=rule)
    for number, letter in enumerate(story, start=1):
        withdrawals.add(game(number, None if letter == "F" else 1))
        if withdrawals.withdrawn:
            return number
    return None


def test_each_finished_game_forgives_three_forfeits_whenever_it_was():
    assert withdrawn_after("F" * 50) == 6
    assert withdrawn_after("FF." + "F" * 50) == 1 + 6 + 3
    assert withdrawn_after("." * 10 + "F" * 50) == 10 + 6 + 30
    assert withdrawn_after("FFF." * 100) is None
    assert withdrawn_after("." * 10 + "FF.FFF", Withdrawal.STREAK) == 16


def test_an_unsteady_bot_lasts_through_long_runs():
    rng = Random(1)
    stories = [rng.choices("F.", (12, 88), k=3000) for _ in range(10)]
    assert any(withdrawn_after(story, Withdrawal.STREAK) for story in stories)
    assert not any(withdrawn_after(story) for story in stories)


def board_without_bot_0(bots):
    board = Scoreboard([Entry(str(bot)) for bot in range(bots)])
    for number in range(1, 7):
        board.add(game(number, None, *range(1, bots)))
    return board


def test_the_others_are_rated_as_if_the_empty_seat_were_not_there():
    board, twin = board_without_bot_0(3), board_without_bot_0(3)
    before = board.saved()["scores"][0]
    played = game(7, None, 2, 1)
    board.add(played)
    twin.add(played._replace(seats=played.seats[1:]))
    assert board.scores == twin.scores
    assert board.saved()["scores"][0] == before
    assert [score.games for score in board.scores] == [6, 7, 7]


def test_a_walkover_is_no_win():
    board = board_without_bot_0(2)
    before = board.saved()["scores"]
    board.add(game(7, None, 1))
    assert board.saved()["scores"] == before


@pytest.mark.slow
def test_a_withdrawn_bot_is_marked_in_every_table_and_stays_withdrawn(desk):
    bot = desk.write("quits.py", "import os\ndef should_draw(view): os._exit(1)")
    assert not desk.run(bot, "house", "random", games=3)["quits"]["withdrawn"]
    told = desk.arena("resume", "run", "--games", 9, *UNASKED)
    assert "quits is withdrawn" in told.stderr
    assert "quits (withdrawn)" in told.stdout
    rows = {row.bot: row for row in arena.resume("run", games=12, sandbox="available").standings}
    assert (rows["quits"].games, rows["quits"].forfeits, rows["house"].games) == (6, 6, 12)

    def shown(format):
        return desk.arena("standings", "run", "--format", format).stdout

    assert shown("markdown").count("(withdrawn)") == 1
    assert [row["withdrawn"] for row in csv.DictReader(shown("csv").splitlines())] == [*"001"]
    assert [row["withdrawn"] for row in json.loads(shown("json"))["standings"]] == [0, 0, 1]
    with StoredRun("run") as run:
        page = Contents(run).report(Audience.teacher(run), {})["bots"][-1]
    assert (page["withdrawn"], page["met"]) == (True, [6, 6, 0])
    desk.arena("verify", "run")
    change(
        "UPDATE meta SET value = json_set(value, '$.withdrawals.last_games', json('[]')) "
        "WHERE key = 'scoreboard'"
    )("run/run.sqlite")
    assert "Who is withdrawn" in desk.arena("verify", "run", status=1).stdout
