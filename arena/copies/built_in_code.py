"""Finds the built-in bots in an entry's code."""

from collections.abc import Iterator, Sequence
from functools import cache

from arena.copies.fingerprints import fingerprint, pieces_in, pieces_of
from arena.entries.built_in import built_in_paths
from arena.entries.entry import Entry
from arena.entries.starters import starter
from arena.source.imports import imported_by
from arena.source.outline import outline

_FEWEST_PIECES = 12
"""Anyone might write a bot with fewer, such as `cautious`, without having seen it."""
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
        """Yield each built-in bot that is mostly there, with the share of it that is."""
        pieces = pieces_of(entry).keys()
        for name, own_sources in self._sources.items():
            # Most entries are too small to hold a large bot, which then need not be parsed.
            lines = sum(source.count(b"\n") for source in own_sources)
            if len(pieces) < max(_FEWEST_PIECES, lines / _MOST_LINES_FOR_A_PIECE):
                continue
            own = self._pieces(name)
            shared = len(own & pieces)
            if shared >= max(_FEWEST_PIECES, _LEAST_SHARE * len(own)):
                yield name, shared / len(own)

    def imported_by(self, entry: Entry) -> list[str]:
        """Return the built-in bots that an entry imports, or loads by a name in its code."""
        paths = (entry.main, *imported_by(entry.main, entry.files))
        sources = [entry.files[path] for path in paths]
        loaded = {name for source in sources for name in fingerprint(source).loaded}
        imports = {name for source in sources for name in outline(source).imports}
        names = {name.split(".")[1] for name in imports | loaded if name.startswith("bots.")}
        if "bots/__init__.py" in entry.files:
            names -= {name for name in names if f"bots/{name}.py" in entry.files}
        if imports & {"arena", "arena.load"}:
            names |= loaded
        return sorted(names & self._sources.keys())
