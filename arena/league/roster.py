"""Reads who is in a class from a CSV file, such as a gradebook's export."""

import re
from contextlib import suppress
from pathlib import Path

from arena.classroom.records import Identity
from arena.errors import UsageError
from arena.text.csv_reading import NoHeader, NotASheet, Row, Sheet, heading, plain_id

_NAMES = ("full name", "student name", "name", "student", "team", "team name")
_GIVEN_NAMES = ("first name", "firstname", "given name")
_FAMILY_NAMES = ("last name", "lastname", "surname", "family name")
_IDS = ("id", "student id", "sid", "id number", "student number", "orgdefinedid", "identifier")
_LOGINS = ("username", "sis login id", "github username", "email", "email address")
_NOT_PEOPLE = ("points possible", "student, test", "test student")
_SUMS = ("total", "sum", "average")
_PARTICIPANT = re.compile(r"([^\W\d]{2,}\D*?) ?(\d+)")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


def read_roster(file: Path) -> list[list[Identity]]:
    """Return each person's name and id, followed by the logins that a download may use."""
    try:
        people = _people(file.read_bytes())
    except OSError as error:
        raise UsageError(f"{file} cannot be read: {error.strerror}.") from None
    except NoHeader:
        raise UsageError(
            f"{file} has no column of names. Put a header above them, such as: name,id"
        ) from None
    except NotASheet as error:
        raise UsageError(f"{file} {error}.") from None
    if not people:
        raise UsageError(f"{file} lists nobody. Put a name on each line below the header.")
    return people


def _people(raw: bytes) -> list[list[Identity]]:
    with suppress(NoHeader):
        sheet = Sheet(raw, _has_names)
        return _without_repeats(
            [(row, person) for row in sheet.rows if (person := _person(sheet, row))]
        )
    # Moodle's worksheet in another language: "Teilnehmer/in 4567", and then the name.
    sheet = Sheet(raw, lambda cells: len(cells) > 2 and all(cells[:3]))
    matches = [_PARTICIPANT.fullmatch(row.cells[0]) for row in (sheet.header, *sheet.rows)]
    if matches[0] or not all(matches[1:]) or len({match[1] for match in matches if match}) != 1:
        raise NoHeader
    numbers = [match[2] for match in matches if match]
    return [
        [Identity(row.cells[1], number, "Moodle")]
        for row, number in zip(sheet.rows, numbers, strict=True)
    ]


def _has_names(headings: list[str]) -> bool:
    return not set(headings).isdisjoint((*_NAMES, *_FAMILY_NAMES))


def _person(sheet: Sheet, row: Row) -> list[Identity]:
    cells = dict(zip(sheet.headings, row.cells, strict=False))

    def first(headings: tuple[str, ...]) -> str:
        return next((cells[column] for column in headings if column in cells), "")

    given, family = first(_GIVEN_NAMES), first(_FAMILY_NAMES)
    name = f"{given} {family}" if given and family else first(_NAMES) or given or family
    logins = [cells[column].lstrip("#") for column in _LOGINS if cells.get(column)]
    id = plain_id(first(_IDS).lstrip("#")) or next(iter(logins), "")
    # Canvas gives every student an id, and "Points Possible", in any language, none.
    is_remark = "sis user id" in cells or heading(name) in _SUMS or not any(map(str.isalnum, name))
    if heading(name) in _NOT_PEOPLE or (is_remark and not id):
        return []
    if not name:
        raise NotASheet(f"has an id but no name in line {row.line}. Add one, or delete the line")
    if _ROUNDED.fullmatch(id):
        raise NotASheet(f"has the id {id} in line {row.line}, which was rounded. Export it again")
    participant = _PARTICIPANT.fullmatch(id) if id == cells.get("identifier") else None
    who = Identity(name, participant[2], "Moodle") if participant else Identity(name, id)
    return [who, *(Identity(login, login) for login in logins if not participant)]


def _without_repeats(rows: list[tuple[Row, list[Identity]]]) -> list[list[Identity]]:
    """List once whoever is in two sections, and refuse what would mix two people up."""
    seen: dict[str, tuple[Row, list[Identity]]] = {}
    for row, person in rows:
        who = person[0]
        earlier, other = seen.setdefault(who.id or who.name, (row, person))
        if earlier is not row and (other[0] != who or not who.id):
            raise NotASheet(
                f"has {who.id or who.name} in lines {earlier.line} and {row.line}. "
                "Give each person one line, and an id of their own"
            )
    return [person for _, person in seen.values()]
