"""`arena league show`: the members, their standings and how these have moved."""

from dataclasses import asdict, dataclass
from itertools import pairwise, starmap
from typing import Any, Literal

from arena.classroom.aliases import borrowed_names
from arena.classroom.current_bots import remarks_on
from arena.classroom.history import History
from arena.classroom.league import League
from arena.classroom.runs import changed_rules, unfinished_runs
from arena.commands.run.in_league import catch_up
from arena.league.standings import Placings, league_standings
from arena.records.people import Student, require_section
from arena.tournament.contest import read_contest

MemberStatus = Literal["ready", "kept", "waiting", "rejected", "too late", "missing", "removed"]


@dataclass(frozen=True)
class MemberSummary:
    """A row of `league show`: a member's state and placings, or a reference bot's."""

    name: str
    id: str
    version: int
    status: MemberStatus | Literal["reference"]
    placings: Placings
    notes: list[str]
    students: tuple[Student, ...] = ()
    days_late: int = 0

    @property
    def section(self) -> str:
        return ", ".join(dict.fromkeys(s.section for s in self.students if s.section))

    @property
    def team(self) -> list[str]:
        """The names of a team's students. Empty for anyone else."""
        return [student.name for student in self.students if student.team]

    def to_dict(self) -> dict[str, Any]:
        placings = asdict(self.placings)
        return {
            "name": self.name,
            "id": self.id,
            "alias": self.placings.alias,
            "version": self.version,
            "status": self.status,
            **{key: placings[key] for key in ("ranks", "adjusted_scores", "movement", "standing")},
            "notes": self.notes,
            "students": [student_data(student) for student in self.students],
            "days_late": self.days_late,
            "movement_is_clear": self.placings.movement_is_clear,
            "placed_version": self.placings.version,
            "place_by_trial": self.placings.by_trial and self.placings.by_trial.place,
        }


@dataclass(frozen=True)
class Overview:
    runs: list[str]
    """The names of the finished runs, oldest first."""
    members: list[MemberSummary]
    """The members, by their rank in the newest run and then by name."""
    reference_bots: list[MemberSummary]
    unfinished: list[str]
    changes: dict[str, list[str]]
    """How the rules or the reference bots differ from the run before, by the run's name."""

    @property
    def everyone(self) -> list[MemberSummary]:
        return sorted(self.members + self.reference_bots, key=_order)

    def to_dict(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "members": [member.to_dict() for member in self.members],
            "reference_bots": [bot.to_dict() for bot in self.reference_bots],
            "unfinished": self.unfinished,
            "changes": self.changes,
        }


def student_data(student: Student) -> dict[str, Any]:
    return {
        **{key: getattr(student, key) for key in ("name", "id", "team", "section", "removed")},
        "override": student.override.grade if student.override else None,
    }


def overview(league: League, section: str | None = None) -> Overview:
    catch_up(league)
    late = read_contest(league.contest_file).late
    remarks = remarks_on(league.folder, late)
    histories = [history for history, _ in remarks]
    members = [history.member for history in histories]
    standings, borrowed = league_standings(league, histories), borrowed_names(members)
    # A member that everyone has moved out of is shown only if it has a history.
    remarks = [(h, notes) for h, notes in remarks if h.member.students or h.hand_ins]
    if section is not None:
        require_section([student for member in members for student in member.students], section)
        remarks = [
            (h, notes) for h, notes in remarks if any(s.is_in(section) for s in h.member.students)
        ]

    def summary(history: History, notes: list[str]) -> MemberSummary:
        member = history.member
        return MemberSummary(
            member.name,
            member.id,
            history.version,
            _status(history),
            standings.placings.get(member.number) or Placings(member.alias),
            notes + ([borrowed[member]] if member in borrowed else []),
            tuple(member.enrolled),
            history.days_late(history.counted) if history.counted else 0,
        )

    changes = {b.name: changed_rules(a.rules, b.rules) for a, b in pairwise(standings.runs)}
    references = [placings for placings in standings.ranked if placings.is_reference]
    return Overview(
        runs=[run.name for run in standings.runs],
        members=sorted(starmap(summary, remarks), key=_order),
        reference_bots=[
            MemberSummary(bot.alias, "", 0, "reference", bot, []) for bot in references
        ],
        unfinished=[run.name for run in unfinished_runs(league) if run.has_games],
        changes={name: lines for name, lines in changes.items() if lines},
    )


def _order(summary: MemberSummary) -> tuple[float, str]:
    return summary.placings.place or float("inf"), summary.name.casefold()


def _status(history: History) -> MemberStatus:
    if history.member.removed:
        return "removed"
    if not history.hand_ins:
        return "missing"
    newest = history.hand_ins[-1]
    if not history.counted:
        newest = history.waiting or newest
        return newest.status if history.is_accepted(newest) else "too late"
    is_held_back = newest.status == "ready" and newest is not history.counted
    has_failed = newest.status == "rejected" or is_held_back or not history.is_accepted(newest)
    return "kept" if history.is_missed or has_failed else "ready"
