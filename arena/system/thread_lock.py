"""A lock among the threads of one process."""

import os
from _thread import RLock  # A bot's process need not import `threading`.


class ThreadLock:
    """A lock that is new in each process, so that a fork never waits for its parent's thread."""

    def __init__(self) -> None:
        self._by_process: dict[int, RLock] = {}

    def held(self) -> RLock:
        """Use this in a `with`. A thread that holds the lock may take it again."""
        return self._by_process.setdefault(os.getpid(), RLock())
