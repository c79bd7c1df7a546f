"""Which stages of trials are due, and what each has found. Only a stage's first result counts."""

import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from arena.classroom import writing
from arena.classroom.database import transaction, unpacking
from arena.classroom.history import History
from arena.classroom.league import League
from arena.classroom.records import IS_IN_THE_LEAGUE, Version, read_versions
from arena.classroom.schema import ON_TRIAL
from arena.entries.entry import Entry, Skipped
from arena.records.reasons import ReasonKind
from arena.records.trials import Stage, Trial, Verdict

_AT_STAGE = "member = ? AND version = ? AND stage = ? AND status != 'rejected'"


class Task(NamedTuple):
    """One stage of one version's trial."""

    stage: Stage
    member: int
    version: int
    is_upload: bool = False


class Points(NamedTuple):
    """A version's adjusted points in its trial, and in the last run that had it."""

    by_trial: float | None
    in_a_run: float | None


def due_tasks(league: League, stage: Stage) -> list[Task]:
    """Return the uploads as they came, and then what the teacher added, newest first.

    The versions of a member who is out of the league wait until they are back.
    """
    with transaction(league.folder) as db:
        rows = db.execute(
            f"SELECT member, version, upload IS NOT NULL FROM versions WHERE {ON_TRIAL} "
            "AND stage = ? AND EXISTS "
            f"(SELECT 1 FROM members WHERE member = versions.member AND {IS_IN_THE_LEAGUE}) "
            "ORDER BY upload IS NULL, CASE WHEN upload IS NULL THEN -version ELSE rowid END",
            [stage],
        )
        return [Task(stage, *row) for row in rows]


def version_of(league: League, task: Task) -> Version | None:
    """Return a task's version, unless the task is done, or its member was merged or forgotten."""
    with transaction(league.folder) as db:
        found = read_versions(db, _AT_STAGE, task.member, task.version, task.stage)
    return found[0] if found else None


def pass_stage(league: League, version: Version) -> None:
    """Go on to the next stage, with nothing to record."""
    with transaction(league.folder, write=True) as db:
        query = f"UPDATE versions SET stage = stage + 1 WHERE {_AT_STAGE}"
        db.execute(query, (version.member, version.version, version.stage))


def reject(
    league: League,
    version: Version,
    bot: Entry | Skipped,
    kind: ReasonKind = ReasonKind.BROKEN,
    problems: Sequence[str] = (),
) -> None:
    """Reject a waiting upload. A `Skipped` brings its own kind of reason."""
    with transaction(league.folder, write=True) as db:
        writing.settle_version(db, version.member, version.version, bot, kind, problems)


def keep_points(
    league: League, version: Version, bot: Entry, trial: Trial, problems: Sequence[str] = ()
) -> None:
    """Record a version's games. A waiting upload becomes ready, with `bot` as its files."""
    key = (version.member, version.version)
    found = (json.dumps(trial._asdict()), json.dumps(problems), trial.is_mostly_forfeits)
    with transaction(league.folder, write=True) as db:
        writing.settle_version(db, *key, bot, None, problems)
        db.execute(
            "UPDATE versions SET trial = ?, problems = ?, forfeits = ?, stage = ? "
            f"WHERE {_AT_STAGE}",
            (*found, Stage.VERDICT if version.version > 1 else Stage.DONE, *key, Stage.POINTS),
        )


def keep_verdict(league: League, version: Version, verdict: Verdict) -> None:
    figures = verdict._asdict()
    against = figures.pop("against")  # It has a column, which a merge renumbers.
    key = (version.member, version.version, Stage.VERDICT)
    with transaction(league.folder, write=True) as db:
        db.execute(
            f"UPDATE versions SET verdict = ?, compared_with = ?, stage = ? WHERE {_AT_STAGE}",
            (json.dumps(figures), against, Stage.DONE, *key),
        )


def points_of(league: League, histories: Iterable[History]) -> dict[int, Points]:
    """Return the points of the version that each member plays, by the member's number."""
    with transaction(league.folder) as db, unpacking("versions"):
        return {h.member.number: _points(db, h.member.number, h.version) for h in histories}


def _points(db: Connection, member: int, version: int) -> Points:
    query = "SELECT trial, run_points FROM versions WHERE member = ? AND version = ?"
    trial, in_a_run = db.execute(query, (member, version)).fetchone() or (None, None)
    return Points(float(json.loads(trial)["adjusted_score"]) if trial else None, in_a_run)
