"""Reads a TOML file that a person wrote."""

import sys
from pathlib import Path
from typing import Any

from arena.errors import UsageError
from arena.text.decoding import decode_text, read_at_most

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MOST_BYTES = 100_000

toml_table = tomllib.loads


def read_toml(path: Path) -> dict[str, Any]:
    text = decode_text(read_at_most(path, MOST_BYTES, "a contest file"))
    try:
        return toml_table(text)
    except ValueError as error:
        raise UsageError(f'{path} is not TOML: {error}. A line looks like books = "2".') from None
    except RecursionError:
        raise UsageError(f"{path} has too many brackets inside each other. Remove them.") from None
