"""Decides whose trial goes on next: everyone's cheap stage comes before anyone's costly one."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from multiprocessing.connection import wait
from time import monotonic, sleep
from typing import NamedTuple

from arena.classroom import trials
from arena.classroom.league import League
from arena.classroom.trials import Task
from arena.league.trial import give_up, take_stage
from arena.records.reasons import ReasonKind
from arena.records.trials import Stage
from arena.seats.launch import one_launcher
from arena.server.processes import RETRY_SECONDS, TRY_LATER, Worker, log
from arena.source.parsing import one_parser
from arena.tournament.contest import read_contest

STAGE_SECONDS = 600
"""A stage may take this long for each second of the contest's time limit, and never less."""
CRASHES = 3
"""A task is given up after it has crashed this many times."""
IDLE_SECONDS = 30
"""A worker ends when it has had no task for this long."""

_NICENESS = {Stage.LOADING: 4, Stage.POINTS: 4, Stage.VERDICT: 19}
"""Verdicts give way to other work. They have their own workers, as niceness cannot be lowered."""
_TASKS_FOR_A_PARSER = 20
"""Tasks share a parser, which is slow to start. Its memory grows, so it is replaced in time."""
_MOST_PIPES = 60
"""Windows cannot wait on more at once."""


class _Busy(NamedTuple):
    worker: Worker
    since: float


class TrialQueue:
    def __init__(self, league: League, places: int, sandbox: str) -> None:
        """`places` tasks are at work at once. A cheap one never waits for a costlier one."""
        self._league, self._places, self._sandbox = league, places, sandbox
        self._busy: dict[Task, _Busy] = {}
        self._idle: dict[Worker, float] = {}
        """When each worker that has no task finished its last."""
        self._not_before: dict[Task, float] = {}
        self._crashes: Counter[Task] = Counter()
        self._last_turn: dict[tuple[Stage, int], float] = {}
        self._seen: object = None

    @property
    def may_change_the_field(self) -> bool:
        return any(task.stage < Stage.VERDICT for task in self._busy)

    def step(self) -> None:
        now = monotonic()
        self._not_before = {task: time for task, time in self._not_before.items() if time > now}
        self._collect()
        # While all this stays the same, no other task can start.
        stamp, held_back = self._league.stamp(), set(self._not_before)
        if (stamp, held_back, set(self._busy)) != self._seen:
            for stage in (Stage.LOADING, Stage.POINTS, Stage.VERDICT):
                self._start(stage)
            self._seen = stamp, held_back, set(self._busy)
        for worker, since in list(self._idle.items()):
            if now - since > IDLE_SECONDS or worker.status is not None:
                del self._idle[worker]
                worker.end()

    def wait(self, seconds: float) -> None:
        """Sleep, but no longer than until a task ends."""
        if pipes := [busy.worker.pipe for busy in self._busy.values()]:
            wait(pipes[:_MOST_PIPES], seconds)
        else:
            sleep(seconds)

    def close(self) -> None:
        for worker in (*self._idle, *(busy.worker for busy in self._busy.values())):
            worker.end()

    def _collect(self) -> None:
        for task, (worker, since) in list(self._busy.items()):
            is_done, status = worker.has_finished_a_task(), worker.status
            if not is_done and status is None and not self._is_overdue(monotonic() - since):
                continue
            del self._busy[task]
            self._last_turn[task.stage, task.member] = monotonic()
            if is_done:
                self._idle[worker] = monotonic()
            else:
                worker.end()
                self._failed(task, status)

    def _is_overdue(self, seconds: float) -> bool:
        if seconds <= STAGE_SECONDS:
            return False
        time_limit = read_contest(self._league.contest_file).settings().time_limit
        return seconds > STAGE_SECONDS * time_limit

    def _failed(self, task: Task, status: int | None) -> None:
        if status == TRY_LATER:
            self._not_before[task] = monotonic() + RETRY_SECONDS
        elif status is None and task.stage < Stage.VERDICT:
            why = "Its trial took too long, and was stopped. Make it faster."
            give_up(self._league, task, ReasonKind.TOO_SLOW, why)
        else:  # It crashed, or is an overdue verdict, which may just have had too little CPU.
            self._crashes[task] += 1
            if self._crashes[task] >= CRASHES:
                why = "The server failed to try it. Tell your teacher."
                give_up(self._league, task, ReasonKind.UNTRIED, why)

    def _start(self, stage: Stage) -> None:
        """A member has one task of a stage at a time, and whoever had one longest ago is next."""
        free = self._places - sum(task.stage <= stage for task in self._busy)
        if free < 1:
            return
        busy = {task.member for task in self._busy if task.stage is stage}
        firsts: dict[int, Task] = {}
        for task in trials.due_tasks(self._league, stage):
            if task.member not in busy and task not in self._not_before:
                firsts.setdefault(task.member, task)
                if stage is Stage.VERDICT and task.is_upload:
                    firsts[task.member] = task  # A member waits for the verdict on their newest.
        in_turn = sorted(
            firsts.values(),
            key=lambda task: (not task.is_upload, self._last_turn.get((stage, task.member), 0.0)),
        )
        for task in in_turn[:free]:
            worker = self._worker_for(stage)
            worker.give(task)
            self._busy[task] = _Busy(worker, monotonic())

    def _worker_for(self, stage: Stage) -> Worker:
        for worker in reversed(self._idle):
            if worker.niceness == _NICENESS[stage] and worker.status is None:
                del self._idle[worker]
                return worker
        return Worker(_take_stages, self._league, self._sandbox, niceness=_NICENESS[stage])


def _take_stages(tasks: Iterator[Task], league: League, sandbox: str) -> None:
    with one_launcher():
        for first in tasks:
            with one_parser():
                for task in chain([first], islice(tasks, _TASKS_FOR_A_PARSER)):
                    take_stage(league, task, sandbox=sandbox)
                    _log_result(league, task)


def _log_result(league: League, task: Task) -> None:
    if (
        task.is_upload
        and task.stage < Stage.VERDICT
        and (member := league.member_by_number(task.member))
    ):
        status = league.versions(member)[task.version - 1].status
        if status != "waiting":
            log.info("Version %d of %s is %s.", task.version, member.name, status)
