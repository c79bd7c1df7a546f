"""A league of the first format opens whole, and goes on."""

from pathlib import Path

import pytest

from arena.classroom.league import League
from arena.errors import ArenaError
from arena.league.play import play
from arena.league.show import overview
from tests.arena.commands.pages import command
from tests.arena.league.conftest import bot, files_with, tables_of, unpack_format_1, waiting_in

STORE, COPY = Path("L/league.sqlite"), Path("L/league.sqlite.format-1")


@pytest.fixture(autouse=True)
def old_league(desk):
    unpack_format_1()


def assert_is_whole(league):
    view = overview(league)
    assert view.runs == ["run-1", "run-2", "week-3"]
    assert {
        row.name: (row.id, row.version, row.status, len(row.placings.ranks), row.days_late)
        for row in view.members
    } == {
        "Ada Ames": ("11", 2, "ready", 3, 1),
        "Bo Berg": ("12", 1, "kept", 3, 0),
        "Cy Cole": ("13", 1, "removed", 2, 0),
        "Di Dorn": ("14", 0, "waiting", 0, 0),
    }
    assert league.member_with("a token for tests").alias == "Big Cauldron"
    assert league.upload_of(*waiting_in(league)) == bot(6).encode()
    assert league.events(league.member("13"))[-1][1:] == ("removed", "left the course")


def test_it_is_migrated_after_a_copy_is_kept():
    before = tables_of(STORE)
    assert_is_whole(league := League("L"))
    assert tables_of(COPY) == before != tables_of(STORE)
    results = play(league, trusted=True, jobs=1)
    assert {row.bot for row in results.standings} == {"Ada Ames", "Bo Berg", "house"}


def test_a_read_only_league_is_migrated_in_memory():
    STORE.chmod(0o444)
    before = STORE.read_bytes()
    assert_is_whole(league := League("L"))
    with pytest.raises(ArenaError, match="read-only"):
        league.invite(league.members())
    assert (STORE.read_bytes(), COPY.exists()) == (before, False)


@pytest.mark.slow
def test_a_student_is_forgotten_from_its_runs_and_its_copy_is_deleted():
    command("league", "forget", "L", "Ada Ames", "--yes")
    assert (files_with("Ada Ames"), files_with("amesada"), files_with(bot(4))) == ([], [], [])
    assert not COPY.exists()
    assert [bot.name for bot in overview(League("L")).reference_bots] == ["house"]
    assert "Verified" in command("verify", "L/runs/week-3", "-j", 1)
