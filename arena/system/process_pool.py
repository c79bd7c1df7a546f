"""Calls a function in worker processes, for work that runs no bot."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from arena.errors import ArenaError
from arena.system.confinement import die_with_parent
from arena.system.interrupts import ctrl_c_postponed, ignore_ctrl_c

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


@contextmanager
def in_workers(
    function: Callable[[_Task], _Result], tasks: Sequence[_Task], jobs: int
) -> Iterator[Iterator[_Result]]:
    """Start on the tasks, and give their results in order.

    Enter it with no store open: SQLite's connections do not survive a fork.
    """
    workers = ProcessPoolExecutor(max(1, min(jobs, len(tasks))), initializer=_prepare_worker)
    try:
        with ctrl_c_postponed():
            results = workers.map(function, tasks)
        yield results
    except BrokenProcessPool:
        raise ArenaError(
            "A worker died, so the work is not complete. Try again, perhaps with fewer --jobs."
        ) from None
    finally:
        workers.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    ignore_ctrl_c()
    die_with_parent()
