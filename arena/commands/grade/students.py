"""Gives each student their bot's grade, less any penalty, unless the teacher has set another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from arena.classroom.league import League
from arena.commands.grade.by_league import with_todays_decisions
from arena.commands.grade.by_roster import with_roster
from arena.commands.grade.result import Grade, Judged, grade_text
from arena.commands.grade.terms import Terms
from arena.entries.entry import Entry, Skipped
from arena.records.hand_in import HandIn
from arena.records.lateness import days_late, is_accepted, time_text
from arena.records.people import Student, require_section
from arena.records.reasons import Reason, ReasonKind
from arena.text.english import counted, listed


class Graded(NamedTuple):
    row: Grade
    bot: Entry | Skipped
    student: Student | None
    """None if no league or roster says whose the bot is."""


def grade_students(
    judged: list[Judged], terms: Terms, leagues: Sequence[League], section: str | None = None
) -> tuple[list[Graded], list[str]]:
    """Return a row for each student, or for each of one section's, and warnings."""
    judged, warnings = with_todays_decisions(judged, leagues, terms.late)
    if terms.roster:
        judged, about_authors = with_roster(judged, terms)
        warnings += about_authors
    graded = [
        Graded(_row(each, student, terms), each.bot, student)
        for each in judged
        for student in each.bot.hand_in.students or [None]
    ]
    for wanted in filter(None, (terms.section, section)):
        require_section([each.student for each in graded if each.student], wanted)
        graded = [each for each in graded if each.student and each.student.is_in(wanted)]
    graded.sort(key=lambda each: (each.row.name.casefold(), each.row.id))
    return graded, [*warnings, *_warnings(graded, terms)]


def reason_for_student(row: Grade) -> str:
    """The reason as its student may read it. Why a grade is held back is the teacher's to say."""
    return "Your grade is not decided yet. Ask your teacher." if row.grade is None else row.reason


def _row(judged: Judged, student: Student | None, terms: Terms) -> Grade:
    bot, row, withheld = judged
    in_league = bot.hand_in.in_league
    if student:
        id = student.id if student.team else bot.hand_in.id or student.id
        row = replace(row, name=student.name, id=id, team=student.team, section=student.section)
    if student and student.removed:
        reason = f"Left out. {Reason.of_removal(student.removed)}"
        row = Grade(row.name, row.id, 0, [], False, reason, team=row.team, section=row.section)
        withheld = ""
    else:
        row = _with_penalty(row, bot.hand_in, terms)
        if in_league and in_league.is_waiting:
            withheld = withheld or "An upload still waits for its trial. Grade the league again."
        if in_league and in_league.has_doubt:
            withheld = withheld or (
                "`league add` refused a bot that may be theirs. Add it with --as or --new, and "
                "grade the league again."
            )
    if in_league and (extension := in_league.extension):
        moved = f"The deadline was extended to {time_text(extension.until)}: {extension.why}"
        row = replace(row, reason=_sentences(row.reason, moved))
    if student and (override := student.override):
        decided = f"The teacher set this grade: {override.why}"
        return replace(row, grade=override.grade, reason=_sentences(decided, row.reason), close=[])
    if withheld:
        so_far = [row.reason] if isinstance(bot, Entry) else []
        return replace(row, grade=None, reason=_sentences("No grade yet.", withheld, *so_far))
    return row


def why_too_late(hand_in: HandIn, terms: Terms) -> Reason | None:
    """Say so if a download's bot came too late to count. A league has judged its own already."""
    days = days_late(hand_in, terms.deadline)
    if hand_in.in_league or not terms.late or is_accepted(days, terms.late):
        return None
    return Reason(ReasonKind.TOO_LATE, days_late=days, days_accepted=terms.late.days)


def _with_penalty(row: Grade, hand_in: HandIn, terms: Terms) -> Grade:
    days = days_late(hand_in, terms.deadline)
    row = replace(row, late=days > 0, days_late=days)
    if not (days and terms.late and row.earned):
        return row
    if too_late := why_too_late(hand_in, terms):
        return replace(row, grade=0, reason=_sentences(str(too_late), row.reason), close=[])
    came = f"It came {counted(days, 'day')} late"
    cost = min(row.earned, round(days * terms.late.per_day, 6))
    reason = f"{came}, which costs {grade_text(cost)} of its {grade_text(row.earned)}."
    return replace(row, grade=round(row.earned - cost, 6), reason=_sentences(row.reason, reason))


def _sentences(*texts: str) -> str:
    return " ".join(text if text.endswith((".", "!", "?", "。")) else f"{text}." for text in texts)


def _warnings(graded: list[Graded], terms: Terms) -> Iterator[str]:
    if waiting := [each.row.name for each in graded if each.row.grade is None]:
        yield f"No grade yet for {listed(waiting)}. Each one's reason says what to do."
    untimed = dict.fromkeys(
        each.row.team or each.row.name
        for each in graded
        if each.row.late and not each.bot.hand_in.time
    )
    if untimed and terms.late:
        yield f"Marked late with no time, which counts as one day: {listed(untimed)}."
