"""Who gets a feedback page, and with which grade."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.commands.grade.by_league import leagues_of
from arena.commands.grade.field import GRADING, games_needed
from arena.commands.grade.judging import judge
from arena.commands.grade.result import grade_text
from arena.commands.grade.students import grade_students, reason_for_student, why_too_late
from arena.commands.grade.terms import stored_terms
from arena.entries.entry import Entry, Skipped
from arena.records.hand_in import HandIn
from arena.records.people import Student
from arena.records.reasons import Reason
from arena.records.role import Role
from arena.report.aliases import author_of
from arena.store.reader import StoredRun
from arena.tournament.listener import Listener


class ShownGrade(NamedTuple):
    grade: str
    """The number, or "" if there is none yet."""
    best: str
    reason: str
    late: bool


class Reader(NamedTuple):
    bot: Entry | Skipped
    student: Student | None = None
    grade: ShownGrade | None = None
    paths: Sequence[str] = ()
    """Where their page goes."""
    too_late: Reason | None = None
    """Why a grading does not count a bot that played, if so."""

    @property
    def reason(self) -> Reason | None:
        """Why the reader's newest work does not count, if it does not."""
        if self.grade and not self.grade.grade:
            return None  # While a grade is held back, what the run says may be out of date.
        if self.student and self.student.removed:
            return Reason.of_removal(self.student.removed)
        if isinstance(self.bot, Skipped):
            return Reason(self.bot.kind, self.bot.reason)
        in_league = self.bot.hand_in.in_league
        return in_league.kept_because if in_league else self.too_late

    @property
    def older_version(self) -> int:
        """The older version that played because of `reason`, or 0 if there is none."""
        in_league = self.bot.hand_in.in_league
        is_kept = in_league and in_league.kept_because and self.reason == in_league.kept_because
        return in_league.version if in_league and is_kept else 0


def students_bots(run: StoredRun) -> list[Entry | Skipped]:
    playing = (entry for entry in run.entries if entry.role is Role.STUDENT)
    entries = (entry for entry in playing if not author_of(entry).is_ours)
    return [*(entry for entry in entries if entry.name not in run.forgotten), *run.skipped]


def readers_of(run: StoredRun, listener: Listener) -> list[Reader]:
    """Each student of each bot. Whoever was removed from a team does not get the team's page."""
    readers = _graded(run, listener) or [
        Reader(bot, student)
        for bot in students_bots(run)
        for student in bot.hand_in.students or [None]
    ]
    return [
        reader._replace(
            bot=Skipped.because(Reason.of_removal(student.removed), student.name, HandIn())
        )
        if (student := reader.student) and student.team and student.removed
        else reader
        for reader in readers
    ]


def _graded(run: StoredRun, listener: Listener) -> list[Reader]:
    """The readers of a grading, under the terms that it was last graded by."""
    if GRADING not in run.meta:
        return []
    games, terms = run.meta[GRADING]["games"], stored_terms(run)
    if terms is None or run.total_games < games_needed(run, games):
        listener.note(
            f"The pages have no grades. For those, give {run.folder} to `arena grade` first."
        )
        return []
    judged, _ = judge(run, games, terms)
    leagues = leagues_of(judged, (run.folder / place for place in terms.leagues))
    graded, warnings = grade_students(judged, terms, leagues)
    for warning in warnings:
        listener.note(warning)
    best = grade_text(terms.scale.best)
    return [
        Reader(
            bot,
            student,
            ShownGrade(grade_text(row.grade), best, reason_for_student(row), row.late),
            too_late=why_too_late(bot.hand_in, terms),
        )
        for row, bot, student in graded
        if not author_of(bot).is_ours
    ]
