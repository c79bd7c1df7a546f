"""Notices a user's own `engine` or `bots`, which a script beside it would import for ours."""

import sys
from importlib.util import find_spec
from pathlib import Path


def check_package_names() -> None:
    """Exit with one sentence if one of our packages is hidden. An error would add a traceback."""
    ours = Path(__file__).resolve().parents[1]
    for name in ("engine", "bots"):
        spec = find_spec(name)
        found = Path(spec.origin).resolve() if spec and spec.origin else None
        if found and found != ours / name / "__init__.py":
            clash = found.parent if found.name == "__init__.py" else found
            sys.exit(f"Rename {clash}: it hides the arena's own `{name}` package.")
