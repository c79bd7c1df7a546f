"""Reads a CSV file as spreadsheets save it, and writes it back with only some cells changed."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from arena.text.decoding import encoding_of

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)', re.IGNORECASE)
_MOST_TITLE_ROWS = 100
_NUMBER = re.compile(r"'?(\d+|\d{1,3}([,. '\xa0\u202f]\d{3})+)([.,]0{1,2})?")
_UNDECODED = re.compile("[\udc80-\udcff]")


class NotASheet(ValueError):
    """A file cannot be read as a table. The message follows its name: "has no header row"."""


class NoHeader(NotASheet):
    """No row looks like the header that was asked for."""


@dataclass
class Row:
    line: int
    """The line of the file on which the row starts, from 1."""
    cells: list[str]
    """The row's cells, without padding. There are at least as many as the header has."""
    text: str
    """The row as it stands in the file, with its line end."""


class Sheet:
    r"""The table below the first row that `is_header` accepts, given its `heading`s.

    >>> sheet = Sheet(b'Class 3\nName;ID;Mark\n"Doe; Jane";1.0;\n', lambda row: "id" in row)
    >>> [(row["name"], plain_id(row["id"])) for row in sheet.records()]
    [('Doe; Jane', '1')]
    >>> sheet.set(sheet.rows[0], sheet.headings.index("mark"), "70")
    >>> sheet.to_bytes()
    b'Class 3\nName;ID;Mark\n"Doe; Jane";1.0;70\n'
    """

    def __init__(self, raw: bytes, is_header: Callable[[list[str]], bool]) -> None:
        if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise NotASheet("is a workbook or a zip, and must be saved as CSV")
        try:
            lines = io.StringIO(self._decode(raw), newline="").readlines()
            start, self.delimiter = _find_header(lines, is_header)
            self._all = _rows(lines, start, self.delimiter)
        except (csv.Error, UnicodeError) as error:
            raise NotASheet(f"cannot be read as CSV ({error})") from None
        self._above = "".join(lines[:start])
        self.header, *below = self._all
        self.headings = list(map(heading, self.header.cells))
        self.rows = [
            row
            for row in below
            if any(row.cells) and list(map(heading, row.cells)) != self.headings
        ]
        """The rows below the header, except empty ones and repeats of the header."""

    def records(self) -> list[dict[str, str]]:
        """Each row's cells by heading."""
        return [dict(zip(self.headings, row.cells, strict=False)) for row in self.rows]

    def set(self, row: Row, column: int, value: str) -> None:
        """Change one cell. The rest of its row stays as it was written."""
        body = row.text.rstrip("\r\n")
        delimiter = re.escape(self.delimiter)
        cell = rf'{delimiter}((?: *"(?:[^"]|"")*")?[^{delimiter}]*)'
        cells = re.findall(cell, self.delimiter + body)
        cells += [""] * (column + 1 - len(cells))
        quoted = cells[column].startswith('"') or re.search(rf'["\r\n{delimiter}]', value)
        cells[column] = '"{}"'.format(value.replace('"', '""')) if quoted else value
        row.cells[column] = value
        row.text = self.delimiter.join(cells) + row.text[len(body) :]

    def to_bytes(self) -> bytes:
        text = self._above + "".join(row.text for row in self._all)
        return self._byte_order_marks + text.encode(self._encoding, "surrogateescape")

    def _decode(self, raw: bytes) -> str:
        """Decode so that encoding gives the same bytes, even under a wrong code page."""
        encoding = encoding_of(raw).removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):
            is_big = raw.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
            encoding += "-be" if is_big else "-le"
        mark = "\ufeff".encode(encoding, "ignore") or codecs.BOM_UTF8
        self._encoding, self._byte_order_marks = encoding, b""
        while raw.startswith(mark):
            raw = raw.removeprefix(mark)
            self._byte_order_marks += mark
        return raw.decode(encoding, "surrogateescape")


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
        splits = {
            mark: next(csv.reader(lines[start:], delimiter=mark, skipinitialspace=True))
            for mark in (declared[1] if declared else _DELIMITERS)
        }
        delimiter = max(splits, key=lambda mark: len(splits[mark]))
        if is_header(list(map(heading, splits[delimiter]))):
            return start, delimiter
    raise NoHeader("has no header row")


def _rows(lines: list[str], start: int, delimiter: str) -> list[Row]:
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    first = start
    for cells in reader:
        end = start + reader.line_num
        cells = [" ".join(_UNDECODED.sub("\ufffd", cell).strip("\x1a").split()) for cell in cells]
        cells += [""] * (len(rows[0].cells) - len(cells) if rows else 0)
        rows.append(Row(first + 1, cells, "".join(lines[first:end])))
        first = end
    return rows
