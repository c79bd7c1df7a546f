"""`arena standings`: the standings in each format."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields

from arena.options import StrPath
from arena.ratings.standings import Results, Standing, stored_results
from arena.ratings.table import footnotes, standings_table
from arena.store.reader import StoredRun
from arena.text.csv_writing import csv_lines
from arena.text.english import with_id
from arena.text.markdown import markdown_text
from arena.text.printable import one_line

_SKIPPED_FIELDS = ("name", "reason", "id", "notes", "late")


def standings(run: StrPath, rank_by: str | None = None) -> Results:
    """The results of a stored run, finished or not, ranked by "rating" or "adjusted"."""
    with StoredRun(run) as stored:
        return stored_results(stored, rank_by)


def render(results: Results, format: str) -> str:
    if format == "json":
        folder = results.folder and str(results.folder)
        skipped = [
            {name: getattr(bot, name) for name in _SKIPPED_FIELDS} for bot in results.skipped
        ]
        return (
            json.dumps({**asdict(results), "folder": folder, "skipped": skipped}, indent=2) + "\n"
        )
    if format == "csv":
        heading: list[object] = [field.name for field in fields(Standing)]
        rows = [heading, *map(_cells, results.standings)]
        texts = (
            text
            for row in results.standings
            for text in (row.bot, row.id, *row.notes, row.first_fault or "")
        )
        return "".join(csv_lines(rows, texts))
    return as_text(results, format)


def as_text(results: Results, format: str, more_notes: Sequence[str] = ()) -> str:
    """The table and its footnotes, as a "table" or in "markdown"."""
    notes = [*footnotes(results), *more_notes]
    if format == "markdown":
        table = standings_table(results, "pipe", markdown_text)
        return "\n\n".join([table, *map(markdown_text, notes)]) + "\n"
    return "\n".join([standings_table(results, "simple", one_line), "", *notes]) + "\n"


def _cells(row: Standing) -> list[object]:
    notes, fault = " | ".join(map(one_line, row.notes)), one_line(row.first_fault or "")
    return list({**asdict(row), "notes": notes, "first_fault": fault}.values())


def missing_rows(results: Results) -> Iterator[str]:
    """Say who was left out, for a reader of the CSV, which has no place for that."""
    for skipped in results.skipped:
        yield f"No row for {with_id(skipped.name, skipped.id)}, who was left out."
        if skipped.reason:
            yield f"  {one_line(skipped.reason)}"
