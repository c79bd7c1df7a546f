"""Reads a CSV file as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from arena.text.decoding import decode_text

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)', re.IGNORECASE)
_MOST_TITLE_ROWS = 100
_MOST_LINES = 200_000
_MOST_CELLS = 5_000_000
_NUMBER = re.compile(r"'?(\d+|\d{1,3}([,. '\xa0\u202f]\d{3})+)([.,]0{1,2})?")


class NotASheet(ValueError):
    """A file cannot be read as a table. The message follows its name: "has no header row"."""


class NoHeader(NotASheet):
    """No row looks like the header that was asked for."""


class Row(NamedTuple):
    line: int
    """The line of the file on which the row starts, from 1."""
    cells: list[str]
    """The row's cells, each on one line and without padding. No fewer than the header has."""
    as_written: list[str]
    """The same cells with their spaces and line breaks, for writing them out again."""


class Sheet:
    r"""The table below the first row that `is_header` accepts, given its `heading`s.

    >>> sheet = Sheet(b'Class 3\nName;ID;Mark\n"Doe; Jane";1.0;\n', lambda row: "id" in row)
    >>> [(row["name"], plain_id(row["id"])) for row in sheet.records()]
    [('Doe; Jane', '1')]
    """

    def __init__(self, raw: bytes, is_header: Callable[[list[str]], bool]) -> None:
        if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise NotASheet("is a workbook or a zip, and must be saved as CSV")
        text = io.StringIO(decode_text(raw).rstrip("\x1a"), newline="")
        lines = list(islice(text, _MOST_LINES + 1))
        if len(lines) > _MOST_LINES:
            raise NotASheet(f"has over {_MOST_LINES:,} lines. Delete the empty ones, or split it")
        start, self.delimiter = _find_header(lines, is_header)
        self.header, *below = _rows(lines, start, self.delimiter)
        self.headings = list(map(heading, self.header.cells))
        self.rows = [row for row in below if not self._repeats_header(row)]
        """The rows below the header, except empty ones and repeats of the header."""

    def records(self) -> list[dict[str, str]]:
        """Each row's cells by heading."""
        return [dict(zip(self.headings, row.cells, strict=False)) for row in self.rows]

    def _repeats_header(self, row: Row) -> bool:
        pairs = zip(row.cells, self.headings, strict=False)
        return all(heading(cell) == title for cell, title in pairs)


def heading(cell: str) -> str:
    """Normalize a header's cell, so that spellings of one heading are equal.

    >>> heading(" Student_ID ")
    'student id'
    """
    plain = unicodedata.normalize("NFKC", cell)
    return " ".join(plain.replace("_", " ").lower().split()).strip('"')


def plain_id(cell: str) -> str:
    """Undo a spreadsheet's number format.

    >>> plain_id("1.0"), plain_id("12,345"), plain_id("007"), plain_id("a1.0")
    ('1', '12345', '007', 'a1.0')
    """
    match = _NUMBER.fullmatch(cell)
    return re.sub(r"\D", "", match[1]) if match else cell


def _find_header(lines: list[str], is_header: Callable[[list[str]], bool]) -> tuple[int, str]:
    """The header's line, from 0, and the delimiter that splits it into most cells."""
    declared = _DECLARED.match(lines[0]) if lines else None
    for start in range(1 if declared else 0, min(len(lines), _MOST_TITLE_ROWS + 1)):
        try:
            splits = {
                mark: next(csv.reader(lines[start:], delimiter=mark, skipinitialspace=True))
                for mark in (declared[1] if declared else _DELIMITERS)
            }
        except (csv.Error, ValueError) as error:
            raise _unreadable(start, error) from None
        delimiter = max(splits, key=lambda mark: len(splits[mark]))
        if len(splits[delimiter]) * len(lines) > _MOST_CELLS:
            raise NotASheet(f"has over {_MOST_CELLS:,} cells. Delete what is not needed")
        if is_header(list(map(heading, splits[delimiter]))):
            return start, delimiter
    raise NoHeader("has no header row")


def _rows(lines: list[str], start: int, delimiter: str) -> list[Row]:
    """The rows that are not empty, from the header on."""
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    first = start
    try:
        for written in reader:
            end = start + reader.line_num
            _require_closed_quotes(lines[first:end], first, delimiter)
            if any(cells := [" ".join(cell.split()) for cell in written]):
                # Canvas indents "Points Possible".
                written[0] = " " * (len(lines[first]) - len(lines[first].lstrip(" "))) + written[0]
                padding = [""] * (len(rows[0].cells) - len(cells) if rows else 0)
                rows.append(Row(first + 1, cells + padding, written + padding))
            first = end
    except csv.Error as error:
        raise _unreadable(first, error) from None
    return rows


def _require_closed_quotes(lines: list[str], first: int, delimiter: str) -> None:
    """Refuse a row in which an open quote runs on to the file's end, or to another row's quote."""
    if len(lines) == 1 and lines[0].count('"') % 2 == 0:
        return
    try:
        next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise NotASheet(
            f'has a quote (") in line {first + 1} that is never closed. Close it, or delete it'
        ) from None


def _unreadable(line: int, error: Exception) -> NotASheet:
    return NotASheet(
        f"cannot be read as CSV from line {line + 1} on ({error}). "
        "Look there for a quote that is never closed"
    )
