"""The packages and bots that come with the arena, and where they lie."""

import sys
from functools import cache
from pathlib import Path

OUR_PACKAGES = frozenset({"arena", "bots", "engine"})
OUR_ROOT = Path(__file__).parents[2]
"""The folder that holds our packages."""
BUILT_IN_FOLDER = OUR_ROOT / "bots"

TAKEN_NAMES = sys.stdlib_module_names | OUR_PACKAGES | {"numpy"}
"""Names that mean a library, even if a bot has a file of the same name."""

OWN_BOTS = ("cautious", "expert", "gambler", "gardener", "house", "investor", "planner", "random")
"""The built-in bots that we wrote. Any other was put into the `bots` package by a user."""


def is_our_module(name: str) -> bool:
    """Whether the dotted name is a module or package that comes with the arena."""
    parts = name.split(".")
    path = OUR_ROOT.joinpath(*parts)
    return parts[0] in OUR_PACKAGES and (path.is_dir() or path.with_suffix(".py").is_file())


def is_built_in_bot(name: str) -> bool:
    """Whether the dotted name is a module in the `bots` package."""
    return name.startswith("bots.") and is_our_module(name)


@cache
def own_sources() -> dict[bytes, str]:
    """Return the contents of the Python files of `OWN_BOTS`, each with its path."""
    paths = (path for name in OWN_BOTS for path in own_files(name).values())
    return {path.read_bytes(): str(path) for path in paths if path.suffix == ".py"}


def own_files(name: str) -> dict[str, Path]:
    """Return the files of one of `OWN_BOTS`, by their paths within the bot."""
    folder = BUILT_IN_FOLDER / name
    if not folder.is_dir():
        return {path.name: path for path in BUILT_IN_FOLDER.glob(f"{name}.py")}
    paths = (path for path in folder.rglob("[!.]*") if path.is_file() and path.suffix != ".pyc")
    return dict(sorted((path.relative_to(folder).as_posix(), path) for path in paths))
