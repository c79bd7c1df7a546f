"""Locks on files, which keep two of our processes apart. A killed process loses its locks."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from arena.system import IN_A_BROWSER
from arena.system.modes import PRIVATE_FILE


def has_locks() -> bool:
    """Whether files can be locked. With no operating system, there is no process to keep out."""
    return sys.platform == "win32" or (not IN_A_BROWSER and find_spec("fcntl") is not None)


@contextmanager
def locked(path: Path, timeout: float = -1) -> Iterator[None]:
    """Hold the lock at `path`. After `timeout` seconds of waiting, raise TimeoutError."""
    if not has_locks():
        yield
        return
    from filelock import FileLock  # It is slow to import, and warns where there are no locks.

    with FileLock(path, timeout, PRIVATE_FILE, thread_local=False):
        yield
