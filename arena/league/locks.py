"""Keeps two commands from doing the same long job on one league."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from arena.system.locks import locked
from arena.tournament.listener import Listener

_HOLDERS = {
    "add": "another `add`",
    "run": "another `run`",
    "lineup": "a `merge`, or the loading of a run's bots,",
}


@contextmanager
def one_at_a_time(folder: Path, job: str, listener: Listener) -> Iterator[None]:
    """Wait for our turn at a job."""
    path = folder / f".{job}.lock"
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path, timeout=1))
        except TimeoutError:
            listener.waiting(f"Waiting for {_HOLDERS[job]} in {folder} to end.")
            stack.enter_context(locked(path))
        yield


@contextmanager
def between_jobs(folder: Path, listener: Listener) -> Iterator[None]:
    """Wait until no download is being added and no run is being played, and keep it so."""
    with one_at_a_time(folder, "add", listener), one_at_a_time(folder, "run", listener):
        yield
