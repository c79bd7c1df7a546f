"""The bots that we wrote, as opposed to files that someone put into the `bots` package."""

from functools import cache
from pathlib import Path

import bots

OWN_BOTS = ("cautious", "expert", "gambler", "gardener", "house", "investor", "planner", "random")


@cache
def own_sources() -> frozenset[bytes]:
    """Return the contents of their Python files."""
    folder = Path(bots.__file__).parent
    paths: list[Path] = []
    for name in OWN_BOTS:
        paths += (
            (folder / name).rglob("*.py") if (folder / name).is_dir() else folder.glob(f"{name}.py")
        )
    return frozenset(path.read_bytes() for path in paths)
