"""Bytes to text, in whichever encoding they were saved."""

from collections.abc import Sequence
from pathlib import Path

from arena.errors import UsageError

_UNLIKELY = ("iso8859-2", "iso8859-4", "iso8859-13", "iso8859-16", "cp1257")
"""Rare encodings, for which chardet mistakes Western names such as Zoë."""


def read_at_most(path: Path, most: int, what: str) -> bytes:
    """Read a file that a user named, or refuse it if it has over `most` bytes."""
    try:
        with path.open("rb") as stream:
            raw = stream.read(most + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    if len(raw) > most:
        raise UsageError(
            f"{path} has over {most / 10**6:g} MB, the limit for {what}. Is it the right file?"
        )
    return raw


def encoding_of(raw: bytes, among: Sequence[str] | None = None) -> str:
    """Guess an encoding. On a word or two, the guess can be wrong."""
    import chardet  # It is slow to import, and most commands never get here.

    eras = chardet.EncodingEra
    guess = chardet.detect(
        raw,
        max_bytes=len(raw) or 1,
        encoding_era=eras.ALL if among else eras.MODERN_WEB | eras.LEGACY_ISO,
        include_encodings=among,
        exclude_encodings=_UNLIKELY,
        compat_names=False,
    )
    return guess["encoding"] or "utf-8"


def decode_text(raw: bytes) -> str:
    """Decode a text file. Never raises.

    >>> decode_text("山田 太郎".encode("cp932")), decode_text("Zoë".encode("utf-16"))
    ('山田 太郎', 'Zoë')
    """
    return raw.decode(encoding_of(raw), "replace").lstrip("\ufeff")
