"""Views that are sent in brief, and fetch the full snapshot only if the bot looks further.

Most answers need only the bot's own side of the table, and sending the rest is slow.
"""

from collections import namedtuple
from collections.abc import Callable
from typing import Any

import engine
from engine.table import Snapshot
from engine.view import PlayerView, SeatContext

_SHARED = ("setup", "round", "cards_seen", "supply", "on_sale", "decision", "asked")
_Brief = namedtuple("_Brief", (*_SHARED, "me"))  # type: ignore[misc]


def in_brief(snapshot: Snapshot, seat: int) -> tuple[Any, ...]:
    """Return the shared fields and one player as a plain tuple, which is the fastest to pickle."""
    players, setup, round, cards_seen, supply, on_sale, decision, asked = snapshot[:8]
    return setup, round, cards_seen, supply, on_sale, decision, asked, players[seat]


class View(engine.View):
    """A view made from `in_brief`. It is called `View` because error messages show the name."""

    __slots__ = ("_fetch", "_number")

    def __init__(
        self,
        sent: tuple[Any, ...],
        seat: int,
        context: SeatContext,
        fetch: Callable[[int], Snapshot],
        number: int,
    ) -> None:
        brief: Any = tuple.__new__(_Brief, sent)  # Stands in for a snapshot, by its field names.
        self._snapshot = brief
        self._seat = seat
        self._context = context
        self._me = PlayerView(brief.me)
        self._fetch = fetch
        self._number = number

    def _full_snapshot(self) -> Snapshot:
        if type(self._snapshot) is not Snapshot:
            self._snapshot = self._fetch(self._number)
        return self._snapshot
