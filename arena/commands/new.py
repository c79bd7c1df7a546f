"""`arena new`: writes a first bot."""

import os
from importlib.resources import files
from pathlib import Path

from arena.errors import ArenaError, UsageError


def new(name: str) -> Path:
    last = os.path.split(name)[1]  # Unlike Path.name, it is empty after a slash.
    if not last.strip() or last.startswith(".") or not name.isprintable():
        raise UsageError(
            f"{name!r} does not end in a name for a bot, which cannot be empty or start with a "
            "dot. Try: arena new my_bot"
        )
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    try:
        with path.open("xb") as file:
            file.write((files("arena.entries") / "starter.py.txt").read_bytes())
    except FileExistsError:
        raise ArenaError(f"{path} exists already, and is left alone. Pick another name.") from None
    except (FileNotFoundError, NotADirectoryError):
        raise ArenaError(f"There is no folder {path.parent}. Make it first.") from None
    return path
