"""Brings a league's students and teams into line with a roster."""

from collections import defaultdict
from sqlite3 import Connection
from typing import Literal, NamedTuple

from arena.classroom import writing
from arena.classroom.class_list import ClassList
from arena.classroom.database import transaction
from arena.classroom.directory import Directory
from arena.classroom.league import League
from arena.classroom.matching import Doubt, match_all
from arena.classroom.newcomers import Newcomers
from arena.classroom.records import NOBODY, Member, Who, read_members, read_meta
from arena.classroom.repairs import become_team, set_name
from arena.errors import ArenaError
from arena.records.people import Identity, Student
from arena.text.english import first_lines, with_id
from arena.text.names import could_be_renamed, is_same_name


class Change(NamedTuple):
    kind: Literal["joined", "left", "returned", "renamed", "moved", "section", "unlisted"]
    name: str
    old: str = ""
    """The name, team or section before the change. `new` is the one after it."""
    new: str = ""


def apply_roster(league: League, roster: ClassList, new: bool) -> list[Change]:
    with transaction(league.folder, write=True) as db:
        return enroll(db, roster, new)


def teams_column(league: League) -> str:
    """The heading that the teacher last named for the roster's teams, or ""."""
    with transaction(league.folder) as db:
        return read_meta(db, "teams")


def enroll(db: Connection, roster: ClassList, new: bool = False) -> list[Change]:
    """Apply a roster, or raise if it is not certain who is who. With `new`, such people join.

    If the roster was read with no column of teams, everyone stays in the team that they are in.
    """
    listed, newcomers, has_teams = roster.students(), Newcomers(db), bool(roster.teams)
    if has_teams:
        writing.set_meta(db, "teams", roster.teams)
        _adopt_teams(db, listed)
    members = [member for member in read_members(db) if not member.is_guest]
    known = [Who(member, student) for member in members for student in member.students]
    places = _match(roster, listed, known, new)
    matches = [None if place is None else known[place] for place in places]
    teams, changes = _teams(db, listed, matches, members, newcomers) if has_teams else ({}, [])
    for student, who in zip(listed, matches, strict=True):
        team = teams.get(student.team, NOBODY)
        if who is None:
            newcomers.add_student(student.identities, True, team, student.section)
            changes.append(Change("joined", student.name, new=student.team))
            continue
        changes += _update(db, who, student, roster.has_sections, newcomers)
        if has_teams and team != (who.member.number if who.member.is_team else NOBODY):
            changes.append(_move(db, who, team, student.team, newcomers))
    for place in sorted(set(range(len(known))).difference(places)):
        changes += _absent(db, known[place])
    return changes


def _adopt_teams(db: Connection, listed: list[Student]) -> None:
    """Make teams of the members that were taken for one student, but have a team's name."""
    team_names = Directory([[Identity(name)] for name in {s.team for s in listed} - {""}])
    people = Directory([student.identities for student in listed])
    members = read_members(db)
    teams = Directory([member.team_names for member in members if member.is_team])
    adopted: set[int] = set()
    for member in members:
        places = set(team_names.with_name(member.name)) - adopted
        is_taken = people.with_name(member.name) or teams.with_name(member.name)
        if places and member.students and not (member.is_team or member.is_guest or is_taken):
            become_team(db, member)
            adopted |= places


def _match(
    roster: ClassList, listed: list[Student], known: list[Who], new: bool
) -> list[int | None]:
    directory = Directory([who.identities for who in known])
    matches = match_all([student.identities for student in listed], directory)
    taken = {place for place in matches if isinstance(place, int)}
    for index, student in enumerate(listed):
        # The teacher's own list may give a known id to a changed name, or to somebody else.
        holders = [p for p in directory.with_list_id(student.identities[:1]) if p not in taken]
        if holders and not isinstance(matches[index], int):
            is_renamed = could_be_renamed(known[holders[0]].name, student.name)
            if is_renamed and len(holders) == 1 and not directory.with_name(student.name):
                matches[index] = holders[0]
                taken.add(holders[0])
            elif matches[index] is None:
                matches[index] = Doubt("the id is known, but with another name", holders)
    doubts = [
        f"  {with_id(student.name, student.id)}: {match.why} "
        f"({' or '.join(known[place].name for place in match.candidates)})"
        for student, match in zip(listed, matches, strict=True)
        if isinstance(match, Doubt)
    ]
    if doubts and not new:
        lines = [f"Nothing was changed. In {roster.file}, it is not certain who these are:"]
        way_out = (
            "Correct the file, or the league with `league rename`. Or add --new to take them as "
            "new students, and then join any two who are one with `league merge`."
        )
        raise ArenaError("\n".join([*lines, *first_lines(doubts, 20), way_out]))
    return [None if isinstance(match, Doubt) else match for match in matches]


