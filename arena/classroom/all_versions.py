"""Every version that a league's members have handed in."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.classroom.database import require_sound, transaction
from arena.classroom.history import History, StoredHandIn, read_histories
from arena.classroom.records import read_files, read_version
from arena.entries.entry import Entry
from arena.file_tree.names import leads_outside
from arena.records.lateness import Late


class KeptVersion(NamedTuple):
    entry: Entry
    """The bot. Unless it is the one that plays, it has only its Python files."""
    first: StoredHandIn
    """The hand-in that first brought it."""
    plays: bool


def all_versions(folder: Path, late: Late | None) -> Iterator[tuple[History, list[KeptVersion]]]:
    """Yield each member with their versions, oldest first, but for those that hold no bot."""
    with transaction(folder) as db:
        require_sound(db)
        for history in read_histories(db, late):
            firsts = {stored.version: stored for stored in reversed(history.hand_ins)}
            versions = []
            for number, first in sorted(firsts.items()):
                version = read_version(db, history.member.number, number)
                files, plays = read_files(db, version), number == history.version
                if version.main in files and not any(map(leads_outside, files)):
                    moment = first.moment
                    hand_in = replace(first.hand_in, time=moment.isoformat() if moment else "")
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
