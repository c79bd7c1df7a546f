"""The class's starter, as a run keeps it in `meta`."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Any

from arena.entries.entry import Entry

_LARGEST_DATA_FILE = 2**20
"""A larger data file is not kept, because all of `meta` is read whenever a run is opened."""


def pack_starters(starters: Iterable[Entry]) -> list[dict[str, Any]]:
    return [
        {
            "main": starter.main,
            "files": {
                path: b64encode(content).decode()
                for path, content in starter.files.items()
                if path.endswith(".py") or len(content) <= _LARGEST_DATA_FILE
            },
        }
        for starter in starters
    ]


def unpack_starters(packed: Iterable[dict[str, Any]]) -> list[Entry]:
    return [
        Entry(
            "starter", row["main"], {path: b64decode(row["files"][path]) for path in row["files"]}
        )
        for row in packed
    ]
