"""Limits on what is read. Ignored files, such as .git, count only towards MOST_MEMBERS."""

from arena.errors import ArenaError

MB = 2**20

DOWNLOAD_BYTES = 1024 * MB
DOWNLOAD_FILES = 50_000
ENTRY_BYTES = 100 * MB
ENTRY_FILES = 2_000
SOURCE_BYTES = 10 * MB
"""The limit for one Python file, since parsing takes many times its size in memory."""
INNER_ZIP_BYTES = 300 * MB
"""The limit for a zip inside a zip, which is held in memory while it is read."""
MOST_MEMBERS = 2_000_000
ZIP_DEPTH = 4
FOLDER_DEPTH = 20


class Refused(Exception):
    """One submission cannot be taken. The message gives the cause and the way out."""


class ZipOverLimit(Refused):
    """A zip is too large or too deep. If the user named it, the whole run is refused."""


class EntryBudget:
    """Counts one entry's files before they are read, and raises Refused over the limit."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._bytes = self._files = 0

    def take(self, size: int) -> None:
        self._bytes += size
        self._files += 1
        if self._bytes > ENTRY_BYTES:
            excess = f"{ENTRY_BYTES // MB} MB"
        elif self._files > ENTRY_FILES:
            excess = f"{ENTRY_FILES:,} files"
        else:
            return
        raise Refused(
            f"{self._origin} holds more than {excess}, the limit for one entry. "
            "Hand in only the bot and the files that it needs."
        )


def excess_of_download(files: int, size: int) -> str:
    """Name the download limit that is exceeded, or return an empty string."""
    if files > DOWNLOAD_FILES:
        return f"{DOWNLOAD_FILES:,} files"
    return f"{DOWNLOAD_BYTES // MB:,} MB when unpacked" if size > DOWNLOAD_BYTES else ""


def over_limit_message(origin: str, excess: str) -> str:
    return (
        f"{origin} holds more than {excess}, which is the limit. "
        "Remove what the bots do not need, or split it."
    )


class DownloadBudget:
    """Counts all that is read from one named path, and raises ArenaError over the limit."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._bytes = self._files = 0

    def add(self, files: int, size: int) -> None:
        self._files += files
        self._bytes += size
        if excess := excess_of_download(self._files, self._bytes):
            raise ArenaError(over_limit_message(self._origin, excess))
