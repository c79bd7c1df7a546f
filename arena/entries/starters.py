"""The code that a class was given to start from."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from arena.entries.entry import Entry
from arena.source.cell_lines import MARKER_START
from arena.source.imports import Files, with_imports

UNTOUCHED = "is the untouched starter"
"""The note on a bot whose code is all the starter's. Runs store it, so it must not be reworded."""

_given: ContextVar[tuple[tuple[str, bytes], ...]] = ContextVar("starters", default=())
"""The name and the normalized content of each file that the class was given."""

STARTER_FILE = Path(__file__).with_name("starter.py.txt")
"""What `arena new` writes."""


def normalized(source: bytes) -> bytes:
    """Remove the byte-order mark, the style of line ends, trailing spaces and cell markers."""
    source = source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    # Line by line, because joining a list takes some 90 bytes for each line, even an empty one.
    result = io.BytesIO()
    result.writelines(
        line.rstrip() + b"\n" for line in io.BytesIO(source) if not line.startswith(MARKER_START)
    )
    return result.getvalue().strip()


def editable(source: bytes) -> str:
    """Source as the workshop's editor holds it: its lines count from its own top, not by cell."""
    return decode_source(normalized(source) + b"\n")


@cache
def starter() -> bytes:
    """Return the normalized source that `arena new` writes."""
    return normalized(STARTER_FILE.read_bytes())


def python_sources(entries: Iterable[Entry]) -> list[bytes]:
    return [code for entry in entries for path, code in entry.files.items() if path.endswith(".py")]


@contextmanager
def starting_from(starters: Iterable[Entry]) -> Iterator[None]:
    """Count these bots as starters too, inside the block."""
    files = (file for entry in starters for file in entry.files.items())
    token = _given.set(tuple((PurePosixPath(path).name, normalized(data)) for path, data in files))
    try:
        yield
    finally:
        _given.reset(token)


def is_starter(source: bytes) -> bool:
    code = normalized(source)
    return code == starter() or any(code == given for _, given in _given.get())


def is_untouched(main: str, files: Files) -> bool:
    """Whether a file is a starter's, and so are all that it imports and the data that they name."""
    if not is_starter(files[main]):
        return False
    sources = [files[path] for path in with_imports(main, files)]
    code = b"".join(sources)
    named = {name for name, _ in _given.get() if name.encode() in code and not name.endswith(".py")}
    data = [content for path, content in files.items() if PurePosixPath(path).name in named]
    return all(map(is_starter, [*sources, *data]))
