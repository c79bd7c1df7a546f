"""A named bot with all its files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from arena.file_tree.names import MAIN_MARKER
from arena.records.hand_in import HandIn
from arena.records.load_time import LoadTime
from arena.records.reasons import Reason, ReasonKind
from arena.records.role import Role
from arena.source.imports import Files
from arena.source.requirements import REQUIREMENT_FILES
from arena.system.files import long_path

BUILT_IN = "built in"
"""The origin of a bot that comes with the arena."""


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
    """Where the bot came from, as the user would write it."""
    notes: tuple[str, ...] = ()
    """What was assumed or noticed while the bot was read and loaded."""
    hand_in: HandIn = field(default_factory=HandIn)
    role: Role = Role.STUDENT
    factory: Callable[[], object] | None = None
    """Makes the bot for each game, if it was given as a class or a function and so has no files."""
    load_time: LoadTime = field(default=LoadTime(), compare=False)
    is_from_collection: bool = field(default=False, compare=False)
    """Whether the bot came in a download, a league, a run, or a folder or zip of several bots."""
    revision: str = field(default="", compare=False)
    """What the user wrote after `@`, if anything. The hand-in has the commit that it meant."""
    packages: tuple[str, ...] = field(default=(), compare=False)
    """The installed packages that it imported as it loaded, by their import names."""
    project_requirements: Files = field(default_factory=dict, compare=False, repr=False)
    """Its project's `REQUIREMENT_FILES`, which may lie outside the bot. They are not stored."""

    def __post_init__(self) -> None:
        # A run's copy of a bot brings its notes along, and most are then noticed again.
        object.__setattr__(self, "notes", tuple(dict.fromkeys(self.notes)))

    @property
    def is_opponent(self) -> bool:
        return self.role is Role.OPPONENT

    @property
    def requirement_files(self) -> Files:
        own = {name: self.files[name] for name in REQUIREMENT_FILES if name in self.files}
        return {**self.project_requirements, **own}

    @property
    def checksum(self) -> str:
        digest = sha256(self.main.encode())
        for path in sorted(self.files):
            digest.update(b"\0" + path.encode() + b"\0" + sha256(self.files[path]).digest())
        return digest.hexdigest()

    def write_to(self, folder: Path) -> None:
        """Write the bot's files, if it has any, and the marker that names the main one."""
        if self.factory is not None or not self.main:
            return
        folder = long_path(folder)
        for path, content in {**self.files, MAIN_MARKER: self.main.encode()}.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)


@dataclass(frozen=True)
class Skipped:
    """An entry that is left out, with the reason. Its other fields mean what they do in `Entry`."""

    name: str
    reason: str
    notes: tuple[str, ...] = ()
    hand_in: HandIn = field(default_factory=HandIn)
    is_from_collection: bool = field(default=False, compare=False)
    kind: ReasonKind = ReasonKind.NO_BOT
    """The kind of the reason. Code asks this, and never reads the reason's words."""

    @staticmethod
    def because(
        reason: Reason, name: str, hand_in: HandIn, is_from_collection: bool = False
    ) -> "Skipped":
        return Skipped(name, str(reason), (), hand_in, is_from_collection, reason.kind)

    @property
    def id(self) -> str:
        """The course site's id for the student, or ""."""
        return self.hand_in.id

    @property
    def late(self) -> bool:
        """Whether the course site marked it as late."""
        return bool(self.hand_in.late)

    def to_dict(self) -> dict[str, Any]:
        """The flat form that a run stores, and a dry run prints."""
        return {
            "name": self.name,
            "reason": self.reason,
            "id": self.id,
            "notes": self.notes,
            "late": self.late,
            **self.hand_in.stored_download(),
            "is_from_collection": self.is_from_collection,
            "kind": self.kind.value,
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Skipped":
        hand_in = HandIn.from_stored(data["id"], data["late"], data)
        notes, kind = tuple(data["notes"]), ReasonKind(data["kind"])
        return Skipped(
            data["name"], data["reason"], notes, hand_in, data["is_from_collection"], kind
        )
