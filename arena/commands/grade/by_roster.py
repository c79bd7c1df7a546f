"""Says whose each bot is by a roster, where there is no league to say it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.classroom.authors import Doubt, identity_of, match_bots
from arena.classroom.current_bots import NEVER_HANDED_IN
from arena.classroom.records import Member, Who
from arena.commands.grade.result import Judged, left_out
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_name
from arena.records.hand_in import HandIn
from arena.records.people import Identity, Student
from arena.text.english import with_id


def with_roster(
    judged: Sequence[Judged], roster: Sequence[Student]
) -> tuple[list[Judged], list[str]]:
    """Give each bot its students, and add those who have no bot. Returns warnings too."""
    members = _members_of(roster)
    matches = match_bots([each.bot for each in judged], members)
    taken: dict[int, Judged] = {}
    strays, warnings = [], []
    suspects: dict[int, str] = {}
    for each, match in zip(judged, matches, strict=True):
        called = with_id(each.bot.name, each.bot.hand_in.id)
        if isinstance(match, Who):
            number = match.member.number
            # Teammates' bots are equal, unless one of them handed in no bot.
            if number not in taken or isinstance(taken[number].bot, Skipped):
                taken[number] = each._replace(bot=_with_students(each.bot, match))
            continue
        strays.append(each)
        if isinstance(match, Doubt):
            warnings.append(f"It is not certain who handed in {called}: {match.why}.")
            possible = [who.member for who in match.candidates] or members
            suspects |= {member.number: called for member in possible}
        else:
            warnings.append(f"{called} is not on the roster.")
    for member in members:
        if member.number not in taken:
            hand_in = HandIn(member.id, students=member.students)
            absent = left_out(Skipped(safe_name(member.name), NEVER_HANDED_IN, (), hand_in))
            if doubtful := suspects.get(member.number):
                absent = absent._replace(
                    withheld=f"It is not certain whether {doubtful} is theirs."
                )
            taken[member.number] = absent
    return [*taken.values(), *strays], warnings


def _members_of(roster: Sequence[Student]) -> list[Member]:
    """The members that a league would make of a roster."""
    teams = defaultdict(list)
    for student in roster:
        if student.team:
            teams[student.team].append(student)
    members = [
        Member(number, student.name, "", (student,))
        for number, student in enumerate(roster)
        if not student.team
    ]
    return members + [
        Member(number, name, "", tuple(students), is_team=True, team_names=(Identity(name),))
        for number, (name, students) in enumerate(teams.items(), start=len(roster))
    ]


def _with_students(bot: Entry | Skipped, author: Who) -> Entry | Skipped:
    """Add the member's students. Whoever handed the bot in gains the site's id."""
    students = tuple(
        replace(student, identities=(*student.identities, identity_of(bot)))
        if student is author.student
        else student
        for student in author.member.students
    )
    return replace(bot, hand_in=replace(bot.hand_in, students=students))
