"""A named bot with all its files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from arena.system.files import long_path

Files = Mapping[str, bytes]
"""A bot's files, by path within the bot's folder, with forward slashes."""

BUILT_IN = "built in"
"""The origin of a bot that comes with the arena."""

MAIN_MARKER = ".main"
"""Names the main file in a run's copy of a bot, so that the copy is the same bot."""


class ReferenceBot(str):
    """The name or path of a bot that a contest file lists."""


class SubmissionPath(str):
    """The path of what one student handed in. It is one bot, whatever it looks like."""


@dataclass(frozen=True)
class Entry:
    name: str
    main: str = ""
    files: Files = field(default_factory=dict, repr=False)
    origin: str = ""
    """Where it came from, as the user would write it."""
    id: str = ""
    """The course site's id for the student."""
    notes: tuple[str, ...] = ()
    """What was assumed or noticed while reading it."""
    factory: Callable[[], object] | None = None
    stays_loaded: bool = False
    is_opponent: bool = False
    """It fills the tables of `--against`, and is not ranked."""
    is_from_collection: bool = field(default=False, compare=False)
    """It came in a download, a league, a stored run, or a folder or zip of several bots."""
    late: bool = False
    """The course site marked it as late."""
    site: str = field(default="", compare=False)
    """The course site whose download it came in, such as "Moodle". An id holds only there."""
    handed_in: str = field(default="", compare=False)
    """When, in ISO 8601, if the download says. Without an offset, it is the site's local time."""
    upload: int = field(default=0, compare=False)
    """The site's number for its latest upload, if it has one. A later upload has a higher one."""
    download_names: tuple[str, ...] = field(default=(), compare=False)
    """The names of its folders or files in the download."""
    is_reference: bool = field(default=False, compare=False)
    """The contest file names it, so it is no student's."""

    def __post_init__(self) -> None:
        # A run's copy of a bot brings its notes along, and most are then noticed again.
        object.__setattr__(self, "notes", tuple(dict.fromkeys(self.notes)))

    @property
    def checksum(self) -> str:
        digest = sha256(self.main.encode())
        for path in sorted(self.files):
            digest.update(b"\0" + path.encode() + b"\0" + sha256(self.files[path]).digest())
        return digest.hexdigest()

    def write_to(self, folder: Path) -> None:
        """Write its files and main marker into the folder. A factory has none."""
        if self.factory is not None or not self.main:
            return
        folder = long_path(folder)
        for path, content in {**self.files, MAIN_MARKER: self.main.encode()}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)


@dataclass(frozen=True)
class Skipped:
    """A submission that is left out. The fields that `Entry` has too mean the same."""

    name: str
    reason: str
    id: str = ""
    notes: tuple[str, ...] = ()
    late: bool = False
    site: str = field(default="", compare=False)
    handed_in: str = field(default="", compare=False)
    upload: int = field(default=0, compare=False)
    download_names: tuple[str, ...] = field(default=(), compare=False)
    is_from_collection: bool = field(default=False, compare=False)
