"""Finds a program that the user has installed."""

import os
from pathlib import Path


def find_program(name: str, windows_ending: str = ".exe") -> Path | None:
    """Search only PATH. Windows would try the current folder first, which may be a stranger's."""
    file = name + windows_ending if os.name == "nt" else name
    paths = (Path(folder, file) for folder in os.get_exec_path())
    return next((path for path in paths if path.is_absolute() and os.access(path, os.X_OK)), None)
