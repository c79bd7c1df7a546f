"""Reads who is in a class from a CSV file: a roster, a Canvas gradebook or a Moodle worksheet."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.classroom.directory import Directory
from arena.errors import UsageError
from arena.records.people import LONGEST_ID, Identity, Student
from arena.text.csv_reading import NoHeader, NotASheet, Row, Sheet, heading, plain_id
from arena.text.decoding import read_at_most
from arena.text.english import counted, did_you_mean, listed
from arena.text.names import given_name_first
from arena.text.printable import one_line

ASSIGNMENT = re.compile(r"(.*?) ?\(\d+\)")
"""The heading of an assignment's column in Canvas's gradebook."""

_MOST_BYTES = 20 * 10**6
_MOST_STUDENTS = 20_000
_MOST_WORDS = 20

_NAMES = ("full name", "student name", "name", "student", "team", "team name")
_GIVEN_NAMES = ("first name", "firstname", "given name")
_FAMILY_NAMES = ("last name", "lastname", "surname", "family name")
_IDS = ("id", "student id", "sid", "id number", "student number", "orgdefinedid", "identifier")
_SCHOOL_IDS = ("sis user id", "user id")
"""The school's own id, in a list that has Canvas's as well."""
_LOGINS = ("username", "sis login id", "login id", "github username", "email", "email address")
_SECTIONS = ("section", "sections", "section name", "group", "groups")
_NOT_PEOPLE = ("points possible", "student, test", "test student")
_NO_TEAM = ("default group", "none", "no team", "no group", "n/a", "na", "solo", "alone")
_LIKE_TEAMS = ("team", "teams", "team name", "group name", "group")
_SUMS = ("total", "sum", "average")
_PARTICIPANT = re.compile(r"([^\W\d]{2,}\D*?) ?(\d+)")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


class Listed(NamedTuple):
    student: Student
    row: Row


class ClassList:
    """The people in a file. `teams` is the heading of the column that has their teams.

    Raises NoHeader if no row of the file says where the names are.
    """

    def __init__(self, file: Path, teams: str | None = None, is_gradebook: bool = False) -> None:
        self.file, self.teams, self._is_gradebook = file, teams, is_gradebook
        try:
            self.sheet, self._participants = _sheet(read_at_most(file, _MOST_BYTES, "a class list"))
            self.site = self._site()
            """The site whose ids the list has, or "" if it was made by hand."""
            self._teams = None if teams is None else self._column_of_teams(teams)
            self.people = _with_one_spelling_of_each_team(list(self._people()))
        except NoHeader:
            raise
        except NotASheet as error:
            raise UsageError(f"{file} {error}.") from None

    def students(self) -> list[Student]:
        """List once whoever is in two sections, and refuse what would mix two people up."""
        seen: dict[str, Listed] = {}
        for student, row in self.people:
            key = student.identities[0].id or student.name
            earlier, first_row = seen.setdefault(key, Listed(student, row))
            if first_row is row:
                continue
            lines = f"in lines {first_row.line} and {row.line}"
            if earlier.name != student.name or not student.id:
                raise UsageError(
                    f"{self.file} has {key} {lines}. "
                    "Give each person one line, and an id of their own."
                )
            if earlier.team != student.team:
                raise UsageError(
                    f"{self.file} puts {student.name} in two teams, {lines}. Keep one."
                )
            sections = ", ".join(filter(None, dict.fromkeys([earlier.section, student.section])))
            seen[key] = Listed(replace(earlier, section=sections), first_row)
        return [student for student, _ in seen.values()]

    def has_column(self, title: str) -> bool:
        return bool(heading(title)) and heading(title) in self.sheet.headings

    @property
    def has_english_headings(self) -> bool:
        """Whether Moodle's worksheet is in English. In other languages, columns go by position."""
        return "identifier" in self.sheet.headings

    @property
    def has_sections(self) -> bool:
        return bool(self._section_headings())

    def _site(self) -> str:
        if self._participants is not None:
            return "Moodle"
        # A teacher's own roster may well have these two headings, but a gradebook is a site's.
        is_bare = self._is_gradebook and {"student", "id"} <= set(self.sheet.headings)
        return "Canvas" if is_bare or _is_canvas(self.sheet.headings) else ""

    def _section_headings(self) -> tuple[str, ...]:
        titles = set(self.sheet.headings) - {self._teams}
        return tuple(title for title in _SECTIONS if title in titles)

    def _column_of_teams(self, title: str) -> str:
        if not self.has_column(title):
            titles = self.sheet.header.cells
            hint = did_you_mean(title, titles) or f" It has {listed(filter(None, titles))}."
            raise UsageError(f"{self.file} has no column {title} for the teams.{hint}")
        return heading(title)

    def _people(self) -> Iterator[Listed]:
        if len(self.sheet.rows) > _MOST_STUDENTS:
            raise NotASheet(f"has over {_MOST_STUDENTS:,} rows. Split the class")
        sections = self._section_headings()
        for row in self.sheet.rows:
            cells: dict[str, str] = {}
            for title, cell in zip(self.sheet.headings, row.cells, strict=False):
                cells.setdefault(title, cell)
            if not (identities := self._identities(row, cells)):
                continue
            team = "" if self._teams is None else cells[self._teams]
            if heading(team) in _NO_TEAM or not any(map(str.isalnum, team)):
                team = ""
            section = _first(cells, sections)
            _require_short(row, identities, team, section)
            has_more = any(row.cells[len(self.sheet.headings) :])
            if has_more and self.sheet.delimiter == "," and not self.site:
                raise NotASheet(
                    f"has more cells in line {row.line} than headings. "
                    'A name with a comma needs quotes, as in "Doe, Jane"'
                )
            known = tuple(Identity(*map(one_line, who)) for who in dict.fromkeys(identities))
            yield Listed(Student(known[0].name, known, one_line(section), one_line(team)), row)

    def _identities(self, row: Row, cells: dict[str, str]) -> list[Identity]:
        """What a row calls its person, with the main id first. Empty if the row is nobody's."""
        logins = [cells[title].lstrip("#") for title in _LOGINS if cells.get(title)]
        name, school_id = _name_in(cells), plain_id(_first(cells, _IDS).lstrip("#"))
        if self._participants is not None:
            if not (participant := _PARTICIPANT.fullmatch(row.cells[self._participants])):
                return []
            # With anonymous marking there is no name, and a download says "Participant" for it.
            in_english = self.has_english_headings
            name = name or (participant[1] if in_english else row.cells[self._participants + 1])
            ids = [(participant[2], "Moodle"), (plain_id(cells.get("id number", "")), "")]
        elif self.site == "Canvas":
            canvas_id = plain_id(_first(cells, ("canvas user id", "id")))
            if not canvas_id:  # Such as "Points Possible", in any language.
                return []
            name = given_name_first(name) if "canvas user id" in cells else name or row.cells[0]
            ids = [(canvas_id, "Canvas"), (plain_id(_first(cells, _SCHOOL_IDS)), "")]
        elif "github username" in cells and not name:
            name = cells.get("identifier", "")
            ids = [(next(iter(logins), ""), "")]
        else:
            # GitHub Classroom's identifier is often the name by which the teacher knows them.
            logins += [school_id] if "github username" in cells and school_id else []
            ids = [(school_id or next(iter(logins), ""), "")]
        main_id = ids[0][0]
        is_remark = heading(name) in _SUMS or not any(map(str.isalnum, name))
        if heading(name) in _NOT_PEOPLE or (is_remark and not main_id):
            return []
        if not name:
            raise NotASheet(
                f"has an id but no name in line {row.line}. Add one, or delete the line"
            )
        if _ROUNDED.fullmatch(main_id):
            raise NotASheet(
                f"has the id {main_id} in line {row.line}, which was rounded. Export it again"
            )
        others = [(id, site) for id, site in ids[1:] if id and not _ROUNDED.fullmatch(id)]
        return [
            *(Identity(name, id, site) for id, site in (ids[0], *others)),
            *(Identity(login, login) for login in logins),
        ]


