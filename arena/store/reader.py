"""Reads a stored run. Games are streamed, so memory does not grow with their number."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.errors import UsageError
from arena.file_tree.names import leads_outside
from arena.records.faults import FORFEITS, Fault
from arena.records.games import GameResult, Incident, SeatResult
from arena.records.hand_in import HandIn
from arena.records.load_time import LoadTime
from arena.records.role import Role
from arena.store import layout
from arena.store.old_formats import meta_as_today, show_as_today, started_by_log
from arena.store.opening import damaged, open_store
from arena.store.packing import EventPacker
from arena.store.starters import unpack_starters
from arena.store.tallies import Tally, unpack_tallies
from arena.text.english import counted, did_you_mean
from arena.text.names import is_same_name
from arena.text.printable import one_line
from engine.events import Event
from engine.reference import Reference

_UNPACKING_ERRORS = (zlib.error, ValueError, LookupError, TypeError, RuntimeError)


class FaultGroup(NamedTuple):
    """A bot's faults of one cause at one line. Its timeouts are one group, at whatever lines."""

    bot: int
    fault: Fault
    """The group's first fault. `game`, `kind`, `event` and `seat` say where it happened."""
    game: int
    times: int
    games: int
    kind: str
    """The kind of the decision."""
    event: int
    """How many events of `game` came before the fault."""
    seat: int

    @property
    def is_absence(self) -> bool:
        """Whether these are the games that a withdrawn bot did not play."""
        return self.fault.cause == "withdrawn"

    @property
    def how_often(self) -> str:
        if self.is_absence:
            return f"Missed {counted(self.games, 'game')}"
        if self.fault.cause in FORFEITS:
            return f"Forfeited {counted(self.games, 'game')}"
        return f"{counted(self.times, 'time')} in {counted(self.games, 'game')}"


