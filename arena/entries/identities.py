"""Who is who in a run's `entries` folder, so that its bots are the same people in the next run.

The record lies beside the bots' folders, and so is no part of any bot.
"""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.errors import ArenaError
from arena.file_tree.names import MAIN_MARKER
from arena.records.hand_in import HandIn
from arena.source.requirements import REQUIREMENT_FILES

_STAYED_LOADED = "its top-level code is slow, so it stays loaded: its globals outlast a game"
"""A note in runs of formats 1 and 2. It is true of their games, and of no new ones."""

IDENTITIES = ".identities.json"


def identities_text(entries: Iterable[Entry], skipped: Iterable[Skipped]) -> str:
    """Return the contents of the file `IDENTITIES`."""
    records = {
        entry.name: {
            "id": entry.hand_in.id,
            "late": bool(entry.hand_in.late),
            "notes": entry.notes,
            "download": entry.hand_in.stored_download(),
            "built_in": entry.origin == BUILT_IN,
            "checksum": entry.checksum,
        }
        for entry in entries
    }
    left_out = {bot.name: bot.reason for bot in skipped}
    return json.dumps({"entries": records, "left_out": left_out}, indent=2) + "\n"


def with_identities(bots: list[Entry | Skipped], path: Path) -> list[Entry | Skipped]:
    """Restore who the bots are, if `path` is a run's `entries` folder or a bot in one.

    A record counts only for the copies beside it, so one inside a submission says nothing.
    """
    is_one_copy = (path / MAIN_MARKER).is_file()
    folder = path.resolve().parent if is_one_copy else path

    def is_a_copy(bot: Entry | Skipped) -> bool:
        is_inside = isinstance(bot, Skipped) or bot.origin != str(path)
        return is_one_copy or (is_inside and os.path.isfile(path / bot.name / MAIN_MARKER))  # noqa: PTH113

    if not any(map(is_a_copy, bots)):
        return bots
    records = _read(folder, "entries")
    try:
        return [
            replace(_restored(bot, records[bot.name]), is_from_collection=not is_one_copy)
            if is_a_copy(bot) and bot.name in records
            else bot
            for bot in bots
        ]
    except (AttributeError, KeyError, TypeError) as error:
        raise _damaged(folder, error) from None


def why_left_out(path: Path) -> str:
    """Return the reason that a run's `entries` folder has no bot at this path, or ""."""
    return str(_read(path.parent, "left_out").get(normalize("NFC", path.name), ""))


def _restored(bot: Entry | Skipped, record: dict[str, Any]) -> Entry | Skipped:
    hand_in = HandIn.from_stored(str(record["id"]), record["late"], record["download"])
    bot = replace(bot, hand_in=hand_in)
    if isinstance(bot, Skipped) or bot.checksum != record["checksum"]:
        # The notes and the commit were about other code.
        return replace(bot, hand_in=replace(hand_in, commit=""))
    origin = BUILT_IN if record["built_in"] else bot.origin
    # A note on requirements starts with their file, and was about that day's computer and contest.
    outdated = (_STAYED_LOADED, *REQUIREMENT_FILES)
    notes = (note for note in map(str, record["notes"]) if not note.startswith(outdated))
    return replace(bot, origin=origin, notes=(*notes, *bot.notes))


def _read(folder: Path, part: str) -> dict[str, Any]:
    if not os.path.isfile(folder / IDENTITIES):  # noqa: PTH113  (it never raises)
        return {}
    try:
        return dict(json.loads((folder / IDENTITIES).read_bytes())[part])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(folder, error) from None


def _damaged(folder: Path, error: Exception) -> ArenaError:
    return ArenaError(
        f"{folder / IDENTITIES} cannot be read ({error}). Delete it: `arena resume` writes it "
        "again, and without it the bots play with no ids or notes."
    )
