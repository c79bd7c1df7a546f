"""Whatever cuts a run off, it ends as an unbroken run does."""

import os
import random
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

import arena
from arena.store.reader import StoredRun
from tests.conftest import UNASKED

pytestmark = pytest.mark.slow

BOTS = ["house", "random", "gambler", "--players", 2, "--seed", 1]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


def stored_games(folder="run"):
    try:
        with StoredRun(folder) as run:
            return run.total_games
    except arena.UsageError:
        return -1


def wait_for_more_than(games, process):
    deadline = time.monotonic() + 60
    while stored_games() <= games and process.poll() is None:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_same_as_unbroken(desk, games):
    unbroken = desk.arena("run", *BOTS, "--games", games, "--trusted", "--out", "unbroken")
    assert desk.export() == desk.export("unbroken")
    assert desk.arena("standings", "run").stdout == unbroken.stdout
    desk.arena("verify", "run")


def test_kills_at_many_random_moments(desk):
    rng = random.Random(1)
    words = ["run", *BOTS, "--games", 400, "--trusted", "--out", "run"]
    stages = set()
    for kill in range(14):
        with desk.start(*words, "--jobs", 1 + kill % 3) as process:
            wait_for_more_than(stored_games() if kill % 2 else -1, process)
            time.sleep(rng.uniform(0, 0.1 if kill % 2 else 0.6) if kill else 0)
            process.kill()
        stages.add(stored_games())
        words = ["resume", "run"]
    assert len(stages) > 3
    desk.arena("resume", "run")
    assert_same_as_unbroken(desk, 400)


@posix_only
def test_ctrl_c_gives_partial_standings_and_meanwhile_readers_are_served(desk):
    with desk.start(
        "run", *BOTS, "--games", 10**6, "--out", "run", start_new_session=True
    ) as process:
        wait_for_more_than(0, process)
        assert "PARTIAL" in desk.arena("standings", "run").stdout
        games = desk.games()
        assert [game["game"] for game in games] == list(range(1, len(games) + 1))
        assert "Another arena" in desk.arena("resume", "run", status=1).stderr
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert process.returncode == 130
    assert f"PARTIAL: {stored_games():,} of 1,500,000 games" in out
    assert "To go on: arena resume run" in err


def test_a_lost_worker_is_replaced_and_no_bot_is_blamed(desk):
    with desk.start("run", *BOTS, "--games", 150, "--jobs", 2, "--out", "run") as process:
        for _ in range(3):
            wait_for_more_than(max(0, stored_games()), process)
            with suppress(psutil.Error, ValueError):
                max(psutil.Process(process.pid).children(), key=psutil.Process.create_time).kill()
        process.communicate(timeout=120)
    assert process.returncode == 0
    assert "ended with status" in (desk.folder / "run" / "run.log").read_text()
    assert_same_as_unbroken(desk, 150)


def test_a_trusted_bot_that_kills_every_worker_ends_the_run(desk):
    bot = desk.write("quitter.py", "import os\ndef buy(view): os._exit(1)")
    assert "died 5 times" in desk.arena("run", bot, "house", "--trusted", "-j", 2, status=1).stderr


@posix_only
def test_a_full_disk(desk):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    words = ["run", *BOTS, "--games", 300, "--trusted", "--out", "run"]
    told = desk.arena(*words, status=1, preexec_fn=small_disk).stderr
    assert "disk full" in told
    assert "arena resume run" in told
    assert 0 < stored_games() < 450
    desk.arena("resume", "run")
    assert_same_as_unbroken(desk, 300)


def test_a_moved_run_is_extended_from_its_own_copies(desk):
    quitter = desk.write("quitter.py", "import os\ndef buy(view): os._exit(1)")
    desk.run(quitter, "house", "random", "--players", 2, out="long", games=12)
    desk.run(quitter, "house", "random", "--players", 2, out="short", games=2)
    (desk.folder / quitter).unlink()
    shutil.unpack_archive(
        shutil.make_archive("moved", "zip", "short"),
        "a #1 ü?" if sys.platform == "linux" else "a #1 ü",
    )
    (moved,) = desk.folder.glob("a #1*")
    assert "played already" in desk.arena("resume", moved).stderr
    (moved / "entries" / "house" / "house.py").write_text("def buy(view): pass")
    refused = desk.arena("resume", moved, "--games", 12, *UNASKED, status=1)
    assert "house.py was changed" in refused.stderr
    shutil.rmtree(moved / "entries" / "house")
    resumed = arena.resume(moved, games=12, sandbox="available")
    assert resumed.standings == arena.standings("long").standings
    assert desk.export(moved) == desk.export("long")


def test_minutes_end_a_run_after_a_whole_pass(desk):
    rows = desk.run(
        "house", "random", "gambler", "cautious", "gardener", "--minutes", 0.03, games=10**6
    )
    assert len({row["games"] for row in rows.values()}) == 1
    assert not desk.results["partial"]
    assert "Time is up" in desk.last.stderr
    assert len(desk.games()) == desk.results["total_games"] > 0


def test_a_read_only_run_opens_and_stays_as_it_is(desk):
    desk.run("house", "random")
    paths = [desk.folder / "run", *(desk.folder / "run").rglob("*")]
    for path in paths:
        path.chmod(0o555)
    try:
        before = {path: path.stat().st_mtime_ns for path in paths}
        for words in (["standings"], ["export"], ["verify"]):
            assert desk.arena(*words, "run").stdout
        assert before == {path: path.stat().st_mtime_ns for path in paths}
    finally:
        for path in paths:
            path.chmod(0o755)


def test_a_plain_sqlite_reader_does_not_take_the_journal_from_a_resumed_run(desk):
    for words in (["run", *BOTS, "--games", 10**6, "--trusted", "--out", "run"], ["resume", "run"]):
        before = max(0, stored_games())
        with desk.start(*words) as process:
            wait_for_more_than(before, process)
            with closing(sqlite3.connect("run/run.sqlite")) as db:
                db.execute("SELECT count(*) FROM seats").fetchone()
            assert (desk.folder / "run/run.sqlite-wal").exists()
