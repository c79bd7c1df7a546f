"""The order of work, with jobs that the test ends by hand."""

import pytest

from arena.classroom.runs import league_runs
from arena.entries.entry import Entry
from arena.league.play import play
from arena.server import dispatcher
from arena.server.processes import TRY_LATER
from tests.arena.server.conftest import bot


class Work:
    def __init__(self, club, monkeypatch):
        self.club, self.jobs, self.now = club, [], 1000.0
        work = self

        class Job:
            def __init__(self, function, *arguments, niceness=0):
                self.status, self.started = None, work.now
                self.version = arguments[1] if function is dispatcher._try else None
                self.name = function.__name__.strip("_")
                if self.version:
                    self.name = f"{'?AB'[self.version.member]}{self.version.version}"
                work.jobs.append(self)

            def end(self):
                self.status = self.status or 0

        monkeypatch.setattr(dispatcher, "Job", Job)
        monkeypatch.setattr(dispatcher, "monotonic", lambda: self.now)
        self.dispatcher = dispatcher.Dispatcher(club.league, {"sandbox": "off", "jobs": 1})

    def upload(self, member, times=1):
        for _ in range(times):
            self.club.league.receive(member, "bot.py", bot())

    def step(self, seconds=1):
        self.now += seconds
        self.dispatcher.step()
        return {job.name for job in self.jobs if job.status is None}

    def end(self, name, status=0):
        [job] = (job for job in self.jobs if job.name == name and job.status is None)
        job.status = status
        if job.version and not status:
            settle(self.club, job.version)


def settle(club, version):
    club.league.settle(version, Entry("bot", "bot.py", {"bot.py": bot()}), loads=True)


@pytest.fixture
def work(club, monkeypatch):
    return Work(club, monkeypatch)


def test_many_uploads_take_one_place_and_do_not_starve_the_run(work, club):
    work.upload(club.ada, 5)
    assert work.step() == {"A1"}
    work.upload(club.bob)
    assert work.step() == {"A1", "B1"}
    work.end("B1")
    assert work.step() == {"A1"}
    assert work.step(dispatcher.RUN_WAITS_SECONDS) == {"A1", "run"}
    work.end("A1")
    assert work.step() == {"A2", "run"}


def test_whoever_had_a_turn_longest_ago_goes_first(work, club):
    work.dispatcher._most_trials = 1
    work.upload(club.ada, 3)
    work.upload(club.bob, 2)
    for name in ("A1", "B1", "A2", "B2", "A3"):
        assert work.step() == {name}
        work.end(name)
    assert work.step() == {"run"}


def test_only_a_trial_that_crashes_or_hangs_is_rejected(work, club):
    work.upload(club.ada)
    for _ in range(2 * dispatcher.CRASHES):
        assert work.step(dispatcher.RETRY_SECONDS) == {"A1"}
        work.end("A1", TRY_LATER)
        assert work.step() == set()
    for _ in range(dispatcher.CRASHES):
        assert work.step(dispatcher.RETRY_SECONDS) == {"A1"}
        work.end("A1", -9)
    work.upload(club.bob)
    assert work.step() == {"B1"}
    assert work.step(dispatcher.TRIAL_SECONDS + 1) == set()
    assert club.statuses(club.ada) == club.statuses(club.bob) == ["rejected"]


def test_after_the_deadline_only_a_bot_that_came_in_time_starts_a_run(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("arena.classroom.writing.now", lambda: "2019-12-01T00:00:00+00:00")
        settle(club, club.league.receive(club.ada, "bot.py", bot()))
    club.set("deadline = 2020-01-01")
    assert dispatcher.run_is_due(club.league)
    play(club.league, trusted=True, jobs=1)
    settle(club, club.league.receive(club.bob, "bot.py", bot()))
    assert not dispatcher.run_is_due(club.league)
    club.set("")
    assert dispatcher.run_is_due(club.league)


def test_a_lone_bot_waits_for_someone_to_play(club):
    settle(club, club.league.receive(club.ada, "bot.py", bot()))
    assert dispatcher.run_is_due(club.league)
    club.league.contest_file.write_text("")
    assert not dispatcher.run_is_due(club.league)
    settle(club, club.league.receive(club.bob, "bot.py", bot()))
    assert dispatcher.run_is_due(club.league)


@pytest.mark.slow
def test_only_the_newest_unnamed_runs_keep_their_games(club):
    settle(club, club.league.receive(club.ada, "bot.py", bot()))
    play(club.league, "week-1", trusted=True, jobs=1)
    for _ in range(5):
        settle(club, club.league.receive(club.ada, "bot.py", bot()))
        dispatcher._run(club.league, {"trusted": True, "jobs": 1})
    kept = {one.name for one in (club.league.folder / "runs").iterdir()}
    assert kept == {"week-1", "run-4", "run-5", "run-6"}
    assert len(league_runs(club.league)) == 6
