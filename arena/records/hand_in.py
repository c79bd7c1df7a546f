"""Who handed a bot in, and when."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True)
class HandIn:
    """What a course site's download says of one bot. For a plain file, it is all empty."""

    id: str = ""
    """The site's id for the student. A team has its students' ids, with spaces between them."""
    site: str = ""
    """The course site, such as "Moodle". The id is valid only on that site."""
    time: str = ""
    """When the bot was handed in, in ISO 8601. Without an offset, this is the site's local time."""
    late: bool | None = False
    """Whether the site marked it as late. None in a run that did not record this."""
    upload: int = 0
    """The site's number for the latest upload, or 0. A later upload has a higher number."""
    download_names: tuple[str, ...] = ()
    """The names of the bot's folders or files in the download."""

    def is_late_for(self, deadline: datetime | None) -> bool:
        """Whether the site marked it as late, or its time is past the deadline."""
        if self.late or not (deadline and self.time):
            return bool(self.late)
        time = datetime.fromisoformat(self.time)
        return time.replace(tzinfo=time.tzinfo or deadline.tzinfo) > deadline

    def is_before(self, other: "HandIn") -> bool:
        """Whether both came through one site, which says that this one came first."""
        if self.site != other.site:
            return False
        if not (self.time and other.time):
            return 0 < self.upload < other.upload
        try:
            time, other_time = map(datetime.fromisoformat, (self.time, other.time))
        except ValueError:
            return False
        return time.timestamp() < other_time.timestamp()

    def stored_download(self) -> dict[str, Any]:
        """The JSON object that runs and leagues store beside the id and the lateness."""
        return {
            "site": self.site,
            "handed_in": self.time,
            "upload": self.upload,
            "download_names": self.download_names,
        }

    @staticmethod
    def from_stored(id: str, late: int | None, download: Mapping[str, Any]) -> "HandIn":
        return HandIn(
            id,
            download.get("site", ""),
            download.get("handed_in", ""),
            None if late is None else bool(late),
            download.get("upload", 0),
            tuple(download.get("download_names", ())),
        )
