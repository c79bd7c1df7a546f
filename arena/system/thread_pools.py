"""Lets `multiprocessing`'s pool of threads work in a sandbox.

The pool makes one queue with locks that processes could share, which a sandbox denies. Only that
queue is changed: joblib and others try such a lock to learn whether they can start processes.
"""

from _thread import allocate_lock
from typing import Any

from arena.system.after_import import after_import


def allow_thread_pools() -> None:
    after_import("multiprocessing.pool", _use_thread_locks)


def _use_thread_locks(pools: Any) -> None:
    set_up_queues = pools.ThreadPool._setup_queues

    def set_up_for_threads(pool: Any) -> None:
        pool._ctx = _ThreadContext()
        set_up_queues(pool)

    pools.ThreadPool._setup_queues = set_up_for_threads


class _ThreadContext:
    """As much of a `multiprocessing` context as a pool of threads uses."""

    Lock = staticmethod(allocate_lock)

    def SimpleQueue(self) -> object:
        from multiprocessing.queues import SimpleQueue

        return SimpleQueue(ctx=self)
