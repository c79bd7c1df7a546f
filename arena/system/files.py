"""File operations whose ordinary forms can fail: on a `~`, a long path or a brief lock."""

import ntpath
import os
import sys
import time
from pathlib import Path

_LOCK_WAITS = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 1.85) if sys.platform == "win32" else ()
"""The seconds to wait between tries: five in all."""


def expand_home(place: str | os.PathLike[str]) -> Path:
    """Expand a leading `~` or `~user`. Unlike `Path.expanduser`, this accepts a `~draft.py`."""
    return Path(os.path.expanduser(place))  # noqa: PTH111


def rename(old: Path, new: Path) -> None:
    """Rename a file or folder, waiting while a virus scanner or an indexer holds it open."""
    for seconds in _LOCK_WAITS:
        try:
            old.replace(new)
            return
        except PermissionError:
            time.sleep(seconds)
    old.replace(new)


def long_path(path: Path) -> Path:
    """The same path, in a form that may grow past 260 characters. Never show it to a bot."""
    return Path(_extended(ntpath.abspath(path))) if sys.platform == "win32" else path


def _extended(absolute: str) -> str:
    r"""Add the prefix that lifts Windows' limit.

    >>> print(_extended(r"C:\runs"), _extended(r"\\school\home"), _extended(r"\\?\C:\runs"))
    \\?\C:\runs \\?\UNC\school\home \\?\C:\runs
    """
    if absolute.startswith("\\\\?\\"):
        return absolute
    return "\\\\?\\" + (f"UNC{absolute[1:]}" if absolute.startswith("\\\\") else absolute)
