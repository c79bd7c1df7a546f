"""Keeps two commands from doing the same long job on one league."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from arena.system.modes import PRIVATE_FILE
from arena.tournament.listener import Listener


@contextmanager
def one_at_a_time(folder: Path, job: str, listener: Listener) -> Iterator[None]:
    """Wait for our turn at a job. The system frees the lock of a command that is killed."""
    lock = FileLock(folder / f".{job}.lock", mode=PRIVATE_FILE)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        listener.note(f"Waiting for another `{job}` in {folder} to end.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
