"""A league's series of runs, and the standings that it keeps of them."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from arena.classroom.database import RUNS, is_league, transaction
from arena.classroom.league import League
from arena.classroom.writing import log, now

_SERVED = "served"
"""The kind of event that names a run which the server started."""
_BY_SERVER = f"NOT is_named AND name IN (SELECT detail FROM events WHERE kind = '{_SERVED}')"


class PlayedVersion(NamedTuple):
    """Whose bot an entry of a run was."""

    member: int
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


class Edition(NamedTuple):
    """All that the public standings depend on. While it stays equal, so do they."""

    run: str
    """The name of the newest finished run, or ""."""
    games: int
    aliases: tuple[tuple[int, str], ...]


def league_runs(league: League, newest: int = -1) -> list[LeagueRun]:
    """Return the finished runs, oldest first: all, or only the `newest` few."""
    return _select(league, "standings IS NOT NULL", newest)


def unfinished_runs(league: League) -> list[LeagueRun]:
    return _select(league, "standings IS NULL")


def runs_with_games(league: League) -> list[LeagueRun]:
    """Return the runs whose games have not been deleted, finished or not."""
    return _select(league, "has_games")


def _select(league: League, where: str, most: int = -1) -> list[LeagueRun]:
    query = f"SELECT *, {_BY_SERVER} AS by_server FROM runs WHERE {where} ORDER BY run DESC LIMIT ?"
    with transaction(league.folder) as db:
        rows = db.execute(query, [most]).fetchall()
    return [
        LeagueRun(
            name=row["name"],
            folder=league.folder / RUNS / row["name"],
            is_named=bool(row["is_named"]),
            by_server=bool(row["by_server"]),
            started=row["started"],
            has_games=bool(row["has_games"]),
            request=row["request"],
            field={
                name: PlayedVersion(*played) for name, played in json.loads(row["field"]).items()
            },
            games=row["games"],
            standings=json.loads(row["standings"] or "[]"),
        )
        for row in reversed(rows)
    ]


def run_names(league: League) -> list[str]:
    with transaction(league.folder) as db:
        return [row["name"] for row in db.execute("SELECT name FROM runs")]


def edition_of(league: League) -> Edition:
    newest = "SELECT name, games FROM runs WHERE games > 0 ORDER BY run DESC LIMIT 1"
    with transaction(league.folder) as db:
        run, games = db.execute(newest).fetchone() or ("", 0)
        aliases = db.execute("SELECT member, alias FROM members ORDER BY member")
        return Edition(run, games, tuple(map(tuple, aliases)))


def todays_aliases(run: Path) -> dict[str, str]:
    """Return the alias behind each name in a league's run. Empty if the run is in no league."""
    run = run.resolve()
    league = run.parent.parent
    if run.parent.name != RUNS or not is_league(league):
        return {}
    with transaction(league) as db:
        aliases = dict(db.execute("SELECT member, alias FROM members").fetchall())
        row = db.execute("SELECT field FROM runs WHERE name = ?", [run.name]).fetchone()
    field = json.loads(row["field"]) if row else {}
    return {name: aliases[member] for name, (member, _) in field.items()}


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
        row = (name, is_named, now(), request, json.dumps(field))
        db.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, 1, ?, ?, 0, NULL)", row)
        if by_server:
            log(db, None, _SERVED, name)


def forget_run(league: League, run: LeagueRun) -> None:
    with transaction(league.folder, write=True) as db:
        db.execute("DELETE FROM runs WHERE name = ?", [run.name])


def keep_standings(league: League, run: LeagueRun, rows: list[dict[str, Any]], games: int) -> None:
    """Store a run's standings and its number of games, which makes it a finished run."""
    with transaction(league.folder, write=True) as db:
        row = (json.dumps(rows), games, run.name)
        db.execute("UPDATE runs SET standings = ?, games = ? WHERE name = ?", row)
        if not run.standings:
            log(db, None, "run", run.name)


def field_has_changed(league: League, added_by: datetime | None = None) -> bool:
    """Whether the members' current bots differ from those of the newest finished run.

    With `added_by`, only a bot that was handed in by then counts as a change.
    """
    members = [member for member in league.members() if member.version and not member.removed]
    runs = league_runs(league, newest=1)
    played = {bot for run in runs for bot in run.field.values() if bot.version}
    new = [member for member in members if (member.number, member.version) not in played]
    if added_by is None:
        return bool(members) and (bool(new) or len(members) != len(played))
    times = (league.versions(member)[member.version - 1].added for member in new)
    return any(datetime.fromisoformat(time) <= added_by for time in times)


def drop_old_games(league: League, keep: int) -> None:
    """Delete the folders of the server's runs, except the newest `keep`. Their standings stay."""
    with transaction(league.folder, write=True) as db:
        db.execute(
            f"UPDATE runs SET has_games = 0 WHERE {_BY_SERVER} AND run < (SELECT min(run) FROM "
            f"(SELECT run FROM runs WHERE {_BY_SERVER} AND standings IS NOT NULL "
            "ORDER BY run DESC LIMIT ?))",
            [max(1, keep)],
        )
        rows = db.execute(f"SELECT name FROM runs WHERE {_BY_SERVER} AND NOT has_games")
        dropped = {row["name"] for row in rows}
    for folder in (league.folder / RUNS).glob("*"):
        if folder.name in dropped:
            with suppress(OSError):  # On Windows a reader holds it. The next call tries again.
                shutil.rmtree(folder)
