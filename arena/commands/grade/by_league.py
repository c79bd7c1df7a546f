"""Brings what a league said of its bots up to date, so that an appeal needs no new games."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arena.classroom.current_bots import in_league_of, reason_of, student_for_a_run
from arena.classroom.history import History
from arena.classroom.league import League
from arena.classroom.records import Who
from arena.commands.grade.result import Judged, left_out
from arena.entries.entry import Skipped
from arena.errors import ArenaError
from arena.records.hand_in import InLeague
from arena.records.lateness import Late
from arena.records.people import Student
from arena.records.reasons import ReasonKind
from arena.text.english import listed


def leagues_of(judged: Sequence[Judged], places: Iterable[Path]) -> list[League]:
    """Find the bots' leagues among these folders. A league is known by its id."""
    wanted = {each.bot.hand_in.in_league.league for each in judged if each.bot.hand_in.in_league}
    found: dict[str, League] = {}
    for place in places if wanted else ():
        with suppress(ArenaError):
            if (league := League(place)).id in wanted:
                found.setdefault(league.id, league)
    return list(found.values())


def with_todays_decisions(
    judged: Sequence[Judged], leagues: Sequence[League], late: Late | None
) -> tuple[list[Judged], list[str]]:
    """Apply today's names and decisions. Who was in which team stays as it was."""
    today = {league.id: _LeagueToday(league, late) for league in leagues}
    updated: list[Judged] = []
    warnings: list[str] = []
    for each in judged:
        in_league = each.bot.hand_in.in_league
        if in_league and in_league.league in today:
            updated += today[in_league.league].updated(each, in_league)
            continue
        updated.append(each)
        if in_league and not warnings:
            warnings.append(
                "The league of these bots was not found, so later extensions and overrides are "
                "missing. Give --contest the file in the league's folder."
            )
    for league in today.values():
        if league.changed:
            warnings.append(
                f"The league has changed for {listed(sorted(league.changed), 10)} since these bots "
                "were taken from it. To count that, grade the league again."
            )
        if league.overridden_earlier:
            warnings.append(
                f"The override for {listed(sorted(league.overridden_earlier), 10)} is older than "
                "the bot. It still counts, until `league override --clear` takes it back."
            )
    return updated, warnings


class _LeagueToday:
    """A league as it is now. It collects the changes that a kept grading cannot follow."""

    def __init__(self, league: League, late: Late | None) -> None:
        self._folder, histories = league.folder, league.histories(late)
        self._histories = {history.member.number: history for history in histories}
        self._students = {
            student.number: Who(history.member, student)
            for history in histories
            for student in history.member.students
        }
        self.changed: set[str] = set()
        self.overridden_earlier: set[str] = set()

    def updated(self, judged: Judged, in_league: InLeague) -> list[Judged]:
        """Return the bot with today's facts, or nothing if nobody is left whose bot it was."""
        hand_in = judged.bot.hand_in
        # Whoever was merged into another student, or forgotten, has no grade of their own.
        students = [student for student in hand_in.students if student.number in self._students]
        if not students:
            return []
        # A team that was merged into another lives on in the one that its students are in.
        history = self._histories.get(in_league.member)
        history = history or self._histories[self._students[students[0].number].member.number]
        then = history.until(in_league.newest_hand_in)
        today = in_league_of(then, in_league)
        is_same_bot = (history.member.number, then.version) == (in_league.member, in_league.version)
        hand_in = replace(
            hand_in,
            students=tuple(self._today(student, history, then) for student in students),
            in_league=today._replace(has_doubt=in_league.has_doubt and today.has_doubt),
        )
        judged = judged._replace(bot=replace(judged.bot, hand_in=hand_in))
        if history.member.removed:
            return [judged]
        if is_same_bot:
            return [self._with_todays_reason(judged, then)]
        counts = f"Version {then.version}" if then.version else "No version"
        why = f"{counts} counts now, which is not what played. Grade the league again."
        return [judged._replace(withheld=why)]

    def _with_todays_reason(self, judged: Judged, then: History) -> Judged:
        """An extension or a restoring may have left another reason why a bot does not count."""
        bot, in_league = judged.bot, judged.bot.hand_in.in_league
        assert in_league
        if isinstance(bot, Skipped) and bot.kind in (ReasonKind.TOO_LATE, ReasonKind.REMOVED):
            reason = reason_of(self._folder, then)
            assert reason
            return left_out(replace(bot, reason=str(reason), kind=reason.kind))
        if (old := in_league.kept_because) and old.kind is ReasonKind.TOO_LATE:
            in_league = in_league._replace(kept_because=reason_of(self._folder, then))
            bot = replace(bot, hand_in=replace(bot.hand_in, in_league=in_league))
        return judged._replace(bot=bot)

    def _today(self, student: Student, history: History, then: History) -> Student:
        """The student with today's name and decisions. `then` is the history as it played."""
        member, stored = self._students[student.number]
        assert stored
        today = student_for_a_run(stored, history.member)
        has_moved = member.number != history.member.number or today.has_left
        if has_moved or history.version != then.version:
            self.changed.add(today.name)
        if today.override and then.counted and today.override.newest_hand_in < then.counted.number:
            self.overridden_earlier.add(today.name)
        numbers = (who for who in student.identities if who.site == "Moodle")
        return replace(
            today,
            identities=tuple(dict.fromkeys([*today.identities, *numbers])),
            team=history.member.name if history.member.is_team else "",
        )
