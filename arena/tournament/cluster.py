"""Plays batches on a Dask cluster. Its workers need this package, but none of the run's files."""

import logging
import pickle
from concurrent.futures import CancelledError
from contextlib import suppress
from math import inf
from time import monotonic, sleep
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from arena.errors import ArenaError, UsageError
from arena.records.games import PlayedGame
from arena.text.printable import one_line
from arena.tournament import cluster_worker
from arena.tournament.batch import Batch, Plan

_CONNECT_SECONDS = 10
_POLL_EVERY = 0.02
_RECOUNT_EVERY = 1.0
_LOSSES_IN_A_ROW = 5


class Unreachable(ArenaError):
    """The scheduler does not answer, and may come back."""


def require_address(address: str) -> None:
    """Refuse a scheduler's address that lacks a host or a port."""
    with suppress(ValueError):
        parts = urlsplit(address if "://" in str(address) else f"tcp://{address}")
        if parts.scheme == "inproc" or (parts.hostname and parts.port):
            return
    raise UsageError(
        f"--scheduler takes a host and a port, such as tcp://HOST:8786, not {address!r}. "
        "`dask scheduler` prints its address when it starts."
    )


def import_dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise ArenaError(
            "--scheduler needs Dask. Install the arena again with its extra: "
            'pip install ".[cluster]" in its clone.'
        ) from None
    return distributed


class Cluster:
    def __init__(self, plan: Plan, address: str, log: logging.Logger) -> None:
        self._dask = import_dask()
        try:
            packed_plan = cluster_worker.pack(plan)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise UsageError("A bot cannot be sent to the cluster. Put it in a file.") from None
        self._address, self._log = address, log
        self._requirements = (cluster_worker.stamp(), tuple(plan.settings.protection.guards))
        self._run_id = uuid4().hex
        self._running: dict[Any, Batch] = {}
        self._losses = 0
        self._counted_at, self._count = -_RECOUNT_EVERY, 0
        for handler in logging.getLogger("distributed").handlers:
            handler.setLevel(logging.CRITICAL)  # We say what went wrong, without its tracebacks.
        try:
            self._client = self._dask.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except Exception as error:  # What answers there may be no scheduler at all.
            raise self._unreachable(error) from None
        try:
            self._refuse_other_versions()
            # A task's result, unlike scattered data, comes back when its worker is lost.
            self._packed_plan = self._client.submit(bytes, packed_plan, key=f"arena-{self._run_id}")
        except BaseException:
            self._client.close()
            raise

    def _unreachable(self, cause: object) -> Unreachable:
        return Unreachable(
            f"The Dask scheduler at {self._address} cannot be reached ({one_line(str(cause))}). "
            "Check the address, or go on without --scheduler."
        )

    def _refuse_other_versions(self) -> None:
        try:
            answers = self._client.run(
                cluster_worker.require_same, *self._requirements, on_error="return"
            )
        except OSError as error:
            raise self._unreachable(error) from None
        for worker, answer in answers.items():
            if isinstance(answer, ImportError | AttributeError | TypeError):
                answer = "it lacks this version of quacks-arena. Install that there."
            elif not isinstance(answer, ArenaError):
                continue  # If it is merely gone, it will take no work.
            raise ArenaError(f"The worker {worker} is refused: {answer}")

    @property
    def connected_workers(self) -> int:
        if monotonic() - self._counted_at > _RECOUNT_EVERY:
            try:
                self._counted_at, self._count = monotonic(), len(self._client.nthreads())
            except Exception as error:  # A closed client raises all sorts.
                raise self._unreachable(error) from None
        return self._count

    @property
    def workers(self) -> int:
        return max(1, self.connected_workers)

    parallelism = workers

    @property
    def busy(self) -> int:
        return len(self._running)

    def submit(self, batch: Batch) -> None:
        arguments = (self._requirements, self._run_id, self._packed_plan, pickle.dumps(batch))
        first = batch.fixtures[0].number
        try:
            future = self._client.submit(
                cluster_worker.play, *arguments, pure=False, priority=-first
            )
        except Exception as error:
            raise self._unreachable(error) from None
        self._running[future] = batch

    def collect(self) -> list[PlayedGame]:
        games: list[PlayedGame] = []
        finished = [future for future in self._running if future.done()]
        if not finished:
            sleep(_POLL_EVERY)
        for future in finished:
            batch = self._running.pop(future)
            try:
                worker, played = future.result()
            except self._dask.KilledWorker:
                self._play_again(batch)
            except (CancelledError, OSError) as error:
                raise self._unreachable(error) from None
            except Exception as error:
                raise ArenaError(
                    f"A worker of the cluster is refused, or failed: {error}"
                ) from None
            else:
                self._losses = 0
                numbers = batch.fixtures[0].number, batch.fixtures[-1].number
                self._log.info("%s played games %d to %d", worker, *numbers)
                games += pickle.loads(played)
        return games

    def _play_again(self, batch: Batch) -> None:
        """Submit a batch again that Dask gave up on, after it lost a few workers."""
        self._losses += 1
        if self._losses >= _LOSSES_IN_A_ROW:
            raise ArenaError("The cluster's workers keep dying. Their logs may say why.")
        self.submit(batch)

    def close(self) -> None:
        self._counted_at = inf  # A closed client cannot count workers, so keep the last count.
        with suppress(Exception):
            self._client.cancel(list(self._running))
            self._client.run(cluster_worker.close_run, self._run_id, on_error="ignore")
        self._client.close()