def read_roster(file: Path, teams: str | None = None) -> ClassList:
    try:
        roster = ClassList(file, teams)
    except NoHeader:
        raise UsageError(
            f"{file} has no column of names. Put a header above them, such as: name,id"
        ) from None
    if not roster.students():
        raise UsageError(f"{file} lists nobody. Put a name on each line below the header.")
    return roster


def names_as_read(roster: ClassList) -> str:
    """Show a few names. Those beyond ASCII come first, as a wrong encoding would spoil them."""
    students = roster.students()
    names = [student.name for student in sorted(students, key=lambda s: s.name.isascii())]
    teams = {student.team for student in students} - {""}
    in_teams = f" in {counted(len(teams), 'team')}" if teams else ""
    advice = "" if names[0].isascii() else " If a name looks wrong, save the file as UTF-8."
    columns = zip(roster.sheet.header.cells, roster.sheet.headings, strict=True)
    column = next((title for title, plain in columns if plain in _LIKE_TEAMS), "")
    if column and roster.teams is None:
        advice += f" If its column {column} has teams that hand in together, name it with --teams."
    return (
        f"{roster.file} lists {counted(len(names), 'student')}{in_teams}, such as "
        f"{'; '.join(names[:3])}.{advice}"
    )


def _with_one_spelling_of_each_team(people: list[Listed]) -> list[Listed]:
    names = list(dict.fromkeys(student.team for student, _ in people if student.team))
    known = Directory([[Identity(name)] for name in names])
    first = {name: names[known.with_name(name)[0]] for name in names}
    return [
        Listed(replace(student, team=first.get(student.team, "")), row) for student, row in people
    ]


