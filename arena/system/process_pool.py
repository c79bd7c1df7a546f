"""How worker processes start, and a pool of them for work that runs no bot."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

from arena.errors import ArenaError
from arena.system import LINUX
from arena.system.confinement import die_with_parent
from arena.system.interrupts import ctrl_c_postponed, ignore_ctrl_c

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_stop: Any = None
"""In a worker, a pipe that has a message once no more results are wanted."""


def start_method() -> str:
    """How workers start. On Linux they are forked, unless the program chose another way.

    Python's own default there is a fork server from 3.14 on, which would run the user's script
    again, and could not be sent a lambda or a notebook's bots.
    """
    method, default = multiprocessing.get_start_method(), multiprocessing.get_all_start_methods()[0]
    return "fork" if LINUX and method == default else method


@contextmanager
def in_workers(
    function: Callable[[_Task], _Result], tasks: Sequence[_Task], jobs: int
) -> Iterator[Iterator[_Result]]:
    """Start on the tasks, and give their results in order.

    Enter it with no store open: SQLite's connections do not survive a fork. Leaving it waits for
    the tasks that have begun, so a long one should call `stop_if_unwanted` as it goes.
    """
    stop, say_stop = multiprocessing.Pipe(duplex=False)
    count = max(1, min(jobs, len(tasks)))
    context = multiprocessing.get_context(start_method())
    workers = ProcessPoolExecutor(count, context, initializer=_prepare_worker, initargs=(stop,))
    with stop, say_stop:
        try:
            with ctrl_c_postponed():
                results = workers.map(function, tasks)
            yield results
        except BrokenProcessPool:
            raise ArenaError(
                "A worker died, so the work is not complete. Try again, perhaps with fewer --jobs."
            ) from None
        finally:
            # The pool would hang if this were cut short, or a worker were killed while it sends.
            with ctrl_c_postponed():
                say_stop.send(None)
                workers.shutdown(cancel_futures=True)


def stop_if_unwanted() -> None:
    """End a worker's task if nobody waits for its result. Elsewhere, this does nothing."""
    if _stop is not None and _stop.poll():
        raise CancelledError


def _prepare_worker(stop: Any) -> None:
    global _stop
    _stop = stop
    ignore_ctrl_c()
    end_with_parent()


def end_with_parent() -> None:
    """Make this worker end when the process that asked for it does, on any system."""
    die_with_parent()
    Thread(target=_exit_after_parent, daemon=True).start()  # For a worker that was not forked.


def _exit_after_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
