"""What runs on a Dask worker. Its arguments are plain, so that another version can refuse them."""

import pickle
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from hashlib import sha256
from os import getpid
from pathlib import Path
from threading import Timer

from arena.entries.entry import Entry
from arena.errors import ArenaError
from arena.seats.launch import PACKAGES
from arena.seats.loaded_bots import lacks_a_library, load_each
from arena.seats.probe import find_protection
from arena.system.cores import pinned_to_a_core
from arena.system.files import long_path
from arena.system.scratch import scratch_folder
from arena.tournament.batch import BatchPlayer, Plan
from arena.version import VERSION

_IDLE_SECONDS = 120
"""A run's bots are closed after this long with no batch: its main process may have been killed."""

# Dask may call from many threads. Bots' processes end with the thread that started them, and
# trusted bots share this process's globals, so one lasting thread does all the work.
_PINNING = ExitStack()  # Never closed, so the thread keeps its core.
_THREAD = ThreadPoolExecutor(1, initializer=lambda: _PINNING.enter_context(pinned_to_a_core()))


@cache
def stamp() -> str:
    """Our version, with a digest of the source, since two installs from git can share a number."""
    digest = sha256()
    for package in PACKAGES:
        for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
            if package.name != "bots" or name == "house.py":  # Others may have been dropped in.
                digest.update((package / name).read_bytes().replace(b"\r\n", b"\n"))
    python = f"{sys.version_info.major}.{sys.version_info.minor}"  # It can change a bot's sums.
    return f"{VERSION} ({digest.hexdigest()[:8]}) on Python {python}"


def require_same(version: str, guards: tuple[bool, ...], *_: object) -> None:
    """Refuse a sender of another version, whatever else it sends, or that wants guards we lack."""
    host = socket.gethostname()
    if version != stamp():
        raise ArenaError(f"{host} has quacks-arena {stamp()}, not {version}. Install the same.")
    if any(wanted and not find_protection().guards[index] for index, wanted in enumerate(guards)):
        raise ArenaError(f"{host} lacks the sandbox. Take it out, or pass --sandbox off.")


def pack(plan: Plan) -> bytes:
    """Pickle the plan with its bots' files, since the workers share no disk with us."""

    def files(folder: Path) -> dict[str, bytes]:
        paths = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    entries = [
        Entry("", source.main, files(long_path(Path(source.folder))) if source.main else {})
        for source in plan.sources
    ]
    return pickle.dumps((plan, entries))


class _LoadedRun:
    """One run's bots on this worker."""

    def __init__(self, packed_plan: bytes) -> None:
        plan, entries = pickle.loads(packed_plan)
        plan = plan._replace(settings=replace(plan.settings))  # Forgets the sender's guards.
        with ExitStack() as cleanup:
            home = cleanup.enter_context(scratch_folder())
            sources = []
            for number, (source, entry) in enumerate(zip(plan.sources, entries, strict=True)):
                entry.write_to(home / str(number))
                sources.append(source._replace(folder=str(home / str(number))))
            for loading in filter(lacks_a_library, load_each(sources, plan.settings.limits, 1)):
                raise ArenaError(f"{socket.gethostname()} cannot load a bot. {loading}")
            player = BatchPlayer(plan._replace(sources=tuple(sources)))
            self.player = cleanup.enter_context(closing(player))
            self.close = cleanup.pop_all().close
        self.timer: Timer | None = None


_runs: dict[str, _LoadedRun] = {}


def play(
    requirements: tuple[str, tuple[bool, ...]], run_id: str, packed_plan: bytes, batch: bytes
) -> tuple[str, bytes]:
    """Play a batch. Returns this worker's name, and the games."""
    require_same(*requirements)
    games = _THREAD.submit(_play, run_id, packed_plan, batch).result()
    return f"{socket.gethostname()}:{getpid()}", games


def _play(run_id: str, packed_plan: bytes, batch: bytes) -> bytes:
    run = _runs.get(run_id) or _runs.setdefault(run_id, _LoadedRun(packed_plan))
    if run.timer:
        run.timer.cancel()
    try:
        return pickle.dumps(list(run.player.play(pickle.loads(batch))))
    finally:
        run.timer = Timer(_IDLE_SECONDS, close_run, [run_id])
        run.timer.daemon = True
        run.timer.start()


def close_run(run_id: str) -> None:
    def close() -> None:
        if run := _runs.pop(run_id, None):
            run.close()

    _THREAD.submit(close)
