"""How much a sandboxed bot may write, and the ways to measure it that depend on the system."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from arena.system import LINUX

FILE_LIMIT = 100 << 20
TOTAL_LIMIT = 300 << 20
MOST_FILES = 10_000


def limit_file_size() -> None:
    """From now on, a write that takes a file past the limit fails in this process."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_LIMIT, FILE_LIMIT))


def space_taken(status: os.stat_result) -> int:
    return status.st_blocks * 512 if hasattr(status, "st_blocks") else status.st_size


def deleted_but_held(pid: int, folder: str) -> int:
    """The bytes in files that a process has deleted, but still has open or mapped."""
    if not LINUX:
        return 0
    sizes: dict[int, int] = {}
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/maps").read_bytes().splitlines():
            if line.endswith(b" (deleted)") and os.fsencode(folder) in line:
                sizes[int(line.split()[4])] = FILE_LIMIT  # Unless it is open, no size can be read.
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                if not (status := descriptor.stat()).st_nlink:
                    sizes[status.st_ino] = space_taken(status)
    return sum(sizes.values())
