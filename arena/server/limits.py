"""What one member or one address may ask of the server."""

from collections import Counter
from threading import Lock
from time import monotonic

from arena.entries.limits import MB

UPLOAD_BYTES = 25 * MB
UPLOADS_AN_HOUR = 60
STORED_BYTES = 500 * MB
"""For each member: uploads and their unpacked files. Equal files count once."""
CHANGES_AN_HOUR = 60
"""Of a member's alias or version."""
FAILED_SIGN_INS_A_MINUTE = 60
"""For each address."""
BROWSERS = 10
"""In which one member is signed in at once."""


class Allowance:
    """Counts events for each key. All counts start again after a period, so memory stays flat."""

    def __init__(self, most: int, seconds: int) -> None:
        self._most, self._seconds = most, seconds
        self._counts: Counter[object] = Counter()
        self._ends = 0.0
        self._lock = Lock()

    def take(self, key: object) -> int:
        """Count an event. Returns 0 if it is allowed, or else the seconds to wait."""
        with self._lock:
            if (now := monotonic()) >= self._ends:
                self._counts.clear()
                self._ends = now + self._seconds
            self._counts[key] += 1
            return int(self._ends - now) + 1 if self._counts[key] > self._most else 0
