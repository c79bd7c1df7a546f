"""A league's series of runs, and the standings that it keeps of them."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from arena.classroom.database import RUNS, is_league, transaction, unpacking
from arena.classroom.league import League
from arena.classroom.records import Member, read_members
from arena.classroom.writing import log, now
from arena.store import layout


class PlayedVersion(NamedTuple):
    """Whose bot an entry of a run was."""

    member: int
    """The member's number, or `NOBODY` if they played under another name too."""
    version: int
    """The version that played, or 0 if the member had no bot or was removed."""


@dataclass(frozen=True)
class LeagueRun:
    name: str
    folder: Path
    is_named: bool
    by_server: bool
    started: str
    has_games: bool
    request: str
    """A digest of the contest, options and bots that it was started with."""
    field: dict[str, PlayedVersion]
    """The member and version behind each entry, by its name. Reference bots are not in it."""
    games: int
    standings: list[dict[str, Any]]
    """The rows of its standings, as they are stored. Empty until it is finished."""
    rules: dict[str, str]
    """Its settings and reference bots, by name. Empty if they are not known."""

    @property
    def has_store(self) -> bool:
        """Whether the run's database is on disk now."""
        return (self.folder / layout.STORE).is_file()


def league_runs(league: League, newest: int = -1) -> list[LeagueRun]:
    """Return the finished runs, oldest first: all, or only the `newest` few."""
    return _select(league, "standings IS NOT NULL", newest)


def unfinished_runs(league: League) -> list[LeagueRun]:
    return _select(league, "standings IS NULL")


def runs_with_games(league: League) -> list[LeagueRun]:
    """Return the runs whose games have not been deleted, finished or not."""
    return _select(league, "has_games")


def run_called(league: League, name: str) -> LeagueRun | None:
    return next(iter(_select(league, "name = ?", 1, name)), None)


def _select(league: League, where: str, most: int = -1, *values: object) -> list[LeagueRun]:
    with transaction(league.folder) as db:
        return read_runs(db, league.folder, where, most, *values)


def read_runs(
    db: Connection, folder: Path, where: str = "1", most: int = -1, *values: object
) -> list[LeagueRun]:
    query = f"SELECT * FROM runs WHERE {where} ORDER BY run DESC LIMIT ?"
    rows = db.execute(query, [*values, most])
    with unpacking("runs"):
        return [
            LeagueRun(
                name=row["name"],
                folder=folder / RUNS / row["name"],
                is_named=bool(row["is_named"]),
                by_server=bool(row["by_server"]),
                started=row["started"],
                has_games=bool(row["has_games"]),
                request=row["request"],
                field=_field_of(row),
                games=row["games"],
                standings=list(map(dict, json.loads(row["standings"] or "[]"))),
                rules=dict(json.loads(row["rules"] or "{}")),
            )
            for row in reversed(rows.fetchall())
        ]


def _field_of(row: Row) -> dict[str, PlayedVersion]:
    with unpacking("runs"):
        stored = json.loads(row["field"])
        return {name: PlayedVersion(*map(int, played)) for name, played in stored.items()}


def rewrite_run(db: Connection, run: LeagueRun) -> None:
    """Store a run's field and standings as they are now."""
    standings = json.dumps(run.standings) if run.standings else None
    row = (json.dumps(run.field), standings, run.name)
    db.execute("UPDATE runs SET field = ?, standings = ? WHERE name = ?", row)


def run_names(league: League) -> list[str]:
    with transaction(league.folder) as db:
        return [row["name"] for row in db.execute("SELECT name FROM runs ORDER BY run")]


def aliases_in(league: League, run: LeagueRun) -> dict[int, str]:
    """Today's alias of each member that the run names."""
    members = {bot.member for bot in run.field.values()}
    with transaction(league.folder) as db:
        rows = db.execute("SELECT member, alias FROM members ORDER BY member")
        return {member: alias for member, alias in rows if member in members}


