"""Line ends. Git changes those of text files under `core.autocrlf`, which is usual on Windows."""

import re
from collections.abc import Mapping


def source_lines(source: str) -> list[str]:
    """The lines as Python counts them. `str.splitlines` also splits at a form feed and others."""
    return re.split(r"\r\n?|\n", source)


def with_plain_line_ends(content: bytes) -> bytes:
    r"""The content as git stores it. Git leaves a file alone if it has a NUL or a lone CR.

    >>> with_plain_line_ends(b"a\r\nb\n"), with_plain_line_ends(b"\0\r\n")
    (b'a\nb\n', b'\x00\r\n')
    """
    plain = content.replace(b"\r\n", b"\n")
    return content if b"\0" in plain or b"\r" in plain else plain


def is_same_but_for_line_ends(one: bytes, other: bytes) -> bool:
    return one == other or with_plain_line_ends(one) == with_plain_line_ends(other)


def are_same_but_for_line_ends(one: Mapping[str, bytes], other: Mapping[str, bytes]) -> bool:
    """Compare two sets of files, by their paths."""
    return one.keys() == other.keys() and all(
        is_same_but_for_line_ends(one[path], other[path]) for path in one
    )
