"""The public standings, worked out once for each change and not for each watcher."""

import json
from collections.abc import Hashable
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from arena.entries.leagues.database import STORE
from arena.league.ladder import Edition, edition_of, ladder
from arena.league.store import League


class Shown(NamedTuple):
    edition: Edition
    data: dict[str, Any]
    json: bytes
    pages: dict[Hashable, tuple[bytes, str]]
    """Those that were rendered from it, each with its ETag."""


class Standings:
    def __init__(self, league: League) -> None:
        self._league, self._lock = league, Lock()
        self._stamp = self._stamp_now()
        self._shown = self._read(edition_of(league))

    def now(self) -> Shown:
        """Return the standings. One request at a time reads the league, and the rest never wait."""
        if (stamp := self._stamp_now()) != self._stamp and self._lock.acquire(blocking=False):
            try:
                if (edition := edition_of(self._league)) != self._shown.edition:
                    self._shown = self._read(edition)
                self._stamp = stamp
            finally:
                self._lock.release()
        return self._shown

    def _stamp_now(self) -> tuple[int, int]:
        """This changes with the league's file, and each second in case its clock is coarse."""
        return (self._league.folder / STORE).stat().st_mtime_ns, int(monotonic())

    def _read(self, edition: Edition) -> Shown:
        data = ladder(self._league)
        return Shown(edition, data, json.dumps(data).encode(), {})
