"""Released versions, taken from git into build/releases. They run in this environment."""

import compileall
import io
import subprocess
import tarfile
from functools import cache
from pathlib import Path

FIRST, SECOND = "9efadb0", "e3d58f2"

_ROOT = Path(__file__).parents[1]
_PACKAGES = ("arena", "bots", "engine")


@cache
def checkout_of(commit: str | None) -> Path:
    """The folder of a release, or for None, of today's code."""
    folder = _ROOT / "build" / "releases" / commit if commit else _ROOT
    if commit and not folder.exists():
        archive = subprocess.check_output(["git", "archive", commit, *_PACKAGES], cwd=_ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
    for package in _PACKAGES:  # As an installer does: a bot's process cannot.
        compileall.compile_dir(folder / package, quiet=1)
    return folder
