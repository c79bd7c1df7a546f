"""What git leaves in a file when a merge has a conflict."""

import re

_MARKER = re.compile(rb"^(<{7}|>{7})( |\r?$)", re.MULTILINE)


def unfinished_merge(name: str, content: bytes) -> str:
    """Say that this file has a merge's markers, or return ""."""
    if not (marker := _MARKER.search(content)):
        return ""
    line = content.count(b"\n", 0, marker.start()) + 1
    return (
        f"Line {line} of {name} is left from an unfinished merge. Keep the version that you want, "
        "and delete the other and the lines with <<<<<<<, ======= and >>>>>>>."
    )
