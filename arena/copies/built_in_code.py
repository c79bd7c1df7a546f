"""Finds the built-in bots in an entry's code."""

from collections.abc import Iterator, Sequence
from functools import cache

from arena.copies.fingerprints import compared_files, fingerprint, pieces_in
from arena.entries.built_in import built_in_paths
from arena.entries.entry import Entry
from arena.entries.starters import starter
from arena.source.imports import with_imports
from arena.source.outline import outline

_FEWEST_PIECES = 12
"""Anyone might write a bot with fewer pieces, such as `cautious`, without having seen it."""
_LEAST_SHARE = 0.7
_MOST_LINES_FOR_A_PIECE = 4


class BuiltIns:
    """The built-in bots' code, less what the class was given in `starters`."""

    def __init__(self, starters: Sequence[bytes] = ()) -> None:
        self._starters = [starter(), *starters]
        self._sources = {
            name: [file.read_bytes() for file in (path.rglob("*.py") if path.is_dir() else [path])]
            for name, path in built_in_paths().items()
            if name != "house"  # Every bot may leave its decisions to it.
        }
        self._pieces = cache(self._own_pieces)

    def _own_pieces(self, name: str) -> set[bytes]:
        return pieces_in(self._sources[name]) - pieces_in(self._starters)

    def copied_in(self, entry: Entry) -> Iterator[tuple[str, float]]:
        """Yield each built-in bot whose code is mostly in the entry, with the share that is."""
        pieces = pieces_in(entry.files[path] for path in compared_files(entry))
        for name, sources in self._sources.items():
            # Most entries are too small to hold a large bot, which then need not be parsed.
            lines = sum(source.count(b"\n") for source in sources)
            if len(pieces) < max(_FEWEST_PIECES, lines / _MOST_LINES_FOR_A_PIECE):
                continue
            built_in_pieces = self._pieces(name)
            shared = len(built_in_pieces & pieces)
            if shared >= max(_FEWEST_PIECES, _LEAST_SHARE * len(built_in_pieces)):
                yield name, shared / len(built_in_pieces)

    def imported_by(self, entry: Entry) -> list[str]:
        """Return the built-in bots that an entry imports, or loads by a name in its code."""
        sources = [entry.files[path] for path in with_imports(entry.main, entry.files)]
        loaded = {name for source in sources for name in fingerprint(source).loaded}
        imports = {name for source in sources for name in outline(source).imports}
        names = {name.split(".")[1] for name in imports | loaded if name.startswith("bots.")}
        if "bots/__init__.py" in entry.files:
            names -= {name for name in names if f"bots/{name}.py" in entry.files}
        if imports & {"arena", "arena.load"}:
            names |= loaded
        return sorted(names & self._sources.keys())
