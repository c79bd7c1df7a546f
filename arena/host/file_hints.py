"""Explains why a bot did not find a file, and what to do about it."""

import os
from difflib import get_close_matches
from pathlib import Path, PurePosixPath, PureWindowsPath
from traceback import walk_tb

from arena.host.tracebacks import within

_RELATIVE = "Put the file in the bot's folder, and open it by its path from there"


def missing_file_hint(error: FileNotFoundError, folder: str) -> str:
    frames = walk_tb(error.__traceback__)
    if any(frame.f_globals.get("__name__") == "subprocess" for frame, _ in frames):
        return " That program is not on this computer, and a bot cannot count on starting one."
    written = _path_in(error)
    if not written:
        return f" {_RELATIVE}."
    if hint := absolute_path_hint(error, folder):
        return hint
    if any(letter < " " for letter in written):
        return r" In a string, \n, \r, \t and the like are not a \ and a letter. Write / in paths."
    full = os.path.normpath(Path(folder, written.replace("\\", "/")))
    wanted = PurePosixPath(within(folder, full))
    if not wanted.name:
        return f" That path leads out of the bot's folder. {_RELATIVE}."
    files = sorted(within(folder, str(path)) for path in Path(folder).rglob("*") if path.is_file())
    data = [file for file in files if not (file.endswith((".py", ".pyc")) or file[0] == ".")]
    for file in data:
        if PurePosixPath(file).name.casefold() == wanted.name.casefold():
            return f' Paths count from the bot\'s folder, where that file is "{file}".'
    for file in get_close_matches(str(wanted), data, n=1, cutoff=0.8):
        return f' Did you mean "{file}"?'
    if not Path(full).parent.is_dir():
        return (
            f' The bot has no folder "{wanted.parent}". To read from it, hand it in with the bot, '
            "all in one folder. To write there, call os.makedirs first."
        )
    if not data:
        return (
            " No data file came with the bot. A bot with data files is a folder: put them in one "
            "with the code, and use the whole folder."
        )
    return " The bot's folder has no such file. Add it: what a game writes is not kept."


def absolute_path_hint(error: OSError, folder: str) -> str:
    """Return a hint if the path starts at a drive, a root or a home outside the bot's folder."""
    written = _path_in(error)
    path = PureWindowsPath(written)
    if not (path.anchor or written.startswith("~")) or written.startswith(folder + os.sep):
        return ""
    return (
        " That is an absolute path, which works only on the computer that it was written for. "
        f'{_RELATIVE}, such as "{path.name}".'
    )


def _path_in(error: OSError) -> str:
    if isinstance(error.filename, str | bytes | os.PathLike):
        return os.fsdecode(error.filename)
    path, found, _ = str(error).rpartition(" not found.")  # numpy's loadtxt sets no filename.
    return path if found else ""
