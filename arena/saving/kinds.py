"""The kinds of file that we write, and how to recognize one that we wrote earlier."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from arena.saving.page_data import data_of

_START_BYTES = 4096
"""A file's kind is told from this many of its first bytes."""
_BOM = rb"(\xef\xbb\xbf)?"
_OUR_PAGE = re.compile(rb"<!doctype html>.*<title>Quacks Arena</title>", re.DOTALL)
_CLASS_LIST = rb'(?im)(^|[,;\t|])"?([a-z ]*name|student|identifier|alias)"?[,;\t|\r\n]'
"""This matches a heading of a roster, a gradebook, a key or a list of tokens."""

FileTest = Callable[[Path], bool]


class Kind(NamedTuple):
    name: str
    is_earlier_output: FileTest
    """Whether a file is an earlier output of this kind, whatever it is called."""
    is_alike: FileTest = lambda _: False
    """Whether somebody's file is of this kind, so that a user who names it may replace it."""


def _start_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_START_BYTES).replace(b"\r\n", b"\n")  # Git may have changed them.


def starts_with(pattern: bytes) -> FileTest:
    return lambda file: bool(re.match(_BOM + pattern, _start_of(file)))


def page_whose_data(fits: Callable[[dict[str, Any]], bool]) -> FileTest:
    return lambda file: _is_page(file) and fits(data_of(file))


def _is_private(data: dict[str, Any]) -> bool:
    # Feedback from release 2.0 names no audience, and is known by its reader's alias.
    return data.get("audience") in ("teacher", "student") or "alias" in data


def _is_page(file: Path) -> bool:
    return file.is_file() and bool(_OUR_PAGE.match(_start_of(file)))


def _is_text(*suffixes: str) -> FileTest:
    return lambda file: file.suffix.lower() in suffixes and b"\0" not in _start_of(file)


def _is_plain_csv(file: Path) -> bool:
    start = _start_of(file).removeprefix(b"\xef\xbb\xbf")
    return _is_text(".csv")(file) and not re.search(_CLASS_LIST, start)


def _is_zip_of_pages(file: Path) -> bool:
    """Whether a zip holds our pages and nothing else. Any other may be a class's only copy."""

    def is_page(archive: ZipFile, name: str) -> bool:
        with archive.open(name) as member:
            return bool(_OUR_PAGE.match(member.read(_START_BYTES)))

    with suppress(BadZipFile, RuntimeError, EOFError), ZipFile(file) as archive:
        names = archive.namelist()
        return bool(names) and all(is_page(archive, name) for name in names)
    return False


_is_html = _is_text(".html", ".htm")
is_key_or_tokens = starts_with(rb"(alias,bot,id|name,id,alias,token)\r?\n")
is_site_index = page_whose_data(lambda data: "report" in data)


def is_workshop_index(file: Path) -> bool:
    return "lessons" in data_of(file)


PAGE = Kind("a web page", _is_page, _is_html)
PRIVATE_PAGE = Kind(
    "a web page that is not for everyone",
    page_whose_data(_is_private),
    lambda file: _is_html(file) and not _is_page(file),
)
ZIP_OF_PAGES = Kind("a zip of feedback pages", _is_zip_of_pages)
CODE = Kind("an empty file", lambda _: False)
"""A bot or a test. See `new_code_file`."""

_HEADINGS = rb"[ |]*(Rank|Member|Student)\b.*\b(Could be|Alias|Grade)\b.*\n"
"""The first line of a table of standings, of a league's members or of grades."""
_MEMBER = rb".*, alias .*\n\n(Version 1 \(|\n)"
"""The start of what `league show LEAGUE WHO` writes."""

_is_table = starts_with(rb"(%b-+  -|%b)" % (_HEADINGS, _MEMBER))


def _ours(start: bytes, *suffixes: str) -> FileTest:
    """A test for our files: they start with `start`, or are a table with one of the `suffixes`.

    Earlier releases wrote a plain table whatever the file's ending.
    """
    has_start = starts_with(start)
    return lambda file: has_start(file) or (file.suffix.lower() in suffixes and _is_table(file))


# Any other text or Markdown is somebody's writing, so there only our own table is replaced.
RESULTS = {
    "table": Kind("a table of its own", _is_table),
    "markdown": Kind("a table of its own", _ours(_HEADINGS + rb"\|:?--", ".md", ".markdown")),
    "csv": Kind(
        "a CSV file that lists no class",
        _ours(rb"(rank,rank_low|bot,rank|game,deal|name,id,grade|name,id,alias,version),", ".csv"),
        _is_plain_csv,
    ),
    "json": Kind(
        "a JSON file",
        _ours(
            rb'{\n  "(seed|anonymous|grades|runs|pairs|name": .*\n  "id": .*\n  "alias)":', ".json"
        ),
        _is_text(".json"),
    ),
    "jsonl": Kind("JSON Lines", starts_with(rb'{"game":'), _is_text(".jsonl", ".ndjson", ".json")),
}
"""The kinds of standings, grades and exports, by their `--format`. Most hold real names."""

ALIASES_LINE = "Authors go by aliases here."
"""The last line of a table of anonymous standings."""


def is_anonymous_result(file: Path) -> bool:
    """Whether a file of one of the `RESULTS` kinds is from `standings --anonymous`."""
    if starts_with(rb'bot,rank,|{\n  "anonymous": true,')(file):
        return True
    return (
        starts_with(_HEADINGS)(file) and file.read_bytes().splitlines()[-1] == ALIASES_LINE.encode()
    )


FORMATS = RESULTS | {
    "html": PAGE,
    "gradescope": Kind("a JSON file", starts_with(rb'{\n  "score":'), _is_text(".json")),
}


def copy_of(gradebook: Path) -> Kind:
    """The kind of a gradebook's filled copy, which starts as the gradebook does."""
    up_to_first_line = re.match(rb"\s*.*\n?", _start_of(gradebook))
    assert up_to_first_line
    suffixes = (".csv", gradebook.suffix.lower())
    return Kind(
        "a gradebook",
        starts_with(re.escape(up_to_first_line[0])),
        lambda file: file.suffix.lower() in suffixes and not is_key_or_tokens(file),
    )
