"""`arena league show`: the members, their standings and how these have moved."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from arena.classroom.aliases import borrowed_names
from arena.classroom.current_bots import league_notes, why_no_bot
from arena.classroom.league import League
from arena.classroom.records import Member, Version
from arena.classroom.runs import unfinished_runs
from arena.league.standings import Placings, catch_up, league_standings

MemberStatus = Literal["ready", "kept", "waiting", "rejected", "missing", "removed"]


@dataclass(frozen=True)
class MemberSummary:
    """A row of `league show`: a member's state and placings, or a reference bot's."""

    name: str
    id: str
    version: int
    status: MemberStatus | Literal["reference"]
    placings: Placings
    notes: list[str]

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
        }


@dataclass(frozen=True)
class Overview:
    runs: list[str]
    """The names of the finished runs, oldest first."""
    members: list[MemberSummary]
    """The members, by their rank in the newest run and then by name."""
    reference_bots: list[MemberSummary]
    unfinished: list[str]

    @property
    def everyone(self) -> list[MemberSummary]:
        return sorted(self.members + self.reference_bots, key=_order)

    def to_dict(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "members": [member.to_dict() for member in self.members],
            "reference_bots": [bot.to_dict() for bot in self.reference_bots],
            "unfinished": self.unfinished,
        }


def overview(league: League) -> Overview:
    catch_up(league)
    members = league.members()
    standings, borrowed = league_standings(league), borrowed_names(members)

    def summary(member: Member) -> MemberSummary:
        versions = league.versions(member)
        reason = why_no_bot(member, versions)
        notes = [reason] if reason else league_notes(member, versions)
        notes += [borrowed[member]] if member in borrowed else []
        status, placings = _status(member, versions), standings.placings[member.number]
        return MemberSummary(member.name, member.id, member.version, status, placings, notes)

    references = [placings for placings in standings.ranked if placings.is_reference]
    return Overview(
        runs=[run.name for run in standings.runs],
        members=sorted(map(summary, members), key=_order),
        reference_bots=[
            MemberSummary(bot.alias, "", 0, "reference", bot, []) for bot in references
        ],
        unfinished=[run.name for run in unfinished_runs(league) if run.has_games],
    )


def _order(summary: MemberSummary) -> tuple[float, str]:
    standing = summary.placings.standing
    return standing.rank if standing else float("inf"), summary.name.casefold()


def _status(member: Member, versions: list[Version]) -> MemberStatus:
    if member.removed:
        return "removed"
    if not member.version:
        return versions[-1].status if versions else "missing"
    failed = versions[-1].status == "rejected" and len(versions) > member.chosen_among
    return "kept" if member.missed or failed else "ready"
