"""Kill each command before each of its writes in turn, and then give it again."""

import os
import shutil
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

import pytest

from arena.classroom.league import League
from arena.league.forget import forget
from arena.league.new import new_league
from arena.league.show import overview
from arena.tournament.listener import Listener
from tests.arena.commands.pages import command
from tests.arena.league.conftest import (
    bot,
    files_with,
    moodle,
    tables_of,
    unpack_format_1,
    write_zip,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="it forks"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


def is_killed_at(moment, job, statements):
    """Do the job in a copy of this process, which gets SIGKILL at that moment if it comes."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    moments, connect, replace, status = count(), sqlite3.connect, Path.replace, 1

    def tick():
        if next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(
            lambda sql: db.total_changes and sql.startswith(statements) and tick()
        )
        return db

    sqlite3.connect, Path.replace = traced, lambda *paths: tick() or replace(*paths)
    try:
        job()
        status = 0
    finally:
        os._exit(status)


def kills(job, statements=("INSERT", "UPDATE", "COMMIT")):
    """Yield after each kill, with the league put back as it was before the next."""
    if Path("L").exists():
        shutil.copytree("L", "before")
    for moment in count():
        if not is_killed_at(moment, job, statements):
            assert moment > 3
            return
        yield
        shutil.rmtree("L")
        if Path("before").exists():
            shutil.copytree("before", "L")


def test_new(desk):
    roster = Path(desk.write("roster.csv", "name,id\nAda,1\nBo,2\n"))
    for _ in kills(lambda: new_league(Path("L"), roster=roster)):
        assert [one.name for one in new_league(Path("L"), roster=roster).members()] == ["Ada", "Bo"]


def test_add(term):
    term.add(moodle({"Ada Ames_1": bot(1)}))
    week = write_zip("week.zip", moodle({"Ada Ames_2": bot(2), "Bo Berg_3": bot(3)}))
    for _ in kills(lambda: term.add(week), ("INSERT INTO", "COMMIT")):
        assert term.add(week) == {"Ada Ames": ("new", 2), "Bo Berg": ("new", 1)}


def test_migration(desk):
    unpack_format_1()
    old = Path("L/league.sqlite").read_bytes()
    for _ in kills(lambda: League("L"), ("INSERT INTO hand_ins", "DROP", "COMMIT")):
        assert [history.version for history in League("L").histories(None)] == [2, 1, 1, 0]
        assert tables_of("L/league.sqlite.format-1") == tables_of(desk.write("old.sqlite", old))


def test_forget(term):
    term.add(moodle({"Ada Ames_1": bot(1), "Bo Berg_2": bot(2)}))
    term.run("one")

    def job():
        forget(term.league, term.league.find("Ada Ames"), Listener())

    for _ in kills(job, ("DELETE FROM files", "COMMIT", "VACUUM")):
        job()
        assert files_with("Ada Ames") == []
        assert "Verified" in command("verify", "L/runs/one", "-j", 1)


def test_run(term):
    term.add(moodle({"Ada Ames_1": bot(1)}))
    ratings = set()
    for _ in kills(lambda: term.run("one"), ("COMMIT",)):
        if not overview(term.league).runs:
            term.run("one")
        assert overview(term.league).runs == ["one"]
        ratings.add(term.members["Ada Ames"].placings.standing.rating)
    assert len(ratings) == 1
