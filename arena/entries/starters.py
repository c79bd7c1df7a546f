"""The code that a class was given to start from."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from arena.entries.entry import Entry
from arena.source.cell_lines import MARKER_START

UNTOUCHED = "is the untouched starter"
"""The note on a bot whose code is all the starter's. Runs store it, so it must not be reworded."""

_given: ContextVar[frozenset[bytes]] = ContextVar("starters", default=frozenset())


def normalized(source: bytes) -> bytes:
    """Remove the byte-order mark, the style of line ends, trailing spaces and cell markers."""
    source = source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Line by line, because joining a list takes some 90 bytes for each line, even an empty one.
    result = io.BytesIO()
    result.writelines(
        line.rstrip() + b"\n" for line in io.BytesIO(source) if not line.startswith(MARKER_START)
    )
    return result.getvalue().strip()


@cache
def starter() -> bytes:
    """Return the normalized source that `arena new` writes."""
    return normalized(Path(__file__).with_name("starter.py.txt").read_bytes())


def python_sources(entries: Iterable[Entry]) -> list[bytes]:
    return [code for entry in entries for path, code in entry.files.items() if path.endswith(".py")]


@contextmanager
def starting_from(sources: Iterable[bytes]) -> Iterator[None]:
    """Count these sources as starters too, inside the block."""
    token = _given.set(frozenset(map(normalized, sources)))
    try:
        yield
    finally:
        _given.reset(token)


def is_starter(source: bytes) -> bool:
    code = normalized(source)
    return code == starter() or code in _given.get()
