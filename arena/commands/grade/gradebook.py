"""Fills one column of a Canvas gradebook or a Moodle grading worksheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.commands.grade.result import Grade, Grading, grade_text
from arena.entries.entry import Entry, Skipped
from arena.errors import UsageError
from arena.text.csv_reading import NoHeader, NotASheet, Row, Sheet, heading, plain_id
from arena.text.english import did_you_mean, listed, with_id
from arena.text.names import is_same_name

_ASSIGNMENT = re.compile(r"(.*?) ?\(\d+\)")
_PARTICIPANT = re.compile(r"([^\W\d]\D*?) ?(\d+)")
_POINTS = re.compile(r"\d+([.,]\d+)?")
_NO_BOT = "No bot matches this row of the gradebook, so its cell is left as it was."


class ListedStudent(NamedTuple):
    """A student as the gradebook lists them."""

    name: str
    id: str
    row: Row


class Gradebook:
    """A gradebook that has been read, and whose column is known."""

    def __init__(self, file: Path, column: str | None) -> None:
        self._file = file
        try:
            self._sheet = _sheet(file.read_bytes())
        except OSError as error:
            raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
        except NoHeader:
            raise self._unknown() from None
        except NotASheet as error:
            raise UsageError(f"{file} {error}.") from None
        self._site = "Canvas" if _is_canvas(self._sheet.headings) else "Moodle"
        self._people = list(self._in_canvas() if self._site == "Canvas" else self._in_moodle())
        if not self._people:
            raise self._unknown()
        self._column = self._usual_column() if column is None else self._column_named(column)

    @property
    def column(self) -> str:
        return self._sheet.header.cells[self._column]

    def fill(self, grading: Grading, students: Sequence[Entry | Skipped]) -> tuple[Grading, int]:
        """Enter the grades. Returns the grading, with a row for each student who is only in the
        gradebook, and the number of cells filled."""
        rows, warnings = list(grading.grades), list(grading.warnings)
        entered: set[int] = set()
        filled = 0
        missing: list[ListedStudent] = []
        for person in self._people:
            matches = [n for n, student in enumerate(students) if self._is_same(person, student)]
            if len(matches) == 1:
                self._sheet.set(person.row, self._column, self._written(rows[matches[0]].grade))
                entered.add(matches[0])
                filled += 1
            elif matches:
                names = listed(students[n].name for n in matches)
                warnings.append(f"{_called(person)} matches {names}, so the cell is not filled.")
            elif not any(other.name == person.name and other.id == person.id for other in missing):
                missing.append(person)
        unmatched = [n for n in range(len(students)) if n not in entered]
        if unmatched:
            names = listed(
                f"{grade_text(rows[n].grade)} for {_called(students[n])}" for n in unmatched
            )
            warnings.append(f"Not matched in {self._file}, so enter by hand: {names}.")
        # A student whose number changed has a grade already. A row with 0 would contradict it.
        renumbered = [
            person
            for person in missing
            if any(self._may_be(person, students[n]) for n in unmatched)
        ]
        if renumbered:
            warnings.append(
                f"{self._file} has {listed(map(_called, renumbered))}: the name fits, but the "
                "number does not. Check that each is the same student."
            )
        missing = [person for person in missing if person not in renumbered]
        if missing:
            names = listed(map(_called, missing))
            warnings.append(f"In {self._file} with no bot, and left as they were: {names}.")
        rows += (Grade(person.name, person.id, 0, [], False, _NO_BOT) for person in missing)
        most = self._most_points()
        if most and float(most.replace(",", ".")) != grading.scale.best:
            warnings.append(
                f"{self.column} is out of {most} in {self._file}, but the contest's best grade is "
                f"{grade_text(grading.scale.best)}. Grades are not scaled."
            )
        return replace(grading, grades=rows, warnings=warnings), filled

    def to_bytes(self) -> bytes:
        return self._sheet.to_bytes()

    def _unknown(self) -> UsageError:
        return UsageError(
            f"{self._file} lists no students as Canvas or Moodle does. Give Canvas's gradebook "
            "export, with the columns Student and ID, or the assignment's grading worksheet from "
            'Moodle, with cells such as "Participant 4567".'
        )

    def _in_canvas(self) -> Iterator[ListedStudent]:
        headings = self._sheet.headings
        name = headings.index("student") if "student" in headings else 0
        for row in self._sheet.rows:
            if id := plain_id(row.cells[headings.index("id")]):
                yield ListedStudent(row.cells[name], id, row)

    def _in_moodle(self) -> Iterator[ListedStudent]:
        """Headings follow the site's language, so columns are known by their cells and order."""
        headings, rows = self._sheet.headings, self._sheet.rows
        counts = Counter(
            column
            for row in rows
            for column, cell in enumerate(row.cells[: len(headings) - 1])
            if _PARTICIPANT.fullmatch(cell)
        )
        if "identifier" in headings:
            key = headings.index("identifier")
        elif counts:
            key = min(column for column in counts if 2 * counts[column] > max(counts.values()))
        else:
            return
        name = headings.index("full name") if "full name" in headings else key + 1
        # With anonymous marking there is no name, and a download says "Participant" for it.
        is_anonymous = "identifier" in headings and "full name" not in headings
        for row in rows:
            if match := _PARTICIPANT.fullmatch(row.cells[key]):
                yield ListedStudent(match[1] if is_anonymous else row.cells[name], match[2], row)

    def _is_same(self, person: ListedStudent, student: Entry | Skipped) -> bool:
        if (
            student.hand_in.site not in ("", self._site)
            or person.id not in student.hand_in.id.split()
        ):
            return False
        if self._site == "Canvas":
            return True
        names = [student.name, student.name.removesuffix(f"-{person.id}")]
        for folder in student.hand_in.download_names:
            name, separator, _ = folder.partition(f"_{person.id}_assignsubmission_")
            if separator:  # A team's copy is called "Team Red-Jane Doe".
                names += [name, *(name[dash.end() :] for dash in re.finditer("-", name))]
        return any(is_same_name(name, person.name, any_order=True) for name in names)

    def _may_be(self, person: ListedStudent, student: Entry | Skipped) -> bool:
        """Whether the names match and no id rules it out. Moodle renumbers for each assignment."""
        has_lasting_id = (
            self._site == "Canvas" and student.hand_in.id and student.hand_in.site != "Moodle"
        )
        return not has_lasting_id and is_same_name(student.name, person.name, any_order=True)

    def _usual_column(self) -> int:
        headings = self._sheet.headings
        if self._site == "Canvas":
            columns = [n for n, text in enumerate(headings) if _ASSIGNMENT.fullmatch(text)]
        elif "grade" in headings:
            columns = [n for n, text in enumerate(headings) if text == "grade"]
        else:  # The grade stands before the maximum grade.
            columns = [n for n in range(len(headings)) if self._maximum_after(n)]
        if len(columns) == 1:
            return columns[0]
        if not columns and self._site == "Canvas":
            raise UsageError(
                f"{self._file} has no assignment's column, such as Bot Contest (4711). Publish the "
                "assignment and export the gradebook again, or name a column with --column."
            )
        names = (self._sheet.header.cells[n] for n in columns or range(len(headings)))
        raise UsageError(
            f"Say with --column which column of {self._file} takes the grades. "
            f"It has {listed(filter(None, names))}."
        )

    def _column_named(self, name: str) -> int:
        headings, wanted = self._sheet.headings, heading(name)
        columns = [n for n, text in enumerate(headings) if text == wanted] or [
            n
            for n, text in enumerate(headings)
            if (match := _ASSIGNMENT.fullmatch(text)) and match[1] == wanted
        ]
        cells = self._sheet.header.cells
        if len(columns) > 1:
            names = listed(cells[n] for n in columns)
            raise UsageError(f"{self._file} has {names}. Give --column the whole heading of one.")
        if not columns:
            hint = did_you_mean(name, cells) or f" It has {listed(filter(None, cells))}."
            raise UsageError(f"{self._file} has no column {name}.{hint}")
        if wanted in ("student", "id", "identifier", "full name"):
            raise UsageError(f"{name} says who is who in {self._file}. Choose another --column.")
        return columns[0]

    def _maximum_after(self, column: int) -> str:
        """The number in every cell of the next column, if this column has only numbers, else ""."""
        if column + 1 == len(self._sheet.headings):
            return ""
        grades = {person.row.cells[column] for person in self._people} - {""}
        first, *others = {person.row.cells[column + 1] for person in self._people}
        return first if not others and all(map(_POINTS.fullmatch, [first, *grades])) else ""

    def _most_points(self) -> str:
        if self._site == "Moodle":
            return self._maximum_after(self._column)
        above = (row for row in self._sheet.rows if row.line < self._people[0].row.line)
        return next(filter(_POINTS.fullmatch, (row.cells[self._column] for row in above)), "")

    def _written(self, grade: float) -> str:
        """A grade with the decimal mark that the file uses."""
        most = self._most_points()
        has_comma = "," in most or ("." not in most and self._sheet.delimiter == ";")
        return grade_text(grade).replace(".", "," if has_comma else ".")


def _sheet(raw: bytes) -> Sheet:
    with suppress(NoHeader):
        return Sheet(raw, lambda headings: _is_canvas(headings) or "identifier" in headings)
    return Sheet(raw, lambda headings: sum(map(bool, headings)) >= 4)


def _is_canvas(headings: list[str]) -> bool:
    return "id" in headings and bool({"student", "sis user id", "sis login id"} & set(headings))


def _called(who: ListedStudent | Entry | Skipped) -> str:
    return with_id(who.name, who.id if isinstance(who, ListedStudent) else who.hand_in.id)
