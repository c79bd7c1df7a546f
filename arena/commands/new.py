"""`arena new`: writes a first bot."""

import os
from pathlib import Path

from arena.entries.starters import STARTER_FILE
from arena.errors import UsageError
from arena.saving.output import new_code_file


def new(name: str) -> Path:
    file_name = os.path.split(name)[1]  # Unlike Path.name, this is empty after a final slash.
    if not file_name.strip() or file_name.startswith(".") or not name.isprintable():
        raise UsageError(
            f"{name!r} does not end in a name for a bot, which cannot be empty or start with a "
            "dot. Try: arena new my_bot"
        )
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    new_code_file(path).write([STARTER_FILE.read_bytes()])
    return path
