"""Checks the bots in a run's `entries` folder against those in its store."""

from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from arena.entries.entry import Entry
from arena.file_tree.names import MAIN_MARKER
from arena.store import layout
from arena.store.reader import StoredRun
from arena.system.files import long_path

_JUNK_FILES = {"__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini"}


def check_entries(run: StoredRun) -> Iterator[str]:
    for bot, name in enumerate(run.names):
        entry = run.with_files(bot)
        if entry.checksum != run.checksums[bot]:
            yield f"{name}: its source in {layout.STORE} does not match its checksum."
        for path, change in _differences(entry, long_path(run.folder / layout.ENTRIES / name)):
            yield f"{name}: {layout.ENTRIES}/{name}/{path} {change}."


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
        elif path.read_bytes() != content:
            yield name, "was changed"
    # Without a sandbox, a bot may have written notes of its own there.
    yield from ((name, "was added") for name in sorted(on_disk) if name.endswith(".py"))
