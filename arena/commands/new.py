"""`arena new`: writes a first bot."""

from importlib.resources import files
from pathlib import Path

from arena.errors import ArenaError


def new(name: str) -> Path:
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    try:
        with path.open("xb") as file:
            file.write((files("arena.entries") / "starter.py.txt").read_bytes())
    except FileExistsError:
        raise ArenaError(f"{path} exists already, and is left alone. Pick another name.") from None
    return path
