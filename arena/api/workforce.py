"""Chooses where a job's games are played."""

import logging
import multiprocessing
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from arena.api.listener import Listener
from arena.system.cores import usable_cores
from arena.tournament.batch import Plan
from arena.tournament.executor import Executor, InlineExecutor
from arena.tournament.pool import Pool
from arena.tournament.settings import require_number

MOST_JOBS = 256


def jobs_or_default(jobs: int | None) -> int:
    if jobs is None:
        return min(usable_cores(), MOST_JOBS)
    require_number("jobs", jobs, int, 1, MOST_JOBS)
    return jobs


def open_executor(plan: Plan, jobs: int, log: logging.Logger, listener: Listener) -> Executor:
    if plan.settings.trusted and jobs > 1 and not _can_travel(plan):
        listener.note("A bot cannot be pickled for the workers, so this process plays every game.")
        jobs = 1
    return InlineExecutor(plan) if plan.settings.trusted and jobs == 1 else Pool(plan, jobs, log)


def _can_travel(plan: Plan) -> bool:
    if multiprocessing.get_start_method() == "fork":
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
def callers_luck_kept() -> Iterator[None]:
    """Trusted bots reseed the global generators, which a tuning script draws from too."""
    numpy = sys.modules.get("numpy")
    state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(state)
        if numpy:
            numpy.random.set_state(numpy_state)
