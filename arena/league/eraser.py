"""Knows one student's names and ids, and takes them out of texts, names and hand-ins."""

import re
from collections.abc import Sequence
from dataclasses import replace

from arena.classroom.guests import given_name
from arena.classroom.records import NOBODY, Member
from arena.classroom.runs import PlayedVersion
from arena.course_sites.gradescope import BETWEEN_NAMES
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_name
from arena.records.hand_in import HandIn
from arena.records.people import CLASS_CODE, Student
from arena.report.aliases import Person
from arena.report.redaction import NameSwapper
from arena.text.names import given_name_first, run_together


class StudentEraser:
    def __init__(self, student: Student, own_member: int, members: Sequence[Member]) -> None:
        self._student, self._own_member = student, own_member
        self.stand_in = f"forgotten-{student.number}"
        """The name that takes the student's place."""
        others = [s for member in members for s in member.students if s.number != student.number]
        guests = {other.name for other in others if other.is_guest}
        # A name that a classmate shares is not erased, unless that classmate is only a guest.
        others = [other for other in others if student.is_guest or not other.is_guest]
        their_names = {name for other in others for name in _spellings(other)}
        teams = (member for member in members if member.is_team and student not in member.students)
        their_names |= {team.name for team in teams}
        self._names = _spellings(student) - their_names
        self._ids = _ids(student) - {id for other in others for id in _ids(other)}
        # A classmate's name may hold this one, as Mary Jane Doe's holds Jane Doe.
        longer = (name for name in their_names if any(own in name for own in self._names))
        kept = {name: name for name in (*longer, *guests) if not self._is_joint(name)}
        swaps = dict.fromkeys(self._names, self.stand_in) | kept
        self._name_swapper = NameSwapper([], swaps)
        # In free text, one word of the name is enough to know them by, unless a classmate has it.
        words = _words(student) - {word for other in others for word in _words(other)}
        swaps = dict.fromkeys(words, self.stand_in) | swaps
        self._swapper = NameSwapper([Person("", id) for id in self._ids], swaps)

    def text(self, text: str) -> str:
        # A time may hold the same digits as an id.
        return text if HandIn(time=text).moment(None) else self._swapper.swap(text)

    def name(self, name: str) -> str:
        """Another's name, such as a team's, without the student's in it."""
        return self._name_swapper.swap(name)

    def ids(self, ids: str) -> str:
        kept = [id for id in ids.split() if id not in self._ids]
        return ids if len(kept) == len(ids.split()) else " ".join(kept)

    def is_theirs(self, name: str, played: PlayedVersion | None) -> bool:
        """Whether a run's entry was the student's alone. Its name decides if no member does."""
        if played and played.member != NOBODY:
            return played.member == self._own_member
        return name in self._names or name == self.stand_in

    def hand_in(self, hand_in: HandIn) -> HandIn:
        in_league = hand_in.in_league
        if in_league and (extension := in_league.extension):
            in_league = in_league._replace(
                extension=extension._replace(why=self.text(extension.why))
            )
        if in_league and (reason := in_league.kept_because):
            in_league = in_league._replace(
                kept_because=reason._replace(details=self.text(reason.details))
            )
        return replace(
            hand_in,
            id=self.ids(hand_in.id),
            download_names=tuple(
                name for name in hand_in.download_names if self.text(name) == name
            ),
            students=self.classmates(hand_in.students),
            in_league=in_league,
        )

    def classmates(self, students: Sequence[Student]) -> tuple[Student, ...]:
        return tuple(self._classmate(each) for each in students if not self._is_the_student(each))

    def bot(self, bot: Entry | Skipped) -> Entry | Skipped:
        """Another's bot, with nothing of the student in what is said of it."""
        notes, hand_in = tuple(map(self.text, bot.notes)), self.hand_in(bot.hand_in)
        bot = replace(bot, name=self.name(bot.name), notes=notes, hand_in=hand_in)
        return replace(bot, reason=self.text(bot.reason)) if isinstance(bot, Skipped) else bot

    def _is_the_student(self, student: Student) -> bool:
        # A roster gives them no number, and before a merge they had another.
        has_name = student.name in _spellings(self._student)
        is_sure = student.name in self._names or student.id in self._ids
        return student.number == self._student.number or (has_name and is_sure)

    def _is_joint(self, name: str) -> bool:
        """Whether a name lists the student with others, as Gradescope does."""
        return not self._names.isdisjoint(name.split(BETWEEN_NAMES))

    def _classmate(self, student: Student) -> Student:
        override = student.override and student.override._replace(
            why=self.text(student.override.why)
        )
        team, removed = self.name(student.team), self.text(student.removed)
        return replace(student, team=team, removed=removed, override=override)


def _ids(student: Student) -> set[str]:
    return {who.id for who in student.identities if who.id}


def _names(student: Student) -> set[str]:
    """What a student is called, but for logins."""
    known = [who for who in student.identities if not who.is_login]
    typed = (given_name(who.name) for who in known if who.site == CLASS_CODE)
    # A guest may have typed a plain word, such as "guest", which must stay in others' text.
    typed = (name for name in typed if " " in name or not name.islower())
    return {*typed, *(who.name for who in known if who.site != CLASS_CODE)}


def _words(student: Student) -> set[str]:
    names = _names(student)
    words = {word for name in names for word in re.findall(r"[^\W\d_]{3,}", name)}
    return {form for word in words if not word.islower() for form in (word, word.upper())}


def _spellings(student: Student) -> set[str]:
    """A student's names as lists, sites and file names write them."""
    spellings = set()
    for name in {student.name, *(who.name for who in student.identities), *_names(student)}:
        *given, family = given_name_first(name).split() or [name]
        forms = {name, safe_name(name), " ".join([*given, family])}
        if given:  # A single word in small letters could be any word.
            forms |= {f"{family}, {' '.join(given)}", *run_together(name)}
            joined = {mark.join([*given, family]) for mark in ("_", "-", ".", "", " ")}
            forms |= joined | set(map(str.lower, joined)) | set(map(str.upper, joined))
        spellings |= forms
    return spellings