def _sheet(raw: bytes) -> tuple[Sheet, int | None]:
    """Read the table. If it is Moodle's worksheet, also return the column of its participants."""
    with suppress(NoHeader):
        sheet = Sheet(raw, _is_header)
        if "identifier" in sheet.headings and "github username" not in sheet.headings:
            return sheet, _participants_in(sheet, sheet.headings.index("identifier"))
        return sheet, None
    # Moodle's worksheet in another language: "Teilnehmer/in 4567", and then the name.
    sheet = Sheet(raw, lambda headings: sum(map(bool, headings)) >= 3)
    for column in range(len(sheet.headings) - 1):
        is_heading = not _PARTICIPANT.fullmatch(sheet.header.cells[column])
        if is_heading and _participants_in(sheet, column) is not None:
            return sheet, column
    raise NoHeader


def _participants_in(sheet: Sheet, column: int) -> int | None:
    """Return the column if most of its cells are one word and a number, as in "Participant 45"."""
    matches = (_PARTICIPANT.fullmatch(row.cells[column]) for row in sheet.rows)
    words = Counter(match[1] for match in matches if match)
    return column if 2 * max(words.values(), default=0) >= len(sheet.rows) > 0 else None


def _is_header(headings: list[str]) -> bool:
    has_names = not set(headings).isdisjoint((*_NAMES, *_FAMILY_NAMES, "identifier"))
    return has_names or _is_canvas(headings)


def _is_canvas(headings: list[str]) -> bool:
    is_gradebook = not {"sis user id", "sis login id"}.isdisjoint(headings) or (
        "student" in headings and any(map(ASSIGNMENT.fullmatch, headings))
    )
    return "canvas user id" in headings or ("id" in headings and is_gradebook)


def _first(cells: dict[str, str], headings: tuple[str, ...]) -> str:
    return next((cells[title] for title in headings if title in cells), "")


def _name_in(cells: dict[str, str]) -> str:
    given, family = _first(cells, _GIVEN_NAMES), _first(cells, _FAMILY_NAMES)
    if (
        not given
        and family
        and not set(family.split()) < set(re.split("[, ]+", cells.get("name", "")))
    ):
        given = cells.get("name", "")  # Beside a surname, "Name" is the given name.
    return f"{given} {family}" if given and family else _first(cells, _NAMES) or given or family


def _require_short(row: Row, identities: list[Identity], *others: str) -> None:
    texts = [*others, *(text for who in identities for text in who)]
    if (
        any(len(text) > LONGEST_ID for text in texts)
        or len(identities[0].name.split()) > _MOST_WORDS
    ):
        raise NotASheet(
            f"has a name or an id of over {LONGEST_ID} characters or {_MOST_WORDS} words in line "
            f"{row.line}. Shorten it"
        )
