"""Writes a file so that it appears whole or not at all."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from arena.errors import ArenaError
from arena.store import layout
from arena.system.files import rename


def save(pieces: Iterable[str | bytes], file: Path) -> None:
    if file.name.startswith(layout.STORE):
        raise ArenaError(f"{file} has the name of a run's database. Choose another name.")
    is_device = file.exists() and not file.is_file()
    draft = file if is_device else file.resolve().with_name(f".{file.name}.{os.getpid()}")
    try:
        with draft.open("wb") as stream:
            stream.writelines(one.encode() if isinstance(one, str) else one for one in pieces)
        if not is_device:
            rename(draft, file.resolve())
    except OSError as error:
        raise ArenaError(f"{file} cannot be written: {error.strerror}. Choose another.") from None
    finally:
        if not is_device:
            with suppress(OSError):
                draft.unlink()
