"""Keeps files from a machine's other users. On Windows, their folder's access list decides."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def make_private(path: Path | int) -> None:
    """Take a file's or a folder's rights from all but its owner. `path` may be a descriptor."""
    if sys.platform == "win32":
        return
    with suppress(OSError):  # A memory stick has no modes, and only an owner may change them.
        mode = stat.S_IMODE(os.stat(path).st_mode)  # noqa: PTH116  (Path takes no descriptor)
        if mode & 0o077:
            os.chmod(path, mode & ~0o077)  # noqa: PTH101


def make_all_private(folder: Path) -> None:
    """Make a folder that we have just written private, with all that is in it."""
    for path in (folder, *folder.rglob("*")):
        make_private(path)
