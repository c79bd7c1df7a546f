"""Checks the bots in a run's `entries` folder against those in its store.

Git may have changed a copy's line ends. That is no change to the bot, whose bytes the store has.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from arena.entries.entry import Entry, Skipped
from arena.errors import ArenaError
from arena.file_tree.names import MAIN_MARKER
from arena.store import layout
from arena.store.reader import StoredRun
from arena.system.files import long_path
from arena.text.line_ends import are_same_but_for_line_ends, is_same_but_for_line_ends

_JUNK_FILES = {"__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini"}


def check_entries(run: StoredRun) -> Iterator[str]:
    for bot, name in enumerate(run.names):
        entry = run.with_files(bot)
        if entry.checksum != run.checksums[bot]:
            yield f"{name}: its source in {layout.STORE} does not match its checksum."
        for path, change in _differences(entry, long_path(run.folder / layout.ENTRIES / name)):
            yield f"{name}: {layout.ENTRIES}/{name}/{path} {change}."


def as_stored(bots: list[Entry | Skipped], place: Path) -> list[Entry | Skipped]:
    """Give unchanged copies their stored bytes, if `place` is a run's `entries` or a bot in it."""
    place = place.resolve()
    copies = place.parent if (place / MAIN_MARKER).is_file() else place
    if copies.name == layout.ENTRIES and (copies.parent / layout.STORE).is_file():
        # The copies of a damaged run can still play, as they are.
        with suppress(ArenaError), StoredRun(copies.parent, known_sound=True) as run:
            return [_as_stored(bot, run) if isinstance(bot, Entry) else bot for bot in bots]
    return bots


def _as_stored(copy: Entry, run: StoredRun) -> Entry:
    if copy.name not in run.numbers:
        return copy
    files = run.with_files(run.numbers[copy.name]).files
    return replace(copy, files=files) if are_same_but_for_line_ends(copy.files, files) else copy


def _differences(entry: Entry, home: Path) -> Iterator[tuple[str, str]]:
    on_disk = {
        normalize("NFC", path.relative_to(home).as_posix()): path
        for path in home.rglob("*")
        if path.is_file() and not _JUNK_FILES.intersection(path.relative_to(home).parts)
    }
    marker = on_disk.pop(MAIN_MARKER, None)  # Some ways of copying drop hidden files.
    if marker and marker.read_bytes() != entry.main.encode():
        yield MAIN_MARKER, "was changed"
    for name, content in entry.files.items():
        path = on_disk.pop(normalize("NFC", name), None)
        if path is None:
            yield name, "is missing"
        elif not is_same_but_for_line_ends(path.read_bytes(), content):
            yield name, "was changed"
    # Without a sandbox, a bot may have written notes of its own there.
    yield from ((name, "was added") for name in sorted(on_disk) if name.endswith(".py"))
