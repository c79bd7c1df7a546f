"""Most answers need only the bot's own side of the table, and carrying the rest is dear.

So a view travels in brief, and fetches the whole table if the bot does look further.
"""

from collections.abc import Callable

import engine
from engine.table import ASKED, PLAYERS, Snapshot
from engine.view import Desk, PlayerView

_SHARED = slice(1, ASKED + 1)


def in_brief(table: Snapshot, seat: int) -> Snapshot:
    """One player in place of all, and no pending steps."""
    return (table[PLAYERS][seat],) + table[_SHARED]


def is_brief(table: Snapshot) -> bool:
    return len(table) == ASKED + 1


class View(engine.View):
    """Named as a bot's author knows it, for the messages of its errors."""

    __slots__ = ("_fetch", "_number")

    def __init__(
        self, brief: Snapshot, seat: int, desk: Desk, fetch: Callable[[int], Snapshot], number: int
    ) -> None:
        self._table = brief
        self._seat = seat
        self._desk = desk
        self._me = PlayerView(brief[PLAYERS])
        self._fetch = fetch
        self._number = number

    def _whole(self) -> Snapshot:
        if is_brief(self._table):
            self._table = self._fetch(self._number)
        return self._table
