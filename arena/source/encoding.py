"""Makes source readable for Python, whatever it was saved as. Call this through `in_parser`."""

import io
import re
import tokenize

from arena.text.decoding import encoding_of

_CODING_LINE = re.compile(r"^([ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+", re.ASCII)


def converted_source(raw: bytes) -> tuple[bytes, str] | None:
    """Convert source to UTF-8, and name its old encoding. None if there is nothing to convert."""
    if _python_can_read(raw):
        return None
    encoding = encoding_of(raw)
    text = raw.decode(encoding, "replace").lstrip("\ufeff")
    lines = io.StringIO(text.rstrip("\0\x1a"), newline="").readlines()
    source = "".join(declaring_utf8(lines)).encode()
    return (source, encoding) if source != raw else None


def declaring_utf8(lines: list[str]) -> list[str]:
    """Return a file's lines with its coding line, if it has one, changed to say UTF-8."""
    return [*(_CODING_LINE.sub(r"\1utf-8", line) for line in lines[:2]), *lines[2:]]


def _python_can_read(raw: bytes) -> bool:
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(raw).readline)
        text = raw.decode(encoding)
    except (SyntaxError, ValueError, LookupError):
        return False
    # A wrong coding line such as utf-16 can decode without an error, but loses the line breaks.
    garbled = b"\n" in raw and "\n" not in text
    return not (garbled or "\0" in text or text.startswith("\ufeff") or text.endswith("\x1a"))
