"""The names that a league's site shows with `--real-names`. None of them holds an id."""

import re
from collections.abc import Sequence

from arena.classroom.records import Member
from arena.entries.naming import as_suffix
from arena.report.aliases import Person, numbered_namesakes
from arena.report.redaction import NameSwapper

_NUMBER_OR_ADDRESS = re.compile(r"\d{5}|@")


def real_names(members: Sequence[Member]) -> dict[int, str]:
    """Each member's name, by their number. One whose name would show an id is missing."""
    # Namesakes are numbered in the order of these ids.
    people = {
        member.number: Person(member.name, id_in_name(member) or member.id) for member in members
    }
    numbered = numbered_namesakes({who: who.id for who in people.values()})
    names = {number: numbered.get(who, who.name) for number, who in people.items()}
    return {
        member.number: names[member.number]
        for member in members
        if not _shows_an_id(names[member.number], _ids_of(member))
    }


def _ids_of(member: Member) -> list[str]:
    """Every number, login and address that the league has for a member."""
    of_students = (who for student in member.students for who in student.identities)
    return [
        id
        for who in (*member.team_names, *of_students)
        if who.id
        for id in (who.id, *who.id.split())
    ]


def id_in_name(member: Member) -> str:
    """The id that was added to a member's name to tell them from a namesake, or ""."""
    return next((id for id in _ids_of(member) if member.name.endswith(f"-{as_suffix(id)}")), "")


def _shows_an_id(name: str, ids: Sequence[str]) -> bool:
    if _NUMBER_OR_ADDRESS.search(name) or re.sub(r" \(\d+\)$", "", name) in ids:
        return True
    return NameSwapper([Person("", id) for id in ids], {}).swap(name) != name
