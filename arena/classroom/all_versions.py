"""Every version that a league's members have handed in."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from arena.classroom.database import require_sound, transaction
from arena.classroom.history import History, StoredHandIn, read_histories
from arena.classroom.records import read_files, read_version
from arena.entries.entry import Entry
from arena.file_tree.names import leads_outside
from arena.records.hand_in import HandIn
from arena.records.lateness import Late


class KeptVersion(NamedTuple):
    entry: Entry
    """The bot. Unless it is the one that plays, it has only its Python files."""
    first: StoredHandIn
    """The earliest hand-in that brought it."""
    plays: bool


def all_versions(folder: Path, late: Late | None) -> Iterator[tuple[History, list[KeptVersion]]]:
    """Yield each member with their versions, oldest first, but for those that hold no bot."""
    with transaction(folder) as db:
        require_sound(db)
        for history in read_histories(db, late):
            versions = []
            for number in sorted({stored.version for stored in history.hand_ins}):
                first = _earliest(
                    [stored for stored in history.hand_ins if stored.version == number]
                )
                version = read_version(db, history.member.number, number)
                files, plays = read_files(db, version), number == history.version
                if version.main in files and not any(map(leads_outside, files)):
                    hand_in = _with_zones(first)
                    kept = {path: files[path] for path in files if plays or path.endswith(".py")}
                    entry = Entry(
                        history.member.name,
                        version.main,
                        kept,
                        hand_in=hand_in,
                        is_from_collection=True,
                    )
                    versions.append(KeptVersion(entry, first, plays))
            yield history, versions


def _earliest(hand_ins: list[StoredHandIn]) -> StoredHandIn:
    """Find the hand-in that was made first, which need not be the one that was added first."""
    return reduce(lambda first, other: other if other.is_before(first) else first, hand_ins)


def _with_zones(stored: StoredHandIn) -> HandIn:
    """Give a site's local times the zone that the league reads them in."""

    def zoned(time: str) -> str:
        moment = stored._replace(hand_in=HandIn(time=time)).moment
        return moment.isoformat() if moment else ""

    hand_in = stored.hand_in
    return replace(hand_in, time=zoned(hand_in.time), first_attempt=zoned(hand_in.first_attempt))
