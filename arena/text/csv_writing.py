"""Writes CSV that a spreadsheet opens in the right encoding, and without running formulas."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence


def csv_lines(rows: Iterable[Sequence[object]], texts: Iterable[str]) -> Iterator[str]:
    """The rows as CSV. `texts` is all the free text that they will hold."""
    if not all(text.isascii() for text in texts):
        yield "\ufeff"  # Without it Excel reads UTF-8 as the local code page.
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    for row in rows:
        writer.writerow(map(_cell, row))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")):
        return f"'{value}"  # It would be taken for a formula.
    return round(value, 6) if isinstance(value, float) else value
