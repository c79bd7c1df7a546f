"""Gives a run of an earlier format today's shape, for reading. Its file is never changed."""

import re
import sqlite3
from datetime import datetime
from pathlib import Path
from typing import Any

from arena.records.load_time import LONGEST_LOAD
from arena.records.reasons import ReasonKind
from arena.store import layout

_BUILT_IN_CHECKSUMS = {
    "68d232f19cff189260dcd697c12551d0a3918df6498689829fb8c42e1ff28472",  # cautious
    "39d29e116bf95bef9b18ab0f3f7d70f05f2213d2336ea6fbcb812befce9da30a",  # expert
    "5d620892a899d91b776799200bb73d061818d41b13b0011e1720601554f054d4",  # gambler
    "970f574445f214c9330f1baec3d0a0e4057fa3ec47ec0a83335a2e8025ba9509",  # gambler, earlier
    "8aec5d434380652ea102115cf70fbe3caab9b7a125682fd5175355940b09c66e",  # gardener
    "55f46beabdb446cf0a76f6ce8cf84c62a18feb4b2a614845a42f3c6f2a94402a",  # house
    "abd641a19fe4e4e813e9086dc499f1d4e65a8f985ac7b8f8b1c16e4fa9095277",  # investor
    "8032c0be05bdcf4e98acf8741dcdc495fbf59b4ea44cf90dedb2897d1691b40a",  # planner
    "204aa47caa262880f73684f9cae97a321bd3389e302a35aeb0d7ed1eb76560de",  # random
    "887cce20dba07ae997017ef51edee488fdef0029c1b7ac502497e38a8203df31",  # expert, in format 2
    "461c54018d3c3cc8d8e6dc789c683678a95fc89933a5ca8a2119e039cc1644df",  # planner, in format 2
}
"""Checksums of released built-in bots. It must hold each that differs from today's."""


_TABLES_OF_FORMAT_1 = {
    # An entry with an id is a student's, even if it is a copy of a built-in bot.
    "entries": f"""SELECT *, id = '' AND was_built_in(checksum) AS is_built_in, NULL AS late,
        '[]' AS notes, '{{}}' AS download, {LONGEST_LOAD} AS load_seconds FROM main.entries""",
    "seats": "SELECT *, '[]' AS luck, '' AS saved_from FROM main.seats",
    # The message starts with the exception's type.
    "faults": """SELECT *, substr(message, 1, instr(message || ':', ':') - 1) AS exception
        FROM main.faults""",
}
_TABLES_OF_FORMAT_2 = {
    "entries": f"SELECT *, {LONGEST_LOAD} AS load_seconds FROM main.entries",
    "seats": "SELECT *, '' AS saved_from FROM main.seats",
}
_ADDED_IN_FORMAT_2: dict[str, Any] = {
    "methods": {
        "schedule": "equal",
        "withdrawal": "streak",
        "rating": "all-seats",
        "luck": "unmeasured",
    },
}
_ADDED_DURING_FORMAT_2: dict[str, Any] = {"reference_bots": [], "starters": None}
_ADDED_TO_SKIPPED = {"id": "", "notes": [], "late": False, "is_from_collection": False}
_KINDS_OF_REASONS = {
    r"Never handed in a bot\.": ReasonKind.MISSING,
    r"Removed from the league: .*": ReasonKind.REMOVED,
    r"Version \d+ is waiting to be tried\.": ReasonKind.WAITING,
    r"The server failed to try it\. Tell your teacher\.": ReasonKind.UNTRIED,
    r".+, line \d+: BotNotAllowed: .*": ReasonKind.FORBIDDEN,
    r".+, line \d+: (ModuleNotFoundError|PackageNotAllowed): .*": ReasonKind.IMPORT,
    r"[^:]+\.py, line \d+: .*": ReasonKind.BROKEN,
}
"""Formats 1 and 2 have a reason only in words. These are the released ones, and never change."""


def was_built_in(checksum: str) -> bool:
    """Whether these files were a built-in bot of an earlier release."""
    return checksum in _BUILT_IN_CHECKSUMS


def show_as_today(db: sqlite3.Connection, format: int, last_game: int | None = None) -> None:
    """Put temporary views over the tables that lack columns, and hide games after `last_game`."""
    queries = dict({1: _TABLES_OF_FORMAT_1, 2: _TABLES_OF_FORMAT_2}.get(format, {}))
    for table in ("games", "seats", "faults", "first_prints") if last_game is not None else ():
        rows = queries.get(table, f"SELECT * FROM main.{table}")
        queries[table] = f"{rows} WHERE game <= {last_game:d}"
    db.create_function("was_built_in", 1, was_built_in, deterministic=True)
    for table, query in queries.items():
        db.execute(f"DROP VIEW IF EXISTS temp.{table}")
        db.execute(f"CREATE TEMP VIEW {table} AS {query}")


def meta_as_today(meta: dict[str, Any], format: int) -> dict[str, Any]:
    """Add the keys that the run's format lacks, with the values that held then."""
    if format < 2:
        meta = meta | _ADDED_IN_FORMAT_2 | {"settings": {"rank_by": "rating"} | meta["settings"]}
    if format < 3:
        meta = _ADDED_DURING_FORMAT_2 | meta
        meta |= {"only_own_bots": False, "methods": {"order": "by-name"} | meta["methods"]}
        meta["skipped"] = [
            _ADDED_TO_SKIPPED | bot | {"kind": _kind_of(bot["reason"])} for bot in meta["skipped"]
        ]
    return meta


def started_by_log(folder: Path) -> datetime | None:
    """When a run of format 1 or 2 began. Only the first line of its log says, if that is there."""
    try:
        with (folder / layout.RUN_LOG).open("rb") as log:
            return datetime.fromisoformat(log.read(len("2027-03-01 23:59:00")).decode())
    except (OSError, ValueError):
        return None


def _kind_of(reason: str) -> ReasonKind:
    for words, kind in _KINDS_OF_REASONS.items():
        if re.fullmatch(words, reason, re.DOTALL):
            return kind
    return ReasonKind.UNKNOWN
