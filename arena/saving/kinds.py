"""The kinds of file that we write, and how an earlier one of ours is known."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

_START = 4096
"""So many bytes of a file tell its kind."""
_BOM = rb"(\xef\xbb\xbf)?"
_OUR_PAGE = re.compile(rb"<!doctype html>.*<title>Quacks Arena</title>", re.DOTALL)
_CLASS_LIST = rb'(?i)(.*[,;\t])?"?(name|student|full name|identifier)"?[,;\t\r\n]'
"""The header of a roster or a gradebook."""

FileTest = Callable[[Path], bool]


class Kind(NamedTuple):
    name: str
    is_ours: FileTest
    """Whether a file is an earlier output of this kind, whatever it is called."""
    is_alike: FileTest = lambda _: False
    """Whether somebody's file is of this kind, so that a user who names it may replace it."""


def _start_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_START)


def starts_with(pattern: bytes) -> FileTest:
    return lambda file: bool(re.match(_BOM + pattern, _start_of(file)))


def _is_text(*suffixes: str) -> FileTest:
    """A test for text with one of these endings. A `bot.py.txt` is code, and not such a text."""
    return lambda file: (
        file.suffix.lower() in suffixes
        and not file.stem.lower().endswith((".py", ".ipynb"))
        and b"\0" not in _start_of(file)
    )


def _is_plain_csv(file: Path) -> bool:
    header = _start_of(file).removeprefix(b"\xef\xbb\xbf")
    return _is_text(".csv")(file) and not re.match(_CLASS_LIST, header)


def _is_zip_of_pages(file: Path) -> bool:
    """Whether it holds our pages and nothing else. Any other zip may be a class's only copy."""

    def is_page(archive: ZipFile, name: str) -> bool:
        with archive.open(name) as member:
            return bool(_OUR_PAGE.match(member.read(_START)))

    with suppress(BadZipFile, RuntimeError, EOFError), ZipFile(file) as archive:
        names = archive.namelist()
        return bool(names) and all(is_page(archive, name) for name in names)
    return False


PAGE = Kind(
    "a web page", lambda file: bool(_OUR_PAGE.match(_start_of(file))), _is_text(".html", ".htm")
)
ZIP_OF_PAGES = Kind("a zip of feedback pages", _is_zip_of_pages)
BOT = Kind("a new bot", lambda _: False)

FORMATS = {
    "html": PAGE,
    "table": Kind("plain text", starts_with(rb"(.*\n-+  |.*, alias .*\n\n)"), _is_text(".txt")),
    "markdown": Kind("Markdown", starts_with(rb"\| .*\n\|:?--"), _is_text(".md", ".txt")),
    "csv": Kind(
        "a table in CSV",
        starts_with(rb"(rank,rank_low|game,deal|name,id,grade|name,id,alias,version),"),
        _is_plain_csv,
    ),
    "json": Kind("JSON", starts_with(rb'{\n  "(seed|grades|runs|name)":'), _is_text(".json")),
    "jsonl": Kind("JSON Lines", starts_with(rb'{"game":'), _is_text(".jsonl", ".ndjson", ".json")),
    "gradescope": Kind("JSON", starts_with(rb'{\n  "score":'), _is_text(".json")),
}
"""By the word that `--format` takes, or `html`."""


def copy_of(gradebook: Path) -> Kind:
    """The kind of a gradebook's filled copy, which has the gradebook's own first line."""
    first_line = _start_of(gradebook).partition(b"\n")[0]
    return Kind(
        "a gradebook",
        starts_with(re.escape(first_line)),
        lambda file: file.suffix.lower() in (".csv", gradebook.suffix.lower()),
    )
