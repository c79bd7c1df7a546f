"""Reads back the data of a page of ours, to learn whom it was written for.

A page may have come from any run, or any release, so only the page itself can say that. Every
release has kept its data as JSON in one element, and that is all that is read.
"""

import json
from pathlib import Path
from typing import Any

_DATA_ELEMENT = b'<script id="contents" type="application/json">'


def data_of(page: Path) -> dict[str, Any]:
    """Return the data that a page is drawn from. It is empty for any other file."""
    if not page.is_file():  # Reading a pipe or a terminal would wait for ever.
        return {}
    try:
        _, _, rest = page.read_bytes().partition(_DATA_ELEMENT)
        data, _ = json.JSONDecoder().raw_decode(rest.decode(errors="replace"))
    except (OSError, ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
