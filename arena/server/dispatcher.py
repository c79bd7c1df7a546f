"""Decides which trial, run or page to work on next. All that waits is read from the league."""

from collections.abc import Hashable
from pathlib import Path
from time import monotonic
from typing import Any

from arena.classroom.league import League
from arena.classroom.runs import drop_old_games
from arena.commands.run.in_league import catch_up
from arena.league.lineup import run_is_due
from arena.league.play import play
from arena.server.built_pages import KEPT_RUNS, BuiltPages
from arena.server.processes import RETRY_SECONDS, Job, log
from arena.server.trial_queue import TrialQueue
from arena.tournament.contest import read_contest
from arena.tournament.executors import jobs_or_default
from arena.tournament.listener import Listener

RUN_MINUTES = 5
"""A run's length unless the contest sets one, so that no slow bot holds the standings up long."""
RUN_WAITS_SECONDS = 30
"""A run waits this long for trials to end, and then starts, or steady uploads would starve it."""

_LOOK_EVERY = 1.0
_REST_FOR_A_LOOK = 20
"""After a look at the league, the next waits this many times as long as that one took."""
_PAGE_NICENESS, _RUN_NICENESS = 6, 19


class Dispatcher:
    def __init__(self, league: League, options: dict[str, Any]) -> None:
        """`options` are those of each run: `sandbox`, `jobs`, `games`, `minutes`, `scheduler`."""
        self._league, self._options, self._pages = league, options, BuiltPages(league)
        # With two at least, one member's slow bot never holds up another's.
        places = max(2, jobs_or_default(options.get("jobs")))
        self.trials = TrialQueue(league, places, options["sandbox"])
        self._jobs: dict[Hashable, Job] = {}
        """The run and the pages, by "run" or by a page's path."""
        self._not_before: dict[Hashable, float] = {}
        self._run_due_since: float | None = None
        self._next_look = 0.0
        self._stamp: object = None

    def step(self) -> None:
        """Take in the jobs that have ended, and start those that are due."""
        now = monotonic()
        self._not_before = {job: time for job, time in self._not_before.items() if time > now}
        self.trials.step()
        self._collect()
        self._start_page()
        if now >= self._next_look:
            self._next_look = now + _LOOK_EVERY  # Even if the look fails.
            self._look()
            self._next_look += _REST_FOR_A_LOOK * (monotonic() - now)
        self._start_run()

    def close(self) -> None:
        self.trials.close()
        for job in self._jobs.values():
            job.end()

    def _collect(self) -> None:
        for name, job in list(self._jobs.items()):
            if job.status is not None:
                del self._jobs[name]
                self._stamp = None
                if job.status:
                    self._not_before[name] = monotonic() + RETRY_SECONDS

    def _may_start(self, name: Hashable) -> bool:
        return name not in self._jobs and name not in self._not_before

    def _start_page(self) -> None:
        """One report and one feedback page are made at a time, so neither waits for the other."""
        at_work = {self._pages.is_report(name) for name in self._jobs if isinstance(name, Path)}
        for page in filter(self._may_start, self._pages.wanted()):
            if (is_report := self._pages.is_report(page)) not in at_work:
                at_work.add(is_report)
                self._jobs[page] = Job(self._pages.write, page, niceness=_PAGE_NICENESS)

    def _look(self) -> None:
        """If the league has changed, see whether its report or a run is due."""
        if (stamp := self._league.stamp()) == self._stamp:
            return
        self._pages.ask_for_newest_report()
        if "run" not in self._jobs and self._run_due_since is None and run_is_due(self._league):
            self._run_due_since = monotonic()
        self._stamp = stamp

    def _start_run(self) -> None:
        if self._run_due_since is None or not self._may_start("run"):
            return
        has_waited = monotonic() - self._run_due_since >= RUN_WAITS_SECONDS
        if has_waited or not self.trials.may_change_the_field:
            self._jobs["run"] = Job(_run, self._league, self._options, niceness=_RUN_NICENESS)
            self._run_due_since = None


class _ToTheLog(Listener):
    def waiting(self, text: str) -> None:
        log.warning("%s", text)


def _run(league: League, options: dict[str, Any]) -> None:
    catch_up(league)  # The last run may have been killed between its last game and its record.
    drop_old_games(league, KEPT_RUNS)
    if not run_is_due(league):
        return
    minutes = options.get("minutes") or read_contest(league.contest_file).minutes or RUN_MINUTES
    log.info("A run has started.")
    results = play(league, None, _ToTheLog(), by_server=True, **options | {"minutes": minutes})
    log.info("The run has ended, after %d games.", results.total_games)
    drop_old_games(league, KEPT_RUNS)