class StoredRun:
    """A run that is open for reading. Use it in a `with` block."""

    def __init__(self, folder: str | os.PathLike[str], known_sound: bool = False) -> None:
        """Open a run. Unless it is `known_sound`, every page of the store is checked first."""
        if not isinstance(folder, str | os.PathLike):
            raise UsageError(
                f"A run is named by its folder, not by a {type(folder).__name__}. "
                "Give `results.folder`, of a run that was stored."
            )
        self.folder = Path(folder)
        if self.folder.name == layout.STORE:
            self.folder = self.folder.parent
        with ExitStack() as cleanup:
            self._db = open_store(self.folder, cleanup)
            try:
                if not known_sound and self._value("PRAGMA quick_check(1)") != "ok":
                    raise damaged(self.folder, "a part of it cannot be read")
                self._read_meta_and_entries()
            except _UNPACKING_ERRORS as error:
                raise damaged(self.folder, f"its settings cannot be read: {error!r}") from None
            self._cleanup = cleanup.pop_all()

    def _read_meta_and_entries(self) -> None:
        self.format: int = self._value("PRAGMA user_version")
        show_as_today(self._db, self.format)
        stored = {key: json.loads(text) for key, text in self._rows("SELECT * FROM meta")}
        self.meta = meta_as_today(stored, self.format)
        self.settings: dict[str, Any] = self.meta["settings"]
        self.reference: Reference = self.meta["reference"]
        self._packer = EventPacker(self.reference)
        self.skipped = list(map(Skipped.from_dict, self.meta["skipped"]))
        self.started = (
            datetime.fromisoformat(self.meta["started"])
            if "started" in self.meta
            else started_by_log(self.folder)
        )
        """When the run began, by the clock of its computer. None if an old run does not say."""
        self.planned_games: int = self.meta["planned_games"]
        self.total_games: int = self._value("SELECT coalesce(max(game), 0) FROM games")
        rows = list(self._rows("SELECT * FROM entries ORDER BY bot"))
        self.checksums: list[str] = [row[4] for row in rows]
        self.entries = list(map(self._entry, rows))
        """The entries without their files, which `with_files` adds."""
        self.names = [entry.name for entry in self.entries]
        self.numbers = {name: bot for bot, name in enumerate(self.names)}
        """Each entry's number, by its name."""
        self.opponents = [bot for bot, entry in enumerate(self.entries) if entry.is_opponent]
        """The numbers of the entries that only fill seats."""
        self._refuse_escapes(self.names)

    def _entry(self, row: Any) -> Entry:
        _, name, id, main, _, is_slow, is_opponent, is_built_in, late, notes, download, seconds = (
            row
        )
        return Entry(
            name,
            main,
            origin=BUILT_IN if is_built_in else "",
            notes=tuple(json.loads(notes)),
            hand_in=HandIn.from_stored(id, late, json.loads(download)),
            role=Role.OPPONENT if is_opponent else self._role(name),
            load_time=LoadTime(bool(is_slow), seconds),
            is_from_collection=True,
        )

    def _refuse_escapes(self, paths: Iterable[str]) -> None:
        """Refuse paths that lead out of the run: `resume` writes them, and anyone can make one."""
        if path := next(filter(leads_outside, paths), ""):
            raise damaged(self.folder, f"{path} leads out of the run's folder")

    def __enter__(self) -> "StoredRun":
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _rows(self, query: str, *parameters: object) -> Iterator[Any]:
        try:
            for row in self._db.execute(query, parameters):  # noqa: UP028  (never close the cursor)
                yield row
        except sqlite3.Error as error:
            raise damaged(self.folder, error) from None

    def _value(self, query: str, *parameters: object) -> Any:
        for (value,) in self._rows(query, *parameters):
            return value
        raise damaged(self.folder, "a row is missing")

    @property
    def only_own_bots(self) -> bool:
        """Whether each bot was named by its own path. Always false in formats 1 and 2."""
        return bool(self.meta["only_own_bots"])

    @property
    def versions(self) -> dict[str, str]:
        """The versions of Python and of the bots' packages at the start. Old formats lack them."""
        return dict(self.meta.get("versions", {}))

    @property
    def forgotten(self) -> list[str]:
        """The names now given to entries whose author was forgotten. They have no files."""
        return list(self.meta.get("forgotten", ()))

    def end_at(self, last: int) -> None:
        """From now on, read the run as it was after this game. The store is not changed."""
        show_as_today(self._db, self.format, last)
        self.total_games = min(self.total_games, last)

    def entries_with_files(self) -> list[Entry]:
        return [self.with_files(bot) for bot in range(len(self.entries))]

    def with_files(self, bot: int) -> Entry:
        files = dict(self._rows("SELECT path, content FROM files WHERE bot = ?", bot))
        self._refuse_escapes([*files, self.entries[bot].main])
        return replace(self.entries[bot], files=files)

    def unloadable(self) -> list[Entry]:
        """The code of those that were left out because they did not load. Older formats lack it."""
        rows = list(self._rows("SELECT * FROM unloadable")) if self.format >= 3 else []
        hand_ins = {bot.name: bot.hand_in for bot in self.skipped}
        files: dict[str, dict[str, bytes]] = {}
        for name, path, content, _ in rows:
            files.setdefault(name, {})[path] = content
        return [
            Entry(
                name,
                main,
                files[name],
                hand_in=hand_ins.get(name, HandIn()),
                role=self._role(name),
            )
            for name, main, _, is_main in rows
            if is_main
        ]

    def _role(self, name: str) -> Role:
        return Role.REFERENCE if name in self.meta["reference_bots"] else Role.STUDENT

    def starters(self) -> list[Entry] | None:
        """What the class was given besides `arena new`'s file. None if the run does not say."""
        if self.meta["starters"] is None:
            return None
        try:
            starters = unpack_starters(self.meta["starters"])
        except _UNPACKING_ERRORS:
            raise damaged(self.folder, "its starter cannot be read") from None
        self._refuse_escapes(path for entry in starters for path in (entry.main, *entry.files))
        return starters

    def bot_named(self, name: str) -> int:
        """The number of the bot of this name. For one that was left out, the error says why."""
        name = normalize("NFC", name)
        if name in self.numbers:
            return self.numbers[name]
        if reasons := [one_line(bot.reason) for bot in self.skipped if bot.name == name]:
            raise UsageError(f"{name} was left out of {self.folder}. {' '.join(reasons)}")
        everyone: list[Entry | Skipped] = [*self.entries, *self.skipped]
        for bot in everyone:
            if any(is_same_name(name, student.name) for student in bot.hand_in.students):
                raise UsageError(f"In {self.folder}, the bot of {name} is called {bot.name}.")
        known = [*self.names, *(bot.name for bot in self.skipped)]
        hint = did_you_mean(name, known) or f" See `arena standings {self.folder}`."
        raise UsageError(f"No bot called {name} played in {self.folder}.{hint}")

    def results(self, first: int = 1, last: int = 2**62) -> Iterator[GameResult]:
        rows = self._rows(
            "SELECT game, deal, bot, score, place, faults, forfeit, seconds, luck, saved_from "
            "FROM games JOIN seats USING (game) WHERE game BETWEEN ? AND ? ORDER BY game, seat",
            first,
            last,
        )
        for (number, deal), seats in groupby(rows, key=lambda row: row[:2]):
            try:
                results = tuple(
                    SeatResult._make(
                        (*row[2:6], bool(row[6]), row[7], tuple(json.loads(row[8])), row[9])
                    )
                    for row in seats
                )
            except _UNPACKING_ERRORS:
                raise damaged(self.folder, f"the luck of game {number} cannot be read") from None
            yield GameResult(number, deal, results)

    def result(self, game: int) -> GameResult:
        result = next(self.results(game, game), None) if 0 < game <= self.total_games else None
        if result is None:
            held = f"games 1 to {self.total_games}" if self.total_games else "no game yet"
            raise UsageError(f"There is no game {game} in {self.folder}; it holds {held}.")
        return result

    def events(self, game: int) -> list[Event]:
        packed = self._value("SELECT events FROM games WHERE game = ?", game)
        try:
            return self._packer.unpack(packed)
        except _UNPACKING_ERRORS:
            raise damaged(self.folder, f"the events of game {game} cannot be read") from None

    def tallies(self, game: int) -> list[Tally]:
        packed = self._value("SELECT tallies FROM games WHERE game = ?", game)
        try:
            return unpack_tallies(packed)
        except _UNPACKING_ERRORS:
            raise damaged(self.folder, f"the tallies of game {game} cannot be read") from None

    def incidents(self, game: int) -> list[tuple[int, Incident]]:
        """A game's incidents with their seats, in the order that they happened."""
        rows = self._rows("SELECT * FROM faults WHERE game = ? ORDER BY event, seat, number", game)
        return [(row[1], Incident(Fault(*row[3:8], *row[12:]), *row[8:12])) for row in rows]

    def first_prints(self) -> dict[int, str]:
        """The start of what each bot printed, in the first game in which it printed anything."""
        return dict(self._rows("SELECT bot, text FROM first_prints"))

    def first_faults(self) -> dict[int, Fault]:
        """Each bot's first fault in the run."""
        rows = self._rows(
            "SELECT bot, cause, message, file, line, min(game) "
            "FROM faults JOIN seats USING (game, seat) WHERE number = 0 GROUP BY bot"
        )
        return {row[0]: Fault(*row[1:5]) for row in rows}

    def fault_groups(self) -> dict[int, list[FaultGroup]]:
        """Each bot's groups of faults, costliest first: forfeits, its withdrawal, then the rest."""
        # Beside min(), SQLite takes the other columns from the row that has the minimum.
        rows = self._rows(
            "SELECT bot, cause, message, file, line, traceback, exception, game, sum(count), "
            "count(DISTINCT game), kind, event, seat, min((game << 24) + event) AS first "
            "FROM faults JOIN seats USING (game, seat) GROUP BY bot, cause, "
            "CASE cause WHEN 'time' THEN '' ELSE file || ':' || line END "
            "ORDER BY bot, sum(count) DESC, first"
        )
        groups = (FaultGroup(row[0], Fault(*row[1:7]), *row[7:13]) for row in rows)

        def costliest_first(group: FaultGroup) -> tuple[bool, bool]:
            return group.fault.cause not in FORFEITS, group.is_absence

        by_bot = groupby(groups, key=lambda group: group.bot)
        return {bot: sorted(its_groups, key=costliest_first) for bot, its_groups in by_bot}
