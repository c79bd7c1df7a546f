"""Says whose each bot is by a roster, where there is no league to say it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.classroom.authors import identity_of, match_bots
from arena.classroom.matching import Doubt
from arena.classroom.records import Member, Who
from arena.commands.grade.result import Judged, left_out
from arena.commands.grade.terms import Terms
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_name
from arena.records.hand_in import HandIn
from arena.records.lateness import days_late, is_accepted
from arena.records.people import Identity, Student
from arena.records.reasons import NEVER_HANDED_IN
from arena.text.english import with_id

_WAY_OUT = "Correct the roster or the download, as the warning on that bot says."


def with_roster(judged: Sequence[Judged], terms: Terms) -> tuple[list[Judged], list[str]]:
    """Give each bot its students, and add those who have no bot. Returns warnings too."""
    members = _members_of(terms.roster)
    matches = match_bots([each.bot for each in judged], members)
    own = defaultdict(list)
    others, warnings = [], []
    suspects: set[int] = set()
    for each, match in zip(judged, matches, strict=True):
        called = with_id(each.bot.name, each.bot.hand_in.id)
        if isinstance(match, Who):
            own[match.member.number].append(each._replace(bot=_with_students(each.bot, match)))
        elif isinstance(match, Doubt):
            warnings.append(f"It is not certain who handed in {called}: {match.why}.")
            others.append(each._replace(withheld=f"Its author is not certain. {_WAY_OUT}"))
            possible = members if match.may_be_anyone else [who.member for who in match.candidates]
            suspects.update(member.number for member in possible)
        else:
            warnings.append(f"{called} is not on the roster.")
            others.append(each)

    def rank(each: Judged) -> tuple[bool, float, int]:
        """Sorts a team's bots so that the newest that loads and was accepted comes last."""
        hand_in = each.bot.hand_in
        counts = isinstance(each.bot, Entry) and is_accepted(
            days_late(hand_in, terms.deadline), terms.late
        )
        moment = hand_in.moment(terms.deadline.tzinfo if terms.deadline else None)
        return counts, moment.timestamp() if moment else 0, hand_in.upload

    def bot_of(member: Member) -> Judged:
        if member.number in own:
            return max(own[member.number], key=rank)
        hand_in = HandIn(member.id, students=member.students)
        absent = left_out(Skipped.because(NEVER_HANDED_IN, safe_name(member.name), hand_in))
        why = f"A doubtful bot may be theirs. {_WAY_OUT}" if member.number in suspects else ""
        return absent._replace(withheld=why)

    return [*map(bot_of, members), *others], warnings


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
