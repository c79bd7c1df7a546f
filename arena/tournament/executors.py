"""Chooses where a job's games are played."""

import logging
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from arena.options import require_number
from arena.system.cores import MOST_WORKERS, usable_cores
from arena.tournament.batch import Plan
from arena.tournament.cluster import Cluster, require_address
from arena.tournament.executor import Executor, InlineExecutor
from arena.tournament.listener import Listener


def jobs_or_default(jobs: int | None) -> int:
    if jobs is None:
        return min(usable_cores(), MOST_WORKERS)
    require_number("jobs", jobs, int, 1, MOST_WORKERS)
    return jobs


@dataclass(frozen=True)
class Workers:
    jobs: int
    scheduler: str | None = None
    """The address of a Dask scheduler. With one, `jobs` only load the bots before the run."""

    def __post_init__(self) -> None:
        if self.scheduler is not None:
            require_address(self.scheduler)

    def open(self, plan: Plan, log: logging.Logger, listener: Listener) -> Executor:
        if self.scheduler is not None:
            cluster = Cluster(plan, self.scheduler, log)
            if not cluster.connected_workers:
                listener.waiting("The cluster has no worker yet. The games begin when one joins.")
            return cluster
        jobs = self.jobs
        if plan.settings.trusted and jobs > 1 and not _can_reach_workers(plan):
            listener.note("A bot cannot be pickled for the workers, so this process plays alone.")
            jobs = 1
        if plan.settings.trusted and jobs == 1:
            return InlineExecutor(plan)
        from arena.tournament.pool import Pool  # Not every Python has the pipes that it imports.

        return Pool(plan, jobs, log)


def _can_reach_workers(plan: Plan) -> bool:
    from arena.system.process_pool import start_method

    if start_method() == "fork":
        return True
    try:
        # What a notebook defines pickles by name, but no worker could import it.
        return b"__main__" not in pickle.dumps(plan) or _main_is_a_file()
    except (pickle.PicklingError, AttributeError, TypeError):
        return False


def _main_is_a_file() -> bool:
    import __main__

    return hasattr(__main__, "__file__")


@contextmanager
def preserve_random_state() -> Iterator[None]:
    """Restore the global generators: trusted bots reseed them, and a script may use them too."""
    numpy = sys.modules.get("numpy")
    state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(state)
        if numpy:
            numpy.random.set_state(numpy_state)
