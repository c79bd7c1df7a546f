"""Traces a line of code that was taken from a notebook back to its cell."""

import re
from collections.abc import Callable
from pathlib import Path

from arena.records.faults import Fault

MARKER_START = b"# %% from "
_MARKER = re.compile(MARKER_START + rb"(.+), line (\d{1,9})")
_FRAME = re.compile(r'File "([^"\n]+)", line (\d{1,9})')


def marker(place: str, line: int) -> str:
    """Return a comment that says where the lines after it were written."""
    return f"{MARKER_START.decode()}{' '.join(place.split())}, line {line}\n"


def in_cells(fault: Fault, source_of: Callable[[str], bytes | None]) -> Fault:
    """Rewrite a fault's place and traceback to name the notebook's cells and their lines."""

    def located(file: str, line: int) -> tuple[str, int]:
        source = source_of(file) or b""
        earlier = source.splitlines()[: max(0, line - 1)] if MARKER_START in source else []
        for distance, text in enumerate(reversed(earlier)):
            if match := _MARKER.fullmatch(text):
                return match[1].decode(errors="replace"), int(match[2]) + distance
        return file, line

    def frame(match: re.Match[str]) -> str:
        return 'File "{}", line {}'.format(*located(match[1], int(match[2])))

    file, line = located(fault.file, fault.line)
    return fault._replace(file=file, line=line, traceback=_FRAME.sub(frame, fault.traceback))


def sources_from_cells(folder: str) -> dict[str, bytes]:
    """Read those of a bot's files that were taken from a notebook, by path."""
    paths = Path(folder).rglob("*.py") if folder else ()
    sources = ((path, path.read_bytes()) for path in paths if path.is_file())
    return {
        path.relative_to(folder).as_posix(): source
        for path, source in sources
        if MARKER_START in source
    }
