"""Who handed a bot in, and when."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from arena.records.people import Extension, Student
from arena.records.reasons import Reason


def short_hash(commit: str) -> str:
    """A commit as git shows it to people."""
    return commit[:7]


class InLeague(NamedTuple):
    """What a league knew of a member when it gave out their bot."""

    league: str
    """The league's id, which it keeps when its folder is moved."""
    member: int
    version: int
    """The version that plays, or 0 if none does."""
    newest_hand_in: int
    """The number of the whole league's newest hand-in."""
    days_late: int = 0
    extension: Extension | None = None
    is_waiting: bool = False
    """Whether an upload that would take this bot's place has not been tried yet."""
    has_doubt: bool = False
    """Whether a newer bot that may be the member's was refused, as its author was in doubt."""
    kept_because: Reason | None = None
    """Why the version that plays is not a new one, if so."""

    def stored(self) -> dict[str, Any]:
        return self._asdict() | {
            "extension": self.extension and self.extension.stored(),
            "kept_because": self.kept_because and self.kept_because._asdict(),
        }

    @staticmethod
    def from_stored(stored: Mapping[str, Any]) -> "InLeague":
        return InLeague(**stored)._replace(
            extension=Extension.from_stored(stored["extension"]),
            kept_because=Reason.from_stored(stored.get("kept_because")),
        )


@dataclass(frozen=True)
class HandIn:
    """What a course site, a league or git says of one bot. For a plain file, it is all empty."""

    id: str = ""
    """The site's id for the student. A team has its students' ids, with spaces between them."""
    site: str = ""
    """The course site, such as "Moodle". The id is valid only on that site."""
    time: str = ""
    """When the bot was handed in, in ISO 8601. Without an offset, this is the site's local time."""
    late: bool | None = False
    """Whether the site or the league marked it as late. None in a run that did not record this."""
    upload: int = 0
    """The site's number for the latest upload, or 0. A later upload has a higher number."""
    download_names: tuple[str, ...] = ()
    """The names of the bot's folders or files in the download."""
    students: tuple[Student, ...] = ()
    """Whose bot it is, if a league or a roster says."""
    in_league: InLeague | None = None
    first_attempt: str = field(default="", compare=False)
    """The time of the first attempt, like `time`, if the download had several."""
    commit: str = ""
    """The full hash of the commit, if the bot was named as `PATH@REV`."""

    @property
    def is_dated(self) -> bool:
        """Whether a time or a number says where it stands among the site's other hand-ins."""
        return bool(self.time or self.upload)

    def moment(self, zone: tzinfo | None) -> datetime | None:
        """The time, if any. One without an offset is in `zone`, or else in this computer's."""
        try:
            time = datetime.fromisoformat(self.time)
            return time.replace(tzinfo=time.tzinfo or zone or time.astimezone().tzinfo)
        except (ValueError, OverflowError, OSError):
            return None

    def stored_download(self) -> dict[str, Any]:
        """The JSON object that runs and leagues store beside the id and the lateness."""
        stored: dict[str, Any] = {
            "site": self.site,
            "handed_in": self.time,
            "upload": self.upload,
            "download_names": self.download_names,
        }
        if self.first_attempt:
            stored["first_attempt"] = self.first_attempt
        if self.commit:
            stored["commit"] = self.commit
        if self.students:
            stored["students"] = list(map(vars, self.students))
        if self.in_league:
            stored["in_league"] = self.in_league.stored()
        return stored

    @staticmethod
    def from_stored(id: str, late: int | None, download: Mapping[str, Any]) -> "HandIn":
        league = download.get("in_league")
        return HandIn(
            id,
            str(download.get("site", "")),
            str(download.get("handed_in", "")),
            None if late is None else bool(late),
            int(download.get("upload", 0)),
            tuple(map(str, download.get("download_names", ()))),
            tuple(map(Student.from_stored, download.get("students", ()))),
            InLeague.from_stored(league) if league else None,
            str(download.get("first_attempt", "")),
            str(download.get("commit", "")),
        )
