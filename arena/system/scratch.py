"""Temporary folders that do not outlast us: what a killed arena leaves, the next one removes."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.system.locks import has_locks, locked

_PREFIX = "arena-"
_LOCK = ".lock"
_IN_USE = ".in-use"
"""This file is made once the lock is held. A folder that has it and a free lock is abandoned."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    if has_locks():
        _remove_abandoned()
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
    try:
        with locked(folder / _LOCK):
            if has_locks():
                (folder / _IN_USE).touch()
            yield folder
    finally:
        remove_tree(folder)


def _remove_abandoned() -> None:
    user = os.getuid() if hasattr(os, "getuid") else 0
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # That includes the lock's TimeoutError.
            if folder.lstat().st_uid == user and (folder / _IN_USE).exists():
                with locked(folder / _LOCK, timeout=0):
                    pass
                remove_tree(folder)


def remove_tree(folder: str | Path) -> None:
    """Remove as much of a folder as can be, even if a bot made parts of it unreadable."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
        if os.path.islink(folder):  # noqa: PTH114  (it never raises)
            return
        for parent, folders, files in os.walk(folder):
            for path in (Path(parent, name) for name in folders + files):
                with suppress(OSError):
                    if not path.is_symlink():
                        path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)
