"""Decides which trial, run or page to work on next. All that waits is read from the league."""

from collections import Counter
from collections.abc import Hashable
from datetime import datetime, timezone
from pathlib import Path
from time import monotonic
from typing import Any

from arena.classroom.league import League
from arena.classroom.records import Version
from arena.classroom.runs import drop_old_games, edition_of, league_runs
from arena.commands.run.in_league import catch_up
from arena.entries.entry import Skipped
from arena.league.play import play
from arena.league.trial import try_upload
from arena.records.reasons import ReasonKind
from arena.server.built_pages import KEPT_RUNS, BuiltPages
from arena.server.processes import TRY_LATER, Job, log
from arena.tournament.contest import read_contest
from arena.tournament.executors import jobs_or_default

RUN_MINUTES = 5
"""A run's length unless the contest sets one, so that no slow bot holds the standings up long."""
TRIAL_SECONDS = 600
"""A trial may take this long for each second of the contest's time limit, and never less."""
RUN_WAITS_SECONDS = 30
"""A run waits this long for trials to end, and then starts, or steady uploads would starve it."""
RETRY_SECONDS = 30
CRASHES = 3

_LOOK_EVERY = 1.0
_TRIAL_NICENESS, _PAGE_NICENESS, _RUN_NICENESS = 4, 6, 12
"""Requests come first, then trials, and runs last."""


class Dispatcher:
    def __init__(self, league: League, options: dict[str, Any]) -> None:
        """`options` are those of each run: `sandbox`, `jobs`, `games` and `minutes`."""
        self._league, self._options, self._pages = league, options, BuiltPages(league)
        # With two at least, one member's slow bot never holds up another's.
        self._most_trials = max(2, jobs_or_default(options.get("jobs")))
        self._trials: dict[Version, Job] = {}
        self._others: dict[Hashable, Job] = {}
        """The jobs that are not trials, by "run", "report", or the path of a feedback page."""
        self._not_before: dict[Hashable, float] = {}
        self._crashes: Counter[Version] = Counter()
        self._last_turn: dict[int, float] = {}
        self._run_due_since: float | None = None
        self._next_look = 0.0

    def step(self) -> None:
        """Take in the jobs that have ended, and start those that are due."""
        now = monotonic()
        self._not_before = {job: time for job, time in self._not_before.items() if time > now}
        self._collect_trials()
        self._collect_others()
        self._start_trials()
        self._start_feedback()
        if now >= self._next_look:
            self._next_look = now + _LOOK_EVERY
            self._start_report()
            self._start_run()

    def close(self) -> None:
        for job in (*self._trials.values(), *self._others.values()):
            job.end()

    def _collect_trials(self) -> None:
        for version, job in list(self._trials.items()):
            if job.status is None and not self._is_overdue(job):
                continue
            status = job.status
            job.end()
            del self._trials[version]
            self._last_turn[version.member] = monotonic()
            if status not in (0, TRY_LATER):
                self._crashes[version] += 1
            if status is None:
                why = "Its trial took too long, and was stopped. Make it faster."
                self._reject(version, ReasonKind.TOO_SLOW, why)
            elif self._crashes[version] >= CRASHES:
                why = "The server failed to try it. Tell your teacher."
                self._reject(version, ReasonKind.UNTRIED, why)
            elif status == TRY_LATER:
                self._not_before[version] = monotonic() + RETRY_SECONDS

    def _is_overdue(self, trial: Job) -> bool:
        seconds = monotonic() - trial.started
        if seconds <= TRIAL_SECONDS:
            return False
        time_limit = read_contest(self._league.contest_file).settings().time_limit
        return seconds > TRIAL_SECONDS * time_limit

    def _reject(self, version: Version, kind: ReasonKind, why: str) -> None:
        self._league.settle(version, Skipped(version.origin, why, kind=kind), loads=False)

    def _start_trials(self) -> None:
        """Each member has one trial at a time, and whoever had a turn longest ago goes first."""
        if len(self._trials) >= self._most_trials:
            return
        waiting = [version for version in self._league.waiting() if version not in self._not_before]
        waiting.sort(key=lambda version: self._last_turn.get(version.member, 0.0))
        for version in waiting:
            busy = {on_trial.member for on_trial in self._trials}
            if len(busy) < self._most_trials and version.member not in busy:
                arguments = (self._league, version, self._options["sandbox"])
                self._trials[version] = Job(_try, *arguments, niceness=_TRIAL_NICENESS)

    def _collect_others(self) -> None:
        for name, job in list(self._others.items()):
            if job.status is not None:
                del self._others[name]
                if job.status:
                    self._not_before[name] = monotonic() + RETRY_SECONDS

    def _may_start(self, name: Hashable) -> bool:
        return name not in self._others and name not in self._not_before

    def _start_feedback(self) -> None:
        if any(isinstance(name, Path) for name in self._others):
            return
        if page := next(filter(self._may_start, self._pages.wanted()), None):
            self._others[page] = Job(self._pages.write_feedback, page, niceness=_PAGE_NICENESS)

    def _start_report(self) -> None:
        page = self._pages.report(edition_of(self._league))
        if page and not page.exists() and self._may_start("report"):
            self._others["report"] = Job(self._pages.write_report, niceness=_PAGE_NICENESS)

    def _start_run(self) -> None:
        if not (self._may_start("run") and run_is_due(self._league)):
            self._run_due_since = None
            return
        self._run_due_since = self._run_due_since or monotonic()
        if not self._trials or monotonic() - self._run_due_since >= RUN_WAITS_SECONDS:
            self._others["run"] = Job(_run, self._league, self._options, niceness=_RUN_NICENESS)


def run_is_due(league: League) -> bool:
    """Whether the field has changed. After the deadline, only a bot that came in time counts."""
    contest = read_contest(league.contest_file)
    playing = [history for history in league.histories(contest.late) if history.plays]
    if len(playing) < (1 if contest.opponents else 2):
        return False  # A lone bot has nobody to play.
    runs = league_runs(league, newest=1)
    played = {bot for run in runs for bot in run.field.values() if bot.version}
    new = [history for history in playing if (history.member.number, history.version) not in played]
    if contest.is_open(datetime.now(timezone.utc)):
        return bool(new) or len(playing) != len(played)
    return any(
        contest.is_open(counted.reached_us, history.member.extension)
        for history in new
        if (counted := history.counted)
    )


def _try(league: League, version: Version, sandbox: str) -> None:
    try_upload(league, version, sandbox=sandbox)
    for member in league.members():
        if member.number == version.member:
            status = league.versions(member)[version.version - 1].status
            log.info("Version %d of %s is %s.", version.version, member.name, status)


def _run(league: League, options: dict[str, Any]) -> None:
    catch_up(league)  # The last run may have been killed between its last game and its record.
    drop_old_games(league, KEPT_RUNS)
    if not run_is_due(league):
        return
    minutes = options.get("minutes") or read_contest(league.contest_file).minutes or RUN_MINUTES
    log.info("A run has started.")
    results = play(league, None, None, by_server=True, **options | {"minutes": minutes})
    log.info("The run has ended, after %d games.", results.total_games)
    drop_old_games(league, KEPT_RUNS)
