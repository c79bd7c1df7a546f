"""A league's series of runs, and the standings that it keeps of them."""

import json
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from arena.entries.leagues.database import RUNS, transaction
from arena.errors import ArenaError
from arena.league.store import League
from arena.league.writing import log
from arena.ratings.standings import Standing, stored_results
from arena.store.reader import StoredRun

SERVED = "served"
"""The kind of event that names a run which the server started."""
_BY_SERVER = f"NOT is_named AND name IN (SELECT detail FROM events WHERE kind = '{SERVED}')"


class Played(NamedTuple):
    """Whose bot an entry of a run was."""

    member: int
    version: int
    """0 for one who was left out."""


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
    field: dict[str, Played]
    """By the entry's name. Reference bots are not in it."""
    games: int
    standings: list[Standing]
    """Empty until it is finished."""

    def by_member(self) -> dict[int | str, Standing]:
        """Key the standings by the member's number, or by a reference bot's name."""
        field = self.field
        return {field[r.bot].member if r.bot in field else r.bot: r for r in self.standings}


def league_runs(league: League, newest: int = -1) -> list[LeagueRun]:
    """Return the finished runs, oldest first: all, or only the `newest` few."""
    return _select(league, "standings IS NOT NULL", newest)


def unfinished_runs(league: League) -> list[LeagueRun]:
    return _select(league, "standings IS NULL")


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
            field={name: Played(*one) for name, one in json.loads(row["field"]).items()},
            games=row["games"],
            standings=[Standing(**one) for one in json.loads(row["standings"] or "[]")],
        )
        for row in reversed(rows)
    ]


def catch_up(league: League) -> None:
    """Take in the standings of each run that has been finished or extended since they were kept."""
    for run in _select(league, "has_games"):
        try:
            with StoredRun(run.folder, known_sound=True) as stored:
                if (
                    stored.total_games in (0, run.games)
                    or stored.total_games < stored.planned_games
                ):
                    continue
                results = stored_results(stored)
        except ArenaError:
            continue  # It was cut off before its first game, or its folder was taken away.
        standings = json.dumps([asdict(row) for row in results.standings])
        with transaction(league.folder, write=True) as db:
            row = (standings, results.total_games, run.name)
            db.execute("UPDATE runs SET standings = ?, games = ? WHERE name = ?", row)
            if not run.standings:
                log(db, None, "run", run.name)


def field_has_changed(league: League, added_by: datetime | None = None) -> bool:
    """Whether the members' current bots differ from those of the newest finished run.

    With `added_by`, only a bot that was handed in by then counts as a change.
    """
    members = [one for one in league.members() if one.version and not one.removed]
    runs = league_runs(league, newest=1)
    played = {one for run in runs for one in run.field.values() if one.version}
    new = [one for one in members if (one.number, one.version) not in played]
    if added_by is None:
        return bool(members) and (bool(new) or len(members) != len(played))
    times = (league.versions(one)[one.version - 1].added for one in new)
    return any(datetime.fromisoformat(time) <= added_by for time in times)


def drop_old_games(league: League, keep: int) -> None:
    """Delete the folders of the server's runs, but for the newest `keep`. Their standings stay."""
    catch_up(league)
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
