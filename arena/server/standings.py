"""The public standings, worked out once for each change and not for each watcher."""

import json
from collections.abc import Hashable
from math import ceil
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple
from unicodedata import normalize

from arena.classroom.records import Member
from arena.league.standings import LeagueStandings, league_standings
from arena.server.members import Members

ROWS_ON_A_PAGE = 100
_MEMBERS_PER_SECOND_OF_REST = 200
"""A large league is slow to read, so one of 2,000 is read at most once in 10 seconds."""


class PublicStandings(NamedTuple):
    league: LeagueStandings
    data: dict[str, Any]
    json: bytes
    pages: dict[Hashable, tuple[bytes, str]]
    """Pages rendered from these standings, with their ETags."""

    def page(self, search: str, number: int) -> dict[str, Any]:
        """A page of the rows whose aliases hold `search`. Too high a number gives the last."""
        wanted = _plain(search)
        found = [
            row
            for row in (*self.data["standings"], *self.data["by_trial"])
            if not search or wanted in _plain(row["bot"])
        ]
        pages = max(1, ceil(len(found) / ROWS_ON_A_PAGE))
        number = min(max(1, number), pages)
        rows = found[(number - 1) * ROWS_ON_A_PAGE : number * ROWS_ON_A_PAGE]
        paging = {"search": search, "page": number, "pages": pages, "found": len(found)}
        return {**self.data, **paging, "rows": rows}

    def place_of(self, member: Member) -> dict[str, Any] | None:
        """Where a member stands, and with which version, which only they may know."""
        own = self.league.placings.get(member.number)
        if not (own and own.place):
            return None
        return {
            "place": own.place,
            "of": len(self.data["standings"]) + (len(self.data["by_trial"]) if own.by_trial else 0),
            "run": self.data["run"] if own.standing else None,
            "version": own.version,
        }


class StandingsCache:
    def __init__(self, members: Members) -> None:
        self._members, self._lock = members, Lock()
        self._stamp, self._fresh_until = members.league.stamp(), 0.0
        self._standings = self._read()

    def now(self) -> PublicStandings:
        """Return the standings. One request at a time reads the league, and the rest never wait."""
        if monotonic() >= self._fresh_until and self._lock.acquire(blocking=False):
            try:
                if (stamp := self._members.league.stamp()) != self._stamp:
                    self._standings, self._stamp = self._read(), stamp
                    rest = len(self._standings.league.placings) // _MEMBERS_PER_SECOND_OF_REST
                    self._fresh_until = monotonic() + rest
            finally:
                self._lock.release()
        return self._standings

    def _read(self) -> PublicStandings:
        league, late = self._members.league, self._members.contest.late
        standings = league_standings(league, league.histories(late), newest=2)
        previous, newest = [None, None, *standings.runs][-2:]
        data = {
            "run": newest.name if newest else None,
            "previous_run": previous.name if previous else None,
            "started": newest.started if newest else None,
            "games": newest.games if newest else 0,
            "standings": [placings.public_row() for placings in standings.ranked],
            "by_trial": standings.by_trial,
        }
        return PublicStandings(standings, data, json.dumps(data).encode(), {})


def _plain(text: str) -> str:
    """Drop case, accents, spaces and punctuation, as a report's search does."""
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))
