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
def own_sources() -> frozenset[bytes]:
    """Return the contents of the Python files of `OWN_BOTS`."""
    patterns = (pattern for name in OWN_BOTS for pattern in (f"{name}.py", f"{name}/**/*.py"))
    return frozenset(
        path.read_bytes() for pattern in patterns for path in BUILT_IN_FOLDER.glob(pattern)
    )
