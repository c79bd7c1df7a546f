"""Verifies a stored run, on several cores."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from arena.analysis.replaying import require_todays_rules
from arena.analysis.verification import check_entries, check_games, check_schedule_and_totals
from arena.api.listener import Listener
from arena.api.workforce import jobs_or_default
from arena.errors import ArenaError
from arena.store.reader import StoredRun
from arena.system.confinement import die_with_parent

_SLICE = 200


def problems_in(folder: Path, jobs: int | None, listener: Listener) -> Iterator[str]:
    with StoredRun(folder) as run:
        yield from check_entries(run)
        require_todays_rules(run, "verified")
        total = run.total_games
    slices = [(first, min(first + _SLICE - 1, total)) for first in range(1, total + 1, _SLICE)]
    # The store is closed meanwhile: SQLite's connections do not survive a fork.
    workers = ProcessPoolExecutor(jobs_or_default(jobs), initializer=_follow_the_parent)
    listener.started(0, total)
    try:
        checks = [workers.submit(check_games, folder, *bounds) for bounds in slices]
        with StoredRun(folder) as run:
            yield from check_schedule_and_totals(run)
        for (first, last), check in zip(slices, checks, strict=True):
            yield from check.result()
            listener.advanced(last - first + 1)
    except BrokenProcessPool:
        raise ArenaError("A worker died, so the check is not complete. Try it again.") from None
    finally:
        listener.ended()
        workers.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    die_with_parent()
