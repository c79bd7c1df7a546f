"""Text and names in whatever encoding they were saved."""

import codecs
import io
import re
import tokenize

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COOKIE = re.compile(r"^([ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+", re.ASCII)


def decode_name(raw: bytes, otherwise: str) -> str:
    return raw.decode(_narrow_encoding(raw, otherwise), "replace")


def decode_text(raw: bytes) -> tuple[str, str]:
    """The text, and the encoding that it seems to be in."""
    encoding = _wide_encoding(raw)
    if not encoding:
        raw = raw.removeprefix(codecs.BOM_UTF8)
        encoding = _narrow_encoding(raw, "cp1252")
    return raw.decode(encoding, "replace").lstrip("\ufeff"), encoding


def clean_source(raw: bytes) -> tuple[bytes, str]:
    """Source that Python can read, and the encoding that was assumed if it had to change."""
    if _python_reads(raw):
        return raw, ""
    text, encoding = decode_text(raw)
    lines = io.StringIO(text.rstrip("\0\x1a"), newline="").readlines()
    lines[:2] = (_COOKIE.sub(r"\1utf-8", line) for line in lines[:2])
    source = "".join(lines).encode()
    return source, encoding if source != raw else ""


def _python_reads(raw: bytes) -> bool:
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(raw).readline)
        text = raw.decode(encoding)
    except (SyntaxError, ValueError, LookupError):
        return False
    # A cookie such as utf-16 can decode without an error, but not to lines.
    garbled = b"\n" in raw and "\n" not in text
    return not (garbled or "\0" in text or text.startswith("\ufeff") or text.endswith("\x1a"))


def _wide_encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    # Code is mostly ASCII, which UTF-16 pads with a zero on one side.
    even, odd = raw[0::2].count(0), raw[1::2].count(0)
    if abs(even - odd) > len(raw) // 16 + 1:
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


def _narrow_encoding(raw: bytes, otherwise: str) -> str:
    try:
        raw.decode("utf-8")
    except UnicodeDecodeError:
        return "cp949" if _is_korean(raw) else otherwise
    return "utf-8"


def _is_korean(raw: bytes) -> bool:
    """Western accents often decode as cp949 too, but to rare syllables and Chinese characters."""
    try:
        letters = [letter for letter in raw.decode("cp949") if not letter.isascii()]
    except UnicodeDecodeError:
        return False
    codes = (letter.encode("cp949") for letter in letters)
    common = sum(0xA1 <= first <= 0xC8 and second >= 0xA1 for first, second in codes)
    return 2 * common >= len(letters)
