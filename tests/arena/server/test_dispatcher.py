"""The order of work, with workers and jobs that the test ends by hand."""

from pathlib import Path
from unittest.mock import Mock

import pytest

from arena.classroom import decisions, trials
from arena.classroom.runs import league_runs, unfinished_runs
from arena.errors import ArenaError
from arena.league.add import add
from arena.league.lineup import run_is_due
from arena.league.play import play
from arena.records.trials import Stage, Verdict
from arena.server import dispatcher, trial_queue
from arena.server.processes import RETRY_SECONDS, TRY_LATER
from arena.tournament.cluster import Unreachable
from tests.arena.league.conftest import settle
from tests.arena.server.conftest import bot


class Work:
    """A task is called like "A2 points": the member's letter, the version and the stage."""

    def __init__(self, club, monkeypatch):
        self.club, self.jobs, self.now = club, [], 1000.0
        work = self

        class Job:
            def __init__(self, function, *arguments, niceness):
                self.status, self.name, self.is_done = None, function.__name__.strip("_"), False
                self.niceness = niceness
                work.jobs.append(self)

            def give(self, task):
                self.task = task
                self.name = f"{'?AB'[task.member]}{task.version} {task.stage.name.lower()}"

            def has_finished_a_task(self):
                was_done, self.is_done = self.is_done, False
                return was_done

            def end(self):
                self.status = self.status or 0

        monkeypatch.setattr(dispatcher, "Job", Job)
        monkeypatch.setattr(trial_queue, "Worker", Job)
        for module in (dispatcher, trial_queue):
            monkeypatch.setattr(module, "monotonic", lambda: self.now)
        monkeypatch.setattr(club.league, "stamp", object)
        self.dispatcher = dispatcher.Dispatcher(club.league, {"sandbox": "off", "jobs": 1})

    def upload(self, member, times=1):
        for _ in range(times):
            self.club.league.receive(member, "bot.py", bot())

    def step(self, seconds=1):
        self.now += seconds
        self.dispatcher.step()
        return {job.name for job in self.jobs if job.status is None and job.name}

    def _job(self, name):
        [job] = (job for job in self.jobs if job.name == name and job.status is None)
        return job

    def fail(self, name, status):
        self._job(name).status = status

    def finish(self, *names):
        for job, league in ((self._job(name), self.club.league) for name in names):
            job.is_done, job.name, version = True, "", trials.version_of(league, job.task)
            if job.task.stage is Stage.POINTS and job.task.is_upload:
                settle(league, version)
            else:
                trials.pass_stage(league, version)


@pytest.fixture
def work(club, monkeypatch):
    return Work(club, monkeypatch)


def test_everyones_cheap_stage_comes_first_and_members_take_turns(work, club):
    work.dispatcher.trials._places = 1
    club.league.contest_file.write_text("")
    work.upload(club.ada, 3)
    work.upload(club.bob, 2)
    turns = ["A1", "B1", "A2", "B2", "A3"]
    expected = [f"{turn} {stage}" for stage in ("loading", "points") for turn in turns]
    for name in (*expected, "A3 verdict", "B2 verdict", "A2 verdict"):
        assert work.step() - {"run"} == {name}
        work.finish(name)
    assert len(work.jobs) == 3, "a worker for verdicts, one for the other stages, and the run"


def test_a_dear_stage_that_has_begun_holds_up_no_cheap_one(work, club):
    for member in (club.ada, club.bob):
        for _ in range(2):
            settle(club.league, club.league.receive(member, "bot.py", bot()))
    verdicts = {"A2 verdict", "B2 verdict", "run"}
    assert work.step() == verdicts
    work.upload(club.ada)
    assert work.step() == verdicts | {"A3 loading"}
    work.finish("A3 loading")
    work.upload(club.ada)
    assert work.step() == verdicts | {"A3 points", "A4 loading"}


def test_many_uploads_take_one_place_and_do_not_starve_the_run(work, club):
    work.upload(club.ada, 5)
    work.upload(club.bob)
    assert work.step() == {"A1 loading", "B1 loading"}
    work.finish("B1 loading")
    assert work.step() == {"A1 loading", "B1 points"}
    work.finish("B1 points")
    assert work.step() == {"A1 loading"}
    assert work.step(dispatcher.RUN_WAITS_SECONDS) == {"A1 loading", "run"}


def test_an_upload_goes_before_what_the_teacher_added(work, club, desk):
    work.dispatcher.trials._places = 1
    for limit in (3, 4):
        add(club.league, [str(desk.write("a.py", bot(limit)))], who=club.ada.name, trusted=True)
    work.upload(club.bob)
    for name in ("B1 loading", "B1 points", "A2 points", "A1 points"):
        assert work.step() == {name}
        work.finish(name)


