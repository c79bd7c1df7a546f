"""`arena league show`: the members, their standings and how these have moved."""

from dataclasses import dataclass
from typing import Literal

from arena.entries.leagues.current_bots import league_notes, why_no_bot
from arena.entries.leagues.records import Member, Version
from arena.league.aliases import borrowed_names
from arena.league.runs import catch_up, league_runs, unfinished_runs
from arena.league.store import League
from arena.ratings.standings import Standing

Status = Literal["ready", "kept", "waiting", "rejected", "missing", "removed"]


@dataclass(frozen=True)
class Course:
    """A member's state, or a reference bot's, and its results by the run's name."""

    name: str
    id: str
    alias: str
    version: int
    status: Status | Literal["reference"]
    ranks: dict[str, int]
    adjusted_scores: dict[str, float | None]
    movement: int | None
    """Places gained between the last two runs, if it played in both."""
    standing: Standing | None
    """In the newest run."""
    notes: list[str]


@dataclass(frozen=True)
class Overview:
    runs: list[str]
    """Those that are finished, oldest first."""
    members: list[Course]
    """In the order of the newest run, and then by name."""
    reference_bots: list[Course]
    unfinished: list[str]

    @property
    def everyone(self) -> list[Course]:
        return sorted(self.members + self.reference_bots, key=_order)


def overview(league: League) -> Overview:
    catch_up(league)
    runs = league_runs(league)
    by_member = {run.name: run.by_member() for run in runs}

    def course(
        key: int | str,
        name: str,
        id: str,
        alias: str,
        version: int,
        status: Status | Literal["reference"],
        notes: list[str],
    ) -> Course:
        rows = {run: rows[key] for run, rows in by_member.items() if key in rows}
        before, last = [None, None, *(rows.get(run.name) for run in runs)][-2:]
        ranks = {run: row.rank for run, row in rows.items()}
        scores = {run: row.adjusted_score for run, row in rows.items()}
        movement = before.rank - last.rank if before and last else None
        return Course(name, id, alias, version, status, ranks, scores, movement, last, notes)

    members, everyone = [], league.members()
    borrowed = borrowed_names(everyone)
    for one in everyone:
        versions = league.versions(one)
        reason = why_no_bot(one, versions)
        notes = [reason] if reason else league_notes(one, versions)
        notes += [borrowed[one]] if one in borrowed else []
        status = _status(one, versions)
        members.append(course(one.number, one.name, one.id, one.alias, one.version, status, notes))
    names = [key for run in runs[-1:] for key in by_member[run.name] if isinstance(key, str)]
    return Overview(
        runs=[run.name for run in runs],
        members=sorted(members, key=_order),
        reference_bots=[course(name, name, "", name, 0, "reference", []) for name in names],
        unfinished=[run.name for run in unfinished_runs(league) if run.has_games],
    )


def _order(one: Course) -> tuple[float, str]:
    return one.standing.rank if one.standing else float("inf"), one.name.casefold()


def _status(member: Member, versions: list[Version]) -> Status:
    if member.removed:
        return "removed"
    if not member.version:
        return versions[-1].status if versions else "missing"
    failed = versions[-1].status == "rejected" and len(versions) > member.chosen_among
    return "kept" if member.missed or failed else "ready"
