import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from arena.classroom.league import League
from arena.classroom.records import Trial
from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError, UsageError
from arena.league.new import new_league
from arena.league.play import play
from arena.league.show import overview
from arena.tournament.contest import read_contest
from arena.tournament.field import gather
from tests.arena.league.conftest import Term, bot


@pytest.fixture
def league(desk):
    return Term("name,id\nAda,1\nBo,2\n").league


def entry(limit):
    return Entry("bot", "bot.py", {"bot.py": bot(limit).encode()})


def test_tokens_are_hashed_replaced_and_revoked(league):
    ada, bo = league.members()
    old, bos = league.invite([ada, bo])
    [new] = league.invite([ada])
    assert [league.member_with(one) for one in (old, new, bos, "")] == [None, ada, bo, None]
    assert new.encode() not in Path("L/league.sqlite").read_bytes()
    league.revoke([ada])
    assert league.member_with(new) is None


def test_uploads_wait_and_only_the_newest_that_loads_plays(league):
    ada = league.member("Ada")
    first, second, third = (league.receive(ada, "../bot.py", bot(n).encode()) for n in (1, 2, 3))
    assert league.waiting() == [first, second, third]
    assert (second.origin, league.upload_of(second)) == ("_bot.py", bot(2).encode())
    trial = Trial(40.0, 39.0, 41.0, 20, 0.01)
    league.settle(second, entry(2), loads=True, problems=["slow"], trial=trial)
    league.settle(first, entry(1), loads=True)
    league.settle(third, Skipped("bot", "No bot."), loads=False)
    league.settle(third, entry(3), loads=True)
    assert league.member("Ada").version == 2
    assert [(one.status, one.problems, one.trial) for one in league.versions(ada)] == [
        ("ready", (), None),
        ("ready", ("slow",), trial),
        ("rejected", ("No bot.",), None),
    ]
    with pytest.raises(UsageError, match="no version 3"):
        league.go_back(ada, 3)
    league.go_back(ada, 1)
    [playing], _ = gather([league.folder])
    assert (playing.files, playing.notes) == (entry(1).files, ("went back to version 1",))


def test_uploads_at_once_get_a_number_each(league):
    ada = league.member("Ada")
    with ThreadPoolExecutor(4) as pool:
        versions = pool.map(lambda n: league.receive(ada, "bot.py", bytes([n])).version, range(12))
    assert sorted(versions) == list(range(1, 13))


def test_a_removal_stays_on_record(league):
    league.remove(league.member("1"), "copied")
    league.restore(league.member("1"), "appeal")
    ada = league.member("1")
    assert not ada.removed
    assert [one[1:] for one in league.history(ada)[1:]] == [
        ("removed", "copied"),
        ("restored", "appeal"),
    ]


def test_a_newer_or_damaged_file_is_refused(league):
    with closing(sqlite3.connect("L/league.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(ArenaError, match="format 99"):
        League("L")
    Path("L/league.sqlite").write_bytes(b"rubbish" * 100)
    with pytest.raises(ArenaError, match="damaged"):
        League("L")


def test_a_league_of_format_1_opens_whole_and_goes_on(desk):
    zipfile.ZipFile(Path(__file__).with_name("format_1.zip")).extractall()
    league = League("L")
    view = overview(league)
    assert view.runs == ["run-1", "run-2", "week-3"]
    assert {
        one.name: (one.id, one.version, one.status, len(one.placings.ranks)) for one in view.members
    } == {
        "Ada Ames": ("11", 2, "ready", 3),
        "Bo Berg": ("12", 1, "kept", 3),
        "Cy Cole": ("13", 1, "removed", 2),
        "Di Dorn": ("14", 0, "waiting", 0),
    }
    assert league.member_with("a token for tests").alias == "Big Cauldron"
    assert league.upload_of(*league.waiting()) == bot(6).encode()
    results = play(league, trusted=True, jobs=1)
    assert {row.bot for row in results.standings} == {"Ada Ames", "Bo Berg", "house"}


def test_a_rungs_own_file_is_copied_in(desk):
    desk.write("handout/base.py", bot(0.2))
    desk.write("handout/contest.toml", '[grades]\nbeats = { "base.py" = 70 }')
    league = new_league(Path("league"), Path("handout/contest.toml"))
    assert read_contest(league.contest_file).paths == [str(Path("league/base.py"))]
