"""Fills one column of a Canvas gradebook or a Moodle grading worksheet."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.classroom.class_list import Listed
from arena.classroom.matching import Doubt
from arena.commands.grade.gradebook_column import GradeColumn, number_in, read_gradebook
from arena.commands.grade.result import Grade, Grading, grade_text
from arena.commands.grade.rows import has_own_grade, match_rows
from arena.commands.grade.students import Graded
from arena.errors import UsageError
from arena.text.csv_reading import plain_id
from arena.text.english import listed, with_id

_NO_BOT = "No bot matches this row of the gradebook, so its cell is left as it was."
_WARNINGS = {
    "number": "Kept in {file}, which has another grade for {names}. --overwrite replaces them.",
    "mark": "Kept in {file}, which has a mark of its own for {names}.",
    "locked": "Kept in {file}, where Moodle has locked the grade of {names}.",
    "capped": "Moodle takes no grade above the maximum, so that is written for {names}.",
    "extra": "Above the column's maximum, as extra credit: {names}.",
    "unsure": "Not filled in {file}, since it is not certain whose bot they have: {names}.",
    "zero": "No 0 was entered for {names}, who handed in nothing: a bot from someone who is on no "
    "list may be theirs. Merge it, or remove it.",
    "unmatched": "Not matched in {file}, so enter by hand: {names}.",
    "guest": "Guests fill no row: {names}. Use `league merge`, and grade the league again.",
    "no bot": "In {file} with no bot, and left as they were: {names}.",
}


class Gradebook:
    """A gradebook for grades of up to `best`. The grade `out_of` is scaled to its maximum."""

    def __init__(
        self,
        file: Path,
        column: str | None,
        best: float,
        out_of: float | None = None,
        overwrite: bool = False,
    ) -> None:
        self._book = read_gradebook(file)
        self._column, self._overwrite = GradeColumn(self._book, column), overwrite
        self.column = self._column.title
        self._most = number_in(self._column.maximum)
        self._factor = self._factor_for(best, out_of)
        self._cells: dict[int, str] = {}
        """The new text of the column, by the line on which the row starts."""
        self._remarks: dict[str, list[str]] = defaultdict(list)

    def fill(self, grading: Grading, graded: Sequence[Graded]) -> tuple[Grading, int]:
        """Enter the grades, and return the grading and the number of cells filled.

        The grading gains warnings, and a row for each student who is only in the gradebook.
        """
        matches = match_rows(self._book, [(each.bot, each.student) for each in graded])
        entered = {match.author for match in matches if isinstance(match.author, int)}
        has_strays = any(_is_stray(each) for n, each in enumerate(graded) if n not in entered)
        added: dict[tuple[str, str], Grade] = {}
        for person, author, by_group in matches:
            name, id = person.student.name, person.student.identities[0].id
            if isinstance(author, Doubt):
                bots = listed(graded[place].row.name for place in author.candidates)
                self._remarks["unsure"].append(f"{with_id(name, id)}, as {author.why} ({bots})")
            elif author is not None and has_strays and not has_own_grade(*graded[author][1:]):
                self._remarks["zero"].append(name)
            elif author is not None:
                row = graded[author].row
                self._enter(person, row.grade)
                if by_group:
                    added[name, id] = replace(row, name=name, id=id, team=row.name)
            elif not grading.section and (name, id) not in added:
                added[name, id] = Grade(name, id, 0, [], False, _NO_BOT)
                self._remarks["no bot"].append(with_id(name, id))
        # A group's row gives way to its students', and so does theirs from a roster.
        groups = {match.author for match in matches if match.by_group}
        in_groups = {row.name for row in added.values() if row.team}
        rows = []
        for place, (row, _, student) in enumerate(graded):
            if place in groups or (place not in entered and row.name in in_groups):
                continue
            rows.append(row)
            if student and student.is_guest:
                self._remarks["guest"].append(row.name)
            elif place not in entered and row.grade is not None:
                called = with_id(row.name, row.id)
                self._remarks["unmatched"].append(f"{self._written(row.grade)} for {called}")
        warnings = [
            text.format(file=self._book.file, names=listed(dict.fromkeys(self._remarks[kind])))
            for kind, text in _WARNINGS.items()
            if self._remarks[kind]
        ]
        if self._remarks["no bot"] and not any(each.student for each in graded):
            warnings.append(
                "For teams, and for a 0 where nothing came, give the class with --roster."
            )
        filled = replace(
            grading, grades=[*rows, *added.values()], warnings=grading.warnings + warnings
        )
        return filled, len(self._cells)

    def to_bytes(self) -> bytes:
        """The file as its site's importer reads it: UTF-8, with the header on the first line."""
        sheet, is_canvas = self._book.sheet, self._book.site == "Canvas"
        table = [list(row.as_written) for row in (sheet.header, *sheet.rows)]
        for cells, row in zip(table[1:], sheet.rows, strict=True):
            cells[self._column.index] = self._cells.get(row.line, cells[self._column.index])
            if is_canvas:
                id = sheet.headings.index("id")
                cells[id] = plain_id(row.cells[id])
        table[0] = sheet.header.cells
        margin = next(n for n in range(len(table[0])) if any(cells[n].strip() for cells in table))
        text = io.StringIO()
        # A decimal comma goes with semicolons, as in Canvas's own export.
        delimiter = ";" if is_canvas and (sheet.delimiter == ";" or self._has_comma) else ","
        writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
        writer.writerows(cells[margin:] for cells in table)
        return text.getvalue().encode()

    def _factor_for(self, best: float, out_of: float | None) -> float:
        where = f"{self.column} in {self._book.file}"
        if out_of is not None:
            if not self._most:
                raise UsageError(f"{where} has no maximum to scale to. Set one, or drop --out-of.")
            return self._most / out_of
        if self._most is not None and self._most != best:
            raise UsageError(
                f"{where} is out of {grade_text(self._most)}, but the contest's best grade is "
                f"{grade_text(best)}. Make the two agree, or scale the grades with "
                f"--out-of {grade_text(best)}."
            )
        return 1

    def _enter(self, person: Listed, grade: float | None) -> None:
        if grade is None:
            return
        name, old = person.student.name, person.row.cells[self._column.index]
        new = self._written(grade)
        if self._most and self._points(grade) > self._most:
            self._remarks["extra" if self._book.site == "Canvas" else "capped"].append(name)
            new = new if self._book.site == "Canvas" else self._column.maximum
        if number_in(old) == number_in(new):
            return
        if self._column.is_locked(person.row):
            kind = "locked"
        elif old and number_in(old) is None:
            kind = "mark"
        elif old and not self._overwrite:
            kind = "number"
        else:
            self._cells[person.row.line] = new
            return
        self._remarks[kind].append(f"{name} ({old or 'empty'}, not {new})")

    def _points(self, grade: float) -> float:
        return round(grade * self._factor, 2)  # Both sites show two decimals.

    def _written(self, grade: float) -> str:
        return grade_text(self._points(grade)).replace(".", "," if self._has_comma else ".")

    @property
    def _has_comma(self) -> bool:
        """Whether the file writes a half as 0,5."""
        most = self._column.maximum
        return "," in most or ("." not in most and self._book.sheet.delimiter == ";")


def _is_stray(graded: Graded) -> bool:
    """Whether a bot is from someone whom no roster lists, and whom the teacher has not removed."""
    _, bot, student = graded
    return not (student and (student.on_roster or student.removed)) and has_own_grade(bot, student)
