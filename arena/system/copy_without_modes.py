"""The Linux sandbox denies `chmod`, which `shutil.copy` and `shelve` call in passing."""

import dbm.dumb
import shutil


def skip_file_modes() -> None:
    """Make `shutil` and `shelve` leave modes and times alone, so that they work in this process."""
    for owner, name in (
        (shutil, "copymode"),
        (shutil, "copystat"),
        (dbm.dumb._Database, "_chmod"),
    ):
        setattr(owner, name, lambda *_, **__: None)
