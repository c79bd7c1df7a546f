"""Where each feedback page goes. Moodle hands a page to whoever has its folder's number."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from arena.classroom.authors import readings_of
from arena.classroom.class_list import ClassList
from arena.commands.feedback.readers import Reader
from arena.commands.grade.rows import match_rows
from arena.course_sites.moodle import Owner, folder_for, owners_of
from arena.entries.naming import safe_file_name, safe_name
from arena.text.names import is_same_name, is_team_name


def moodle_folders(readers: Sequence[Reader], worksheet: ClassList | None) -> list[list[str]]:
    """The folders of each reader, under only those numbers that are surely a participant's."""
    if worksheet:
        folders = defaultdict(list)
        for (student, _), author, _ in match_rows(worksheet, [reader[:2] for reader in readers]):
            if isinstance(author, int):
                folders[author].append(folder_for(student.name, student.identities[0].id))
        return [folders[place] for place in range(len(readers))]
    # An assignment is for groups or it is not, so one group's folder puts all numbers in doubt.
    has_groups = any(_is_a_group(owner, reader) for reader in readers for owner in _owners(reader))
    owners = [
        [
            owner
            for owner in _owners(reader)
            if owner.number
            and _is_named_after(owner, reader)
            and (_is_copy(owner, reader) or not has_groups)
        ]
        for reader in readers
    ]
    claims = Counter(owner.number for own in owners for owner in own)
    return [[owner.folder for owner in own if claims[owner.number] == 1] for own in owners]


def paths_of(readers: Sequence[Reader], folders: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each reader's paths: in their Moodle folders, or else under their name."""
    taken: set[str] = set()

    def unused(stem: str) -> str:
        path, number = f"{stem}.html", 1
        while path.casefold() in taken:
            number += 1
            path = f"{stem}-{number}.html"
        taken.add(path.casefold())
        return path

    bearers = Counter(name_of(reader).casefold() for reader in readers)

    def plain(reader: Reader) -> str:
        name, id = name_of(reader), reader.student.id if reader.student else reader.bot.hand_in.id
        return safe_name(f"{name}-{id}" if id and bearers[name.casefold()] > 1 else name)

    return [
        [unused(f"{safe_file_name(folder)}/feedback") for folder in own] or [unused(plain(reader))]
        for reader, own in zip(readers, folders, strict=True)
    ]


def name_of(reader: Reader) -> str:
    return (reader.student or reader.bot).name


def _owners(reader: Reader) -> list[Owner]:
    return owners_of(reader.bot.hand_in.download_names)


def _is_copy(owner: Owner, reader: Reader) -> bool:
    """Whether a folder is one student's copy of a team's work, as `Team Red-Jane Doe` is."""
    return owner.name.startswith(f"{reader.bot.name}-")


def _is_a_group(owner: Owner, reader: Reader) -> bool:
    if _is_copy(owner, reader):
        return False
    students = reader.bot.hand_in.students
    names_no_student = bool(students) and not any(
        _is_named_after(owner, reader._replace(student=student)) for student in students
    )
    is_a_teams_folder = names_no_student and bool(students[0].team)
    return is_a_teams_folder or is_team_name(owner.name) or not owner.number


def _is_named_after(owner: Owner, reader: Reader) -> bool:
    """Whether a folder has the reader's name. With no class list, its name is all that is known."""
    return reader.student is None or any(
        is_same_name(name, who.name, any_order=True)
        for name in readings_of(owner.name)
        for who in reader.student.identities
    )
