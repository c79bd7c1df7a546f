"""Bytes to text, in whichever of the supported encodings they were saved."""

import codecs
import io
import re
import tokenize
from contextlib import suppress

_UTF_16_AND_32 = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_CODING_LINE = re.compile(r"^([ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+", re.ASCII)


def decode_text(raw: bytes) -> str:
    """Decode a text file saved as UTF-8, UTF-16, UTF-32, cp949 or cp1252. Never raises.

    >>> decode_text("김민준".encode("cp949")), decode_text("Zoë".encode("utf-16"))
    ('김민준', 'Zoë')
    """
    return _decode(raw)[0]


def is_utf8(raw: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        raw.decode()
        return True
    return False


def guess_encoding(raw: bytes, western: str = "cp1252") -> str:
    """Choose among Unicode, Korean and one Western code page, which is also the default."""
    if raw.rstrip(b"\0").count(0) <= len(raw) // 16:  # UTF-16 and UTF-32 are full of zeros.
        if is_utf8(raw):
            return "utf-8"
        # chardet misses one Korean word among code, and distrusts repeated words and letters.
        words = dict.fromkeys(word for word in _WORD.findall(raw) if not word.isascii())
        raw = re.sub(rb"(..)\1+", rb"\1", b" ".join(words))
    import chardet

    supported = (*_UTF_16_AND_32, "cp949", western)
    guess = chardet.detect(
        raw, include_encodings=supported, no_match_encoding=western, compat_names=False
    )
    return guess["encoding"] or western


def converted_source(raw: bytes) -> tuple[bytes, str] | None:
    """Convert source that Python cannot read to UTF-8, and name its old encoding. Else None."""
    if _python_can_read(raw):
        return None
    text, encoding = _decode(raw)
    lines = io.StringIO(text.rstrip("\0\x1a"), newline="").readlines()
    lines[:2] = (_CODING_LINE.sub(r"\1utf-8", line) for line in lines[:2])
    source = "".join(lines).encode()
    return (source, encoding) if source != raw else None


def _decode(raw: bytes) -> tuple[str, str]:
    raw = raw.removeprefix(codecs.BOM_UTF8)
    encoding = guess_encoding(raw)
    return raw.decode(encoding, "replace").lstrip("\ufeff"), encoding


def _python_can_read(raw: bytes) -> bool:
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(raw).readline)
        text = raw.decode(encoding)
    except (SyntaxError, ValueError, LookupError):
        return False
    # A wrong coding line such as utf-16 can decode without an error, but loses the line breaks.
    garbled = b"\n" in raw and "\n" not in text
    return not (garbled or "\0" in text or text.startswith("\ufeff") or text.endswith("\x1a"))
