import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from arena.classroom import decisions, trials
from arena.classroom.database import transaction
from arena.classroom.league import League
from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError, UsageError
from arena.league.new import new_league
from arena.league.show import overview
from arena.records.trials import Trial
from arena.tournament.contest import read_contest
from arena.tournament.field import gather
from tests.arena.league.conftest import Term, bot, waiting_in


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
    assert waiting_in(league) == [first, second, third]
    assert (second.origin, league.upload_of(second)) == ("_bot.py", bot(2).encode())
    trial = Trial(40.0, 39.0, 41.0, 20, 0.01)
    trials.keep_points(league, second, entry(2), trial, ["slow"])
    trials.keep_points(league, first, entry(1), trial)
    trials.reject(league, third, Skipped("bot", "No bot."))
    trials.keep_points(league, third, entry(3), trial)
    assert league.history(ada, None).version == 2
    assert [(one.status, one.problems, one.trial) for one in league.versions(ada)] == [
        ("ready", (), trial),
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
    decisions.remove(league, league.find("1"), "copied")
    decisions.restore(league, league.find("1"), "appeal")
    ada = league.member("1")
    assert not ada.removed
    assert [one[1:] for one in league.events(ada)[1:]] == [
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


@pytest.mark.parametrize(
    "change",
    [
        "versions SET notes = '[x'",
        "versions SET trial = '{\"a\": 1}'",
        "versions SET version = 7",
        "hand_ins SET download = '3'",
        "hand_ins SET deadline = 'soon'",
        "members SET extension = '[1]'",
        "members SET name = x'ff' || member",
        "students SET member = 99",
        "students SET override = '[\"A\"]'",
        "runs SET field = '[]'",
        "runs SET standings = '[{}]'",
    ],
)
@pytest.mark.slow
def test_a_damaged_value_gives_a_message(term, change):
    term.add({"ada_11_5000_bot.py": bot(1)})
    term.run()
    with closing(sqlite3.connect("L/league.sqlite")) as db, db:
        db.execute(f"UPDATE {change}")
    with pytest.raises(ArenaError, match=r"league\.sqlite is damaged"):
        overview(League("L")), gather(["L"])


def test_a_commit_waits_for_the_disk(league):
    with transaction(league.folder, write=True) as db:
        assert db.execute("PRAGMA synchronous").fetchone()[0] == 3  # EXTRA.


def test_a_rungs_own_file_is_copied_in(desk):
    desk.write("handout/base.py", bot(0.2))
    desk.write("handout/contest.toml", '[grades]\nbeats = { "base.py" = 70 }')
    league = new_league(Path("league"), Path("handout/contest.toml"))
    assert read_contest(league.contest_file).paths == [str(Path("league/base.py"))]