def test_the_uploads_of_a_removed_member_wait_until_they_are_back(work, club):
    work.upload(club.ada)
    decisions.remove(club.league, club.league.find("770101"), "flooded the line")
    assert work.step() == set()
    decisions.restore(club.league, club.league.find("770101"), "")
    assert work.step() == {"A1 loading"}


def test_only_a_trial_that_crashes_or_hangs_is_rejected(work, club):
    work.upload(club.ada)
    for _ in range(2 * trial_queue.CRASHES):
        assert work.step(RETRY_SECONDS) == {"A1 loading"}
        work.fail("A1 loading", TRY_LATER)
        assert work.step() == set()
    for _ in range(trial_queue.CRASHES):
        assert work.step(RETRY_SECONDS) == {"A1 loading"}
        work.fail("A1 loading", -9)
    work.upload(club.bob)
    assert work.step() == {"B1 loading"}
    assert work.step(trial_queue.STAGE_SECONDS + 1) == set()
    assert club.statuses(club.ada) == club.statuses(club.bob) == ["rejected"]


def test_a_verdict_that_hangs_is_unclear_and_its_version_plays_on(work, club):
    for _ in range(2):
        settle(club.league, club.league.receive(club.ada, "bot.py", bot()))
    assert work.step() == {"A2 verdict", "run"}
    tries = [work.step(trial_queue.STAGE_SECONDS + 1) for _ in range(trial_queue.CRASHES)]
    assert tries[-2:] == [{"A2 verdict", "run"}, {"run"}]
    assert club.league.versions(club.ada)[1].verdict == Verdict("unclear", against=1)
    assert club.league.history(club.ada, None).version == 2


@pytest.mark.slow
def test_only_the_newest_unnamed_runs_keep_their_games(club):
    settle(club.league, club.league.receive(club.ada, "bot.py", bot()))
    play(club.league, "week-1", trusted=True, jobs=1)
    for _ in range(5):
        settle(club.league, club.league.receive(club.ada, "bot.py", bot()))
        dispatcher._run(club.league, {"trusted": True, "jobs": 1})
    kept = {one.name for one in (club.league.folder / "runs").iterdir()}
    assert kept == {"week-1", "run-4", "run-5", "run-6"}
    assert len(league_runs(club.league)) == 6


@pytest.mark.parametrize(
    ("removes_ada", "expected"), [(False, ("run-1", 1)), (True, ("run-2", 0))], ids=["", "removal"]
)
def test_a_run_that_was_cut_off_goes_on_whatever_was_uploaded(
    club, monkeypatch, removes_ada, expected
):
    def lost_cluster(*_):
        raise Unreachable("The scheduler cannot be reached.")

    options = {"trusted": True, "jobs": 1}
    for member in (club.ada, club.bob):
        with monkeypatch.context() as patch, pytest.raises(ArenaError):  # noqa: PT012
            patch.setattr("arena.tournament.executors.Workers.open", lost_cluster)
            settle(club.league, club.league.receive(member, "bot.py", bot()))
            dispatcher._run(club.league, options | {"scheduler": "tcp://127.0.0.1:1"})
    assert [run.name for run in unfinished_runs(club.league)] == ["run-1"]
    if removes_ada:
        decisions.remove(club.league, club.league.find("770101"), "copied")
    dispatcher._run(club.league, options)
    [run] = league_runs(club.league)
    assert (run.name, run.field[club.ada.name].version) == expected


def test_a_cut_off_run_whose_bot_no_longer_loads_does_not_stall_the_league(club, desk, monkeypatch):
    gone = Path(desk.write("here", ""))
    first = f"import os\nif not os.path.exists({str(gone.absolute())!r}): import no_such_package"
    settle(club.league, club.league.receive(club.ada, "bot.py", bot(first=first)))
    settle(club.league, club.league.receive(club.bob, "bot.py", bot()))
    options = {"trusted": True, "jobs": 1}
    with monkeypatch.context() as patch:
        patch.setattr("arena.tournament.executors.Workers.open", Mock(side_effect=Unreachable))
        with pytest.raises(Unreachable):
            dispatcher._run(club.league, options)
    gone.unlink()
    with pytest.raises(ArenaError, match="no longer loads"):
        dispatcher._run(club.league, options)
    dispatcher._run(club.league, options)
    [run] = league_runs(club.league)
    assert {row["bot"] for row in run.standings} == {club.bob.name, "house"}
    assert not run_is_due(club.league)


def test_a_full_disk_leaves_the_line_of_trials_in_order(work, club, monkeypatch):
    work.upload(club.ada)
    assert work.step() == {"A1 loading"}
    with monkeypatch.context() as patch:
        patch.setattr(trial_queue, "give_up", Mock(side_effect=ArenaError))
        with pytest.raises(ArenaError):
            work.step(trial_queue.STAGE_SECONDS + 1)
    assert work.step() == {"A1 loading"}
