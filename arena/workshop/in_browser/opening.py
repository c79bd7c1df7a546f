"""Reads a file that a student opens, as any command would read it."""

from base64 import b64decode
from collections.abc import Iterator
from pathlib import PurePosixPath

from arena.entries.entry import Skipped
from arena.entries.finding import as_one_hand_in
from arena.entries.starters import editable
from arena.errors import UsageError
from arena.system.scratch import scratch_folder
from arena.tournament.field import as_handed_in
from arena.workshop.in_browser.playground import Playground, Step


def open_file(_: Playground, name: str, content: str) -> Iterator[Step]:
    """`content` is in Base64."""
    with scratch_folder() as folder:
        file = folder / PurePosixPath(name).name
        file.write_bytes(b64decode(content))
        entry, *more = as_handed_in(as_one_hand_in(str(file)))
    if more:
        raise UsageError(f"{name} holds {len(more) + 1} bots. Open one of them.")
    if isinstance(entry, Skipped):
        raise UsageError(
            f"{name} holds no bot that opens. {entry.reason.replace(f'{folder}/', '')}"
        )
    others = [path for path in entry.files if path != entry.main and not path.endswith(".ipynb")]
    yield {"code": editable(entry.files[entry.main]), "left_out": others}