def league_of(run: Path) -> Path | None:
    """The league in whose folder of runs a run lies, if any."""
    runs = run.resolve().parent
    return runs.parent if runs.name == RUNS and is_league(runs.parent) else None


def todays_field(run: Path) -> dict[str, PlayedVersion]:
    """Return the member and the version behind each name in a run, as merges have renumbered them.

    It is empty if the run is in no league.
    """
    if not (league := league_of(run)):
        return {}
    with transaction(league) as db:
        row = db.execute("SELECT field FROM runs WHERE name = ?", [run.resolve().name]).fetchone()
        return _field_of(row) if row else {}


def todays_members(run: Path) -> dict[str, Member]:
    """Return the member behind each name in a league's run. Empty if the run is in no league."""
    if not (league := league_of(run)):
        return {}
    with transaction(league) as db:
        members = {member.number: member for member in read_members(db)}
    field = todays_field(run)
    return {name: members[bot.member] for name, bot in field.items() if bot.member in members}


def add_run(
    league: League,
    name: str,
    request: str,
    field: dict[str, PlayedVersion],
    *,
    is_named: bool,
    by_server: bool,
) -> None:
    """Record a run that is about to be played. The arguments are those of `LeagueRun`."""
    with transaction(league.folder, write=True) as db:
        row = (name, is_named, now(), request, json.dumps(field), by_server and not is_named)
        db.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, 1, ?, ?, 0, NULL, ?, NULL)", row)


def drop_run(league: League, run: LeagueRun) -> None:
    with transaction(league.folder, write=True) as db:
        db.execute("DELETE FROM runs WHERE name = ?", [run.name])


def keep_standings(
    league: League, run: LeagueRun, rows: list[dict[str, Any]], games: int, rules: dict[str, str]
) -> None:
    """Store a run's standings, games and rules, which makes it a finished run."""
    with transaction(league.folder, write=True) as db:
        if not run.standings:
            for previous in read_runs(db, league.folder, "standings IS NOT NULL", 1):
                for change in changed_rules(previous.rules, rules):
                    log(db, None, "rules", f"{run.name}: {change}")
            log(db, None, "run", run.name)
        points = {row["bot"]: row["adjusted_score"] for row in rows}
        db.executemany(
            "UPDATE versions SET run_points = ? WHERE member = ? AND version = ?",
            [(points.get(name) or 0.0, *played) for name, played in run.field.items()],
        )
        row = (json.dumps(rows), games, json.dumps(rules), run.name)
        db.execute("UPDATE runs SET standings = ?, games = ?, rules = ? WHERE name = ?", row)


def changed_rules(before: dict[str, str], after: dict[str, str]) -> list[str]:
    """Say how two runs' rules differ, if both are known.

    >>> changed_rules({"books": "1", "players": "4"}, {"books": "2", "players": "4"})
    ['books changed from 1 to 2']
    """
    names = [name for name in after if name in before and before[name] != after[name]]
    return [f"{name} changed from {before[name]} to {after[name]}" for name in names]


def drop_old_games(league: League, keep: int) -> None:
    """Delete the folders of the server's runs, except the newest `keep`. Their standings stay."""
    with transaction(league.folder, write=True) as db:
        db.execute(
            "UPDATE runs SET has_games = 0 WHERE by_server AND run < (SELECT min(run) FROM "
            "(SELECT run FROM runs WHERE by_server AND standings IS NOT NULL "
            "ORDER BY run DESC LIMIT ?))",
            [max(1, keep)],
        )
        rows = db.execute("SELECT name FROM runs WHERE by_server AND NOT has_games")
        dropped = {row["name"] for row in rows}
    for folder in (league.folder / RUNS).glob("*"):
        if folder.name in dropped:
            with suppress(OSError):  # On Windows a reader holds it. The next call tries again.
                shutil.rmtree(folder)
