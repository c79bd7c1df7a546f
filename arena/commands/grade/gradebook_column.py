"""Finds the column of a Canvas gradebook or a Moodle worksheet that takes the grades."""

import re
from pathlib import Path

from arena.classroom.class_list import ASSIGNMENT, ClassList
from arena.errors import UsageError
from arena.text.csv_reading import NoHeader, Row, heading
from arena.text.english import did_you_mean, listed

_POINTS = re.compile(r"-?\d+([.,]\d+)?")
_WHO_IS_WHO = ("student", "id", "sis user id", "sis login id", "identifier", "full name")
_NO = """no nein non nee não nie ne nej nei ei nem nu hayır нет ні όχι いいえ 아니오 아니요 否
    không tidak"""  # noqa: RUF001
"""How Moodle says, in its languages, that a grade cannot be changed."""


def number_in(cell: str) -> float | None:
    """
    >>> number_in("72,50"), number_in("EX")
    (72.5, None)
    """
    return float(cell.replace(",", ".")) if _POINTS.fullmatch(cell) else None


def read_gradebook(file: Path) -> ClassList:
    try:
        gradebook = ClassList(file, is_gradebook=True)
        if gradebook.site and gradebook.people and not gradebook.has_column("canvas user id"):
            return gradebook
    except NoHeader:
        pass
    raise UsageError(
        f"{file} lists no students as Canvas or Moodle does. Give Canvas's gradebook "
        "export, with the columns Student and ID, or the assignment's grading worksheet from "
        'Moodle, with cells such as "Participant 4567".'
    )


class GradeColumn:
    """The column for the grades. Raises UsageError if it is not found, or takes no numbers."""

    def __init__(self, gradebook: ClassList, name: str | None) -> None:
        self._book, self._file, self._sheet = gradebook, gradebook.file, gradebook.sheet
        if "scale" in self._sheet.headings and gradebook.site == "Moodle":
            raise self._has_a_scale()
        self.index = self._usual() if name is None else self._named(name)
        self.title = self._sheet.header.cells[self.index]
        if gradebook.site == "Moodle":
            if self._is_before_a_scale():
                raise self._has_a_scale()
            self.maximum = self._maximum_after(self.index)
            """The most points, as the file writes them, or "" if it does not say."""
            return
        first_student = gradebook.people[0].row.line
        above = [row.cells[self.index] for row in self._sheet.rows if row.line < first_student]
        if "(read only)" in map(heading, above):
            raise UsageError(
                f"In {self._file}, {self.title} is read only. Choose another --column."
            )
        self.maximum = next(filter(_POINTS.fullmatch, above), "")

    def is_locked(self, row: Row) -> bool:
        """Whether Moodle says that this row's grade cannot be changed."""
        headings = self._sheet.headings
        if "grade can be changed" in headings:
            return heading(row.cells[headings.index("grade can be changed")]) == "no"
        # In another language, it follows the maximum or the state of the marking.
        after = row.cells[self.index + 2 : self.index + 4]
        is_translated = self._book.site == "Moodle" and not self._book.has_english_headings
        return is_translated and not set(map(heading, after)).isdisjoint(_NO.split())

    def _has_a_scale(self) -> UsageError:
        return UsageError(
            f"{self._file} is graded on a scale of words, and Moodle would turn a number into no "
            "grade. In the assignment's settings, set the type of grade to Point, and download "
            "the worksheet again."
        )

    def _is_before_a_scale(self) -> bool:
        """Whether the next column lists a scale's words, one on each line, in every row."""
        after = {tuple(row.as_written[self.index + 1 :][:1]) for _, row in self._book.people}
        is_a_list = len(after) == 1 and "\n" in "".join(*after).strip()
        return is_a_list and not self._book.has_english_headings

    def _usual(self) -> int:
        headings = self._sheet.headings
        if self._book.site == "Canvas":
            columns = [n for n, text in enumerate(headings) if ASSIGNMENT.fullmatch(text)]
        elif "grade" in headings:
            columns = [n for n, text in enumerate(headings) if text == "grade"]
        else:  # The grade stands before the maximum grade.
            columns = [n for n in range(len(headings)) if self._is_before_a_maximum(n)]
        if len(columns) == 1:
            return columns[0]
        if not columns and self._book.site == "Canvas":
            raise UsageError(
                f"{self._file} has no assignment's column, such as Bot Contest (4711). Publish the "
                "assignment and export the gradebook again, or name a column with --column."
            )
        names = (self._sheet.header.cells[n] for n in columns or range(len(headings)))
        raise UsageError(
            f"Say with --column which column of {self._file} takes the grades. "
            f"It has {listed(filter(None, names))}."
        )

    def _named(self, name: str) -> int:
        headings, wanted = self._sheet.headings, heading(name)
        columns = [n for n, text in enumerate(headings) if text == wanted] or [
            n
            for n, text in enumerate(headings)
            if (match := ASSIGNMENT.fullmatch(text)) and match[1] == wanted
        ]
        cells = self._sheet.header.cells
        if len(columns) > 1:
            names = listed(cells[n] for n in columns)
            raise UsageError(f"{self._file} has {names}. Give --column the whole heading of one.")
        if not columns:
            hint = did_you_mean(name, cells) or f" It has {listed(filter(None, cells))}."
            raise UsageError(f"{self._file} has no column {name}.{hint}")
        if wanted in _WHO_IS_WHO:
            raise UsageError(f"{name} says who is who in {self._file}. Choose another --column.")
        return columns[0]

    def _is_before_a_maximum(self, column: int) -> bool:
        grades = {row.cells[column] for _, row in self._book.people} - {""}
        return bool(self._maximum_after(column)) and all(map(_POINTS.fullmatch, grades))

    def _maximum_after(self, column: int) -> str:
        """The number that is in every cell of the next column, or ""."""
        if column + 1 == len(self._sheet.headings):
            return ""
        first, *others = {row.cells[column + 1] for _, row in self._book.people}
        return first if not others and _POINTS.fullmatch(first) else ""
