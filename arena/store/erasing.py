"""Takes a person out of a stored run. Its games stay, so it can still be verified and replayed."""

import json
import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from arena.entries.entry import Entry, Skipped
from arena.entries.identities import IDENTITIES
from arena.store import layout
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter, set_meta, writing
from arena.system.files import long_path

_THEIR_SEATS = "(game, seat) IN (SELECT game, seat FROM seats WHERE bot = :bot)"


class RunEraser(RunWriter):
    def rewrite(
        self,
        entries: Sequence[Entry],
        skipped: Sequence[Skipped],
        erased: Collection[int],
        scrub: Callable[[str], str],
        more_meta: Mapping[str, object],
    ) -> None:
        """Store these entries in place of the run's, and pass all of its free text through `scrub`.

        The entries whose numbers are in `erased` lose their files, prints and messages.
        """
        with StoredRun(self.folder) as run:
            old_names, meta, forgotten = run.names, run.meta, run.forgotten
            unloadable = {entry.name for entry in run.unloadable()}
        names = {old: entry.name for old, entry in zip(old_names, entries, strict=True)}
        gone = {old_names[bot] for bot in erased}
        left_out_names = {bot.name for bot in skipped}
        new_meta: dict[str, object] = {
            key: _renamed(meta[key], names, gone, left_out_names)
            for key in ("aliases", "first_ids")
            if key in meta
        }
        with writing(self.folder):
            # The files go first: once the store has changed, their old names are not known.
            self._clear_files(names, gone, scrub)
            self._db.execute("PRAGMA secure_delete = ON")
            self._db.create_function("scrub", 1, scrub)
            with self._db as db:
                for bot, entry in enumerate(entries):
                    self._replace_entry(bot, entry)
                for bot in erased:
                    self._erase(bot, entries[bot])
                for name in unloadable - left_out_names:
                    db.execute("DELETE FROM unloadable WHERE name = ?", [name])
                db.execute("UPDATE first_prints SET text = scrub(text)")
                texts = (f"{name} = scrub({name})" for name in ("message", "file", "traceback"))
                db.execute(f"UPDATE faults SET {', '.join(texts)}")
                forgotten = sorted({*forgotten, *(entries[bot].name for bot in erased)})
                left_out = [bot.to_dict() for bot in skipped]
                set_meta(db, {**more_meta, **new_meta, "skipped": left_out, "forgotten": forgotten})
            self._db.execute("VACUUM")
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with StoredRun(self.folder, known_sound=True) as run:
            self.write_entries(run.entries_with_files(), run.skipped)

    def _clear_files(
        self, names: Mapping[str, str], gone: Collection[str], scrub: Callable[[str], str]
    ) -> None:
        copies, logs = self.folder / layout.ENTRIES, self.folder / layout.BOT_LOGS
        (copies / IDENTITIES).unlink(missing_ok=True)
        for old, new in names.items():
            if old != new and (copies / old).exists():
                shutil.rmtree(long_path(copies / old))
            if old in gone:
                (logs / f"{old}.log").unlink(missing_ok=True)
            elif old != new and (logs / f"{old}.log").exists():
                (logs / f"{old}.log").replace(logs / f"{new}.log")
        for log in (*logs.glob("*.log"), *self.folder.glob(layout.RUN_LOG)):
            text = log.read_bytes().decode(errors="replace")
            if (scrubbed := scrub(text)) != text:
                log.write_bytes(scrubbed.encode())

    def _replace_entry(self, bot: int, entry: Entry) -> None:
        values = {
            "name": entry.name,
            "id": entry.hand_in.id,
            "notes": json.dumps(entry.notes),
            "download": json.dumps(entry.hand_in.stored_download()),
        }
        self._update("entries", values, "bot = :bot", bot)

    def _erase(self, bot: int, entry: Entry) -> None:
        empty = replace(entry, main="", files={})
        self._update("entries", {"main": "", "checksum": empty.checksum}, "bot = :bot", bot)
        words = {"message": "Erased.", "file": "", "line": 0, "traceback": "", "exception": ""}
        self._update("faults", words, _THEIR_SEATS, bot)
        for table in ("files", "first_prints"):
            self._db.execute(f"DELETE FROM {table} WHERE bot = ?", [bot])

    def _update(self, table: str, values: Mapping[str, object], where: str, bot: int) -> None:
        """Set those of the columns that the table has: format 1 lacks some."""
        columns = {row[1] for row in self._db.execute(f"PRAGMA table_info({table})")}
        changes = ", ".join(f"{name} = :{name}" for name in values if name in columns)
        self._db.execute(f"UPDATE {table} SET {changes} WHERE {where}", {**values, "bot": bot})


def _renamed(
    by_name: Mapping[str, str], names: Mapping[str, str], gone: Collection[str], left_out: set[str]
) -> dict[str, str]:
    """Rewrite a table by the entries' names. It also has those who were left out."""
    kept = (names.keys() - gone) | left_out
    return {names.get(name, name): value for name, value in by_name.items() if name in kept}
