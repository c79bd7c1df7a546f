"""The Linux sandbox denies `chmod`, which `shutil.copy` and `shelve` call in passing."""

import dbm.dumb
import shutil


def skip_file_modes() -> None:
    """Let them do their work in this process, and leave modes and times as they are."""
    for owner, name in (
        (shutil, "copymode"),
        (shutil, "copystat"),
        (dbm.dumb._Database, "_chmod"),
    ):
        setattr(owner, name, lambda *_, **__: None)
