"""Worker processes on this machine. One that dies is replaced, and its games are played again.

The standard pools will not do: a death breaks or hangs them, and they return nothing of a batch
until all of it is played.
"""

import logging
import multiprocessing
from collections import deque
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from time import monotonic
from typing import Any

from arena.errors import ArenaError
from arena.records.games import PlayedGame
from arena.system.cores import usable_cores
from arena.system.interrupts import ctrl_c_postponed
from arena.system.process_pool import start_method
from arena.tournament.batch import Batch, Plan
from arena.tournament.executor import REPORT_EVERY
from arena.tournament.worker import work
from arena.tournament.worker_log import handler_for_forked_workers

_DEATHS_IN_A_ROW = 5
_NEEDS_MAIN_GUARD = (
    "Workers import the script that started them, so it must be a file, and call the arena only "
    'inside an `if __name__ == "__main__":` block.'
)


class _Worker:
    def __init__(self, plan: Plan, number: int, log: logging.Handler | None) -> None:
        self.number = number
        self.batches: deque[Batch] = deque()  # Each holds the games that have not come back.
        self.deaths = 0
        self.pipe, its_end = multiprocessing.Pipe()
        context: Any = multiprocessing.get_context(start_method())
        self.process = context.Process(
            target=work, args=(plan, its_end, log), name=f"worker-{number}", daemon=True
        )
        self.process.start()
        its_end.close()

    def send(self, batch: Batch | None) -> None:
        if batch:
            self.batches.append(batch)
        with suppress(OSError):  # Its death is noticed when we next read from it.
            self.pipe.send(batch)

    def note_returned(self, games: int) -> None:
        self.deaths = 0
        batch = self.batches.popleft()
        if games < len(batch.fixtures):
            self.batches.appendleft(batch._replace(fixtures=batch.fixtures[games:]))

    def end(self, grace: float = 0) -> None:
        self.process.join(grace)
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    def __init__(self, plan: Plan, jobs: int, log: logging.Logger) -> None:
        self.workers = jobs
        self._plan, self._log = plan, log
        self._cleanup = ExitStack()
        self._handler = self._cleanup.enter_context(handler_for_forked_workers(log))
        self._started: list[_Worker] = []

    @property
    def parallelism(self) -> int:
        return min(self.workers, usable_cores())

    @property
    def busy(self) -> int:
        return sum(len(worker.batches) for worker in self._started)

    def submit(self, batch: Batch) -> None:
        if len(self._started) < self.workers and all(worker.batches for worker in self._started):
            with ctrl_c_postponed():
                self._started.append(self._start(len(self._started) + 1))
        min(self._started, key=lambda worker: len(worker.batches)).send(batch)

    def _start(self, number: int) -> _Worker:
        try:
            return _Worker(self._plan, number, self._handler)
        except (ConnectionError, EOFError):  # Python's fork server died as it imported the script.
            raise ArenaError(f"A worker died as it started. {_NEEDS_MAIN_GUARD}") from None
        except OSError as error:
            raise ArenaError(f"A worker cannot start: {error.strerror}. Lower --jobs.") from None

    def collect(self) -> list[PlayedGame]:
        games: list[PlayedGame] = []
        ready = wait([worker.pipe for worker in self._started], 2 * REPORT_EVERY)
        for index, worker in enumerate(self._started):
            if worker.pipe not in ready:
                continue
            try:
                message = worker.pipe.recv()
            except (EOFError, OSError):
                with ctrl_c_postponed():
                    self._started[index] = self._replace(worker)
                continue
            if isinstance(message, logging.LogRecord):
                self._log.handle(message)
            elif isinstance(message, ArenaError):
                raise message
            else:
                worker.note_returned(len(message))
                games += message
        return games

    def _replace(self, dead: _Worker) -> _Worker:
        dead.end(grace=1)
        self._log.warning("worker-%d ended with status %s", dead.number, dead.process.exitcode)
        if dead.deaths + 1 >= _DEATHS_IN_A_ROW:
            raise ArenaError(
                f"A worker died {_DEATHS_IN_A_ROW} times in a row; run.log may say why. A bot can "
                "cause that under --trusted: play without it, and the bot is named. So can a "
                f"script. {_NEEDS_MAIN_GUARD}"
            )
        fresh = self._start(dead.number)
        fresh.deaths = dead.deaths + 1
        for batch in dead.batches:
            fresh.send(batch)
        return fresh

    def close(self) -> None:
        for worker in self._started:
            if worker.batches:
                worker.process.kill()
            else:
                worker.send(None)
        deadline = monotonic() + 2
        while self._started:
            self._started.pop().end(grace=max(0, deadline - monotonic()))
        self._cleanup.close()
