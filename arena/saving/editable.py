"""Tables that we name and that people then edit, such as a filled gradebook.

A table does not show whether it was edited, so its checksum lies beside it in a hidden file.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path

from arena.saving.kinds import Kind, starts_with
from arena.saving.output import Output, Pieces, encoded, save
from arena.text.line_ends import is_same_but_for_line_ends, with_plain_line_ends

_CHECKSUM = Kind("a checksum", starts_with(rb"[0-9a-f]{64}$"))


class EditableTable:
    """A private table. Making one raises ArenaError if its folder cannot be written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        _checksum_of(path)  # Making this Output checks the folder now, before the work.

    def write(self, pieces: Pieces) -> Path:
        """Write the table and return its path, which is numbered if somebody edited the last."""
        content = b"".join(map(encoded, pieces))

        def is_unedited(file: Path) -> bool:
            record = _checksum_of(file).path
            stored = file.read_bytes()
            digests = (_digest(stored), _digest(with_plain_line_ends(stored)))
            is_as_written = record.exists() and record.read_bytes() in digests
            return is_as_written or is_same_but_for_line_ends(stored, content)

        path = next(path for path in self._names() if not path.exists() or is_unedited(path))
        table = Output(path, Kind("a table", is_unedited), is_private=True, is_our_name=True)
        save([(table, [content]), (_checksum_of(path), [_digest(content)])])
        return path

    def _names(self) -> Iterator[Path]:
        yield self.path
        yield from (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(2))


def _checksum_of(table: Path) -> Output:
    record = table.with_name(f".{table.name}.sha256")
    return Output(record, _CHECKSUM, is_private=True, is_our_name=True)


def _digest(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()
