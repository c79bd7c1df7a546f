"""The class's starter, as a run keeps it in `meta`."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Any

from arena.entries.entry import Entry

_LARGEST_DATA_FILE = 2**20
"""All of `meta` is read whenever a run is opened."""


def pack_starters(starters: Iterable[Entry]) -> list[dict[str, Any]]:
    return [
        {
            "main": one.main,
            "files": {
                path: b64encode(content).decode()
                for path, content in one.files.items()
                if path.endswith(".py") or len(content) <= _LARGEST_DATA_FILE
            },
        }
        for one in starters
    ]


def unpack_starters(packed: Iterable[dict[str, Any]]) -> list[Entry]:
    return [
        Entry(
            "starter", one["main"], {path: b64decode(one["files"][path]) for path in one["files"]}
        )
        for one in packed
    ]
