"""The public standings, worked out once for each change and not for each watcher."""

import json
from collections.abc import Hashable
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from arena.classroom.database import STORE
from arena.classroom.league import League
from arena.classroom.runs import Edition, edition_of
from arena.league.standings import league_standings


class PublicStandings(NamedTuple):
    edition: Edition
    data: dict[str, Any]
    json: bytes
    pages: dict[Hashable, tuple[bytes, str]]
    """Pages rendered from these standings, with their ETags."""


class StandingsCache:
    def __init__(self, league: League) -> None:
        self._league, self._lock = league, Lock()
        self._stamp = self._stamp_now()
        self._standings = self._read(edition_of(league))

    def now(self) -> PublicStandings:
        """Return the standings. One request at a time reads the league, and the rest never wait."""
        if (stamp := self._stamp_now()) != self._stamp and self._lock.acquire(blocking=False):
            try:
                if (edition := edition_of(self._league)) != self._standings.edition:
                    self._standings = self._read(edition)
                self._stamp = stamp
            finally:
                self._lock.release()
        return self._standings

    def _stamp_now(self) -> tuple[int, int]:
        """A stamp that changes with the league's file, and each second as file times are coarse."""
        return (self._league.folder / STORE).stat().st_mtime_ns, int(monotonic())

    def _read(self, edition: Edition) -> PublicStandings:
        standings = league_standings(self._league, newest=2)
        previous, newest = [None, None, *standings.runs][-2:]
        data = {
            "run": newest.name if newest else None,
            "previous_run": previous.name if previous else None,
            "started": newest.started if newest else None,
            "games": newest.games if newest else 0,
            "standings": [placings.public_row() for placings in standings.ranked],
        }
        return PublicStandings(edition, data, json.dumps(data).encode(), {})