def _teams(
    db: Connection,
    listed: list[Student],
    matches: list[Who | None],
    members: list[Member],
    newcomers: Newcomers,
) -> tuple[dict[str, int], list[Change]]:
    """Find or make each of the roster's teams. Returns their numbers by the roster's names."""
    teams = [member for member in members if member.is_team]
    known = Directory([team.team_names for team in teams])
    students: dict[str, set[int]] = defaultdict(set)
    for student, who in zip(listed, matches, strict=True):
        if student.team:
            students[student.team] |= {who.student.number} if who and who.student else set()
    numbers: dict[str, int] = {}
    for name in students:
        for team in (teams[place] for place in known.with_name(name)):
            # A name that a team once had is still its name only to those who are in it.
            is_theirs = any(student.number in students[name] for student in team.students)
            if is_theirs or is_same_name(team.name, name) or len(team.team_names) == 1:
                numbers.setdefault(name, team.number)
            else:
                _drop_name(db, team, name)
    # A team that has a new name and all the same students is the same team.
    still_listed, everyone = set(numbers.values()), set().union(*students.values())
    unlisted = {
        frozenset(s.number for s in team.enrolled) & everyone: team
        for team in teams
        if team.number not in still_listed
    }
    changes = []
    for name in [name for name in students if name not in numbers]:
        if students[name] and frozenset(students[name]) in unlisted:
            team = unlisted[frozenset(students[name])]
            set_name(db, Who(team, None), newcomers.free_name(Identity(name), team.name))
            writing.remember(db, Identity(name), team=team.number)
            changes.append(Change("renamed", name, team.name, name))
            numbers[name] = team.number
        else:
            numbers[name] = newcomers.add_team(name)
    return numbers, changes


def _drop_name(db: Connection, team: Member, name: str) -> None:
    """Let an old name no longer mean a team, since the roster gives it to others."""
    rows = [(team.number, who.name) for who in team.team_names if is_same_name(who.name, name)]
    db.executemany("DELETE FROM identities WHERE team = ? AND name = ?", rows)
    writing.remember(db, Identity(team.name), team=team.number)


def _update(
    db: Connection, who: Who, listed: Student, has_sections: bool, newcomers: Newcomers
) -> list[Change]:
    """Give a known student the roster's ids, name and section."""
    assert who.student
    student, changes = who.student, []
    # A name that an earlier roster had is no news, so the teacher's own `rename` stays.
    is_known = Directory([student.identities]).is_called(0, listed.name)
    if listed.name != student.name and not (is_known and student.on_roster):
        name = newcomers.free_name(listed.identities[0], instead_of=student.name)
        if name != student.name:
            set_name(db, who, name)
            changes.append(Change("renamed", name, student.name, name))
    for identity in listed.identities:
        if identity not in student.identities or identity.site == "Moodle":
            writing.remember(db, identity, student=student.number)
    section = listed.section if has_sections else student.section
    if section != student.section:
        changes.append(Change("section", student.name, student.section, section))
        writing.log_about(db, who, "section", f"{student.section or 'none'} became {section}")
    if student.has_left:
        changes.append(Change("returned", student.name))
        writing.log_about(db, who, "returned", "on the roster again")
    query = "UPDATE students SET section = ?, on_roster = 1, has_left = 0 WHERE student = ?"
    db.execute(query, (section, student.number))
    return changes


def _move(db: Connection, who: Who, team: int, team_name: str, newcomers: Newcomers) -> Change:
    """Move a student to a team, or with `NOBODY` to a member of their own. No bot moves along."""
    assert who.student
    number, old = who.student.number, who.student.team
    query = "SELECT name, own_member FROM students WHERE student = ?"
    name, own = db.execute(query, [number]).fetchone()
    if not team:
        own = own or newcomers.add_member(name)
    row = (team or own, own, number)
    db.execute("UPDATE students SET member = ?, own_member = ? WHERE student = ?", row)
    writing.log_about(db, who, "moved", f"from {old or 'no team'} to {team_name or 'no team'}")
    return Change("moved", name, old, team_name)


def _absent(db: Connection, who: Who) -> list[Change]:
    """Handle a student whom the roster lacks. Whoever joined by handing in stays."""
    assert who.student
    if who.student.has_left or (who.student.removed and not who.student.on_roster):
        return []
    if not who.student.on_roster:
        return [Change("unlisted", who.name)]
    db.execute("UPDATE students SET has_left = 1 WHERE student = ?", [who.student.number])
    writing.log_about(db, who, "left", "no longer on the roster")
    return [Change("left", who.name, old=who.student.team)]
