"""Notices a user's own `engine` or `bots`, which a script beside it would import instead."""

import sys
from importlib.util import find_spec
from pathlib import Path


def check_package_names() -> None:
    """Exit with one sentence if one of our packages is hidden. An error would add a traceback."""
    our_folder = Path(__file__).resolve().parents[1]
    for name in ("engine", "bots"):
        spec = find_spec(name)
        origin = Path(spec.origin).resolve() if spec and spec.origin else None
        if origin and origin != our_folder / name / "__init__.py":
            clash = origin.parent if origin.name == "__init__.py" else origin
            sys.exit(f"Rename {clash}: it hides the arena's own `{name}` package.")
