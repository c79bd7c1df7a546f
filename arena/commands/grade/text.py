"""Grades as a table, as CSV and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from tabulate import tabulate

from arena.commands.grade.result import Grade, Grading, grade_text
from arena.text.csv_writing import csv_lines
from arena.text.english import counted, listed
from arena.text.printable import one_line

_CSV_COLUMNS = (
    *("name", "id", "grade", "beat", "late", "reason", "close", "adjusted_score", "notes"),
    *("team", "section", "earned", "days_late"),
)


def render(grading: Grading, format: str, notes_are_above: bool = False) -> str:
    if format == "json":
        return json.dumps(asdict(grading), indent=2) + "\n"
    if format == "csv":
        rows = [[_cell(getattr(row, name)) for name in _CSV_COLUMNS] for row in grading.grades]
        texts = (str(cell) for row in rows for cell in row)
        return "".join(csv_lines([_CSV_COLUMNS, *rows], texts))
    noted = [row for row in grading.grades if row.notes]
    by_bot = {one_line(row.team or row.name): row.notes for row in noted}
    notes = [one_line(f"Note on {name}: {note}") for name in by_bot for note in by_bot[name]]
    if noted and notes_are_above:
        notes = [f"See the notes above on {listed(by_bot)}."]
    return "\n".join([_table(grading.grades), "", *notes, *footnotes(grading)]) + "\n"


def method(grading: Grading) -> str:
    return (
        f"Each student and each rung played the same {counted(grading.games, 'deal')} "
        f"against {listed(grading.against)}."
    )


def footnotes(grading: Grading) -> Iterator[str]:
    if grading.folder is None:
        yield "No game was played, because no student's bot can play."
        return
    yield one_line(method(grading))
    yield f"The seed was {grading.seed}. With --seed, the same games are played again."
    if close := dict.fromkeys(
        one_line(row.team or row.name) for row in grading.grades if row.close
    ):
        yield f"Close calls: {listed(close)}. To play more games: {grading.play_more}"


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " | ".join(map(one_line, value))
    return one_line(value) if isinstance(value, str) else value


def _table(grades: list[Grade]) -> str:
    columns = {
        "Student": [one_line(row.name) for row in grades],
        "ID": [one_line(row.id) for row in grades],
        "Team": [one_line(row.team) for row in grades],
        "Grade": [grade_text(row.grade) or "none" for row in grades],
        "Late": [counted(row.days_late, "day") if row.late else "" for row in grades],
        "Close": ["close" if row.close else "" for row in grades],
        "Reason": [one_line(row.reason) for row in grades],
    }
    shown = {name: cells for name, cells in columns.items() if any(cells)}
    return tabulate(
        list(zip(*shown.values(), strict=True)),
        headers=list(shown),
        disable_numparse=True,
        colalign=["right" if name == "Grade" else "left" for name in shown],
        maxcolwidths=[60 if name == "Reason" else None for name in shown],
    )
