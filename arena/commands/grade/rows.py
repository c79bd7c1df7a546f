"""Finds whose bot belongs to each row of a gradebook."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from arena.classroom.authors import identity_of, submitters_of
from arena.classroom.class_list import ClassList, Listed
from arena.classroom.directory import Directory, KnownAs
from arena.classroom.matching import Doubt, match_all
from arena.entries.entry import Entry, Skipped
from arena.records.people import Identity, Student
from arena.records.reasons import ReasonKind
from arena.text.names import is_same_name

Author = tuple[Entry | Skipped, Student | None]
"""A bot, with one of its students if a league or a roster names them."""


class RowMatch(NamedTuple):
    listed: Listed
    author: int | Doubt[int] | None
    """The author's place in the list. A doubt's candidates are such places too."""
    by_group: bool = False
    """Whether the row matches only because its Moodle group is the bot's."""


def match_rows(gradebook: ClassList, authors: Sequence[Author]) -> list[RowMatch]:
    """Match each row. A student who is in two sections has two."""
    people: list[KnownAs] = []
    owners: list[int] = []
    for place, (bot, student) in enumerate(authors):
        found = [student.identities] if student else submitters_of(bot)
        people += found
        owners += [place] * len(found)
    known = Directory(people)
    once = {listed.student.identities[0]: listed.student.identities for listed in gradebook.people}

    def author_of(person: KnownAs, match: int | Doubt[int] | None) -> int | Doubt[int] | None:
        if isinstance(match, Doubt):
            return Doubt(match.why, [owners[place] for place in match.candidates])
        if match is None:
            return None
        # A name alone will do only where a class list has shown that it is one student's.
        has_id = match in known.with_site_id(person) + known.with_id_and_name(person)
        if has_id or authors[owners[match]][1]:
            return owners[match]
        return Doubt("the name fits, but the number does not", [owners[match]])

    arrivals = list(once.values())
    found_for = dict(zip(once, map(author_of, arrivals, match_all(arrivals, known)), strict=True))
    matches = [RowMatch(row, found_for[row.student.identities[0]]) for row in gradebook.people]
    return _with_groups(gradebook, matches, authors) if gradebook.site == "Moodle" else matches


def _with_groups(
    worksheet: ClassList, matches: list[RowMatch], authors: Sequence[Author]
) -> list[RowMatch]:
    """Give a Moodle group's bot to those of the group who have none of their own."""
    matched = {match.author for match in matches if isinstance(match.author, int)}
    groups = [
        place
        for place, (bot, student) in enumerate(authors)
        if place not in matched and not (student and (student.on_roster or student.team))
        if bot.hand_in.site == "Moodle"
    ]
    known = Directory([[Identity(identity_of(authors[place][0]).name)] for place in groups])
    if (column := _column_of_groups(worksheet, known)) is None:
        return matches
    sizes = Counter(match.listed.row.cells[column] for match in matches)

    def with_group(match: RowMatch) -> RowMatch:
        name = match.listed.row.cells[column]
        places = [groups[place] for place in known.with_name(name)]
        if not places or (isinstance(match.author, int) and has_own_grade(*authors[match.author])):
            return match
        if len(places) > 1 or (is_same_name(name, "Default group") and sizes[name] > 1):
            return match._replace(author=Doubt("several could be in that group", places))
        return RowMatch(match.listed, places[0], by_group=True)

    return list(map(with_group, matches))


def has_own_grade(bot: Entry | Skipped, student: Student | None) -> bool:
    """Whether something was handed in, or the teacher has decided about the student."""
    if student is None or student.removed or student.override:
        return True
    return isinstance(bot, Entry) or bot.kind is not ReasonKind.MISSING


def _column_of_groups(worksheet: ClassList, groups: Directory) -> int | None:
    """The column `Group`. In another language, it is the one that names most of the bots."""
    headings = worksheet.sheet.headings
    if worksheet.has_english_headings:
        return headings.index("group") if "group" in headings else None
    hits = Counter(
        column
        for student, row in worksheet.people
        for column, cell in enumerate(row.cells[: len(headings)])
        if cell and cell != student.name and groups.with_name(cell)
    )
    return max(hits, key=hits.__getitem__, default=None)
