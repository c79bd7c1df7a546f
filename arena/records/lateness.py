"""The one rule for late work, which the league, the server and the grades share."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from arena.records.hand_in import HandIn
from arena.records.people import Extension

_YEARS = range(1971, 9000)
"""The years in which a time can be moved between zones, and by days, on every system."""


class Late(NamedTuple):
    """A contest's terms for late work."""

    days: int
    """For how many days after the deadline work is accepted."""
    per_day: float
    """The points that each day costs, once it has begun."""


def is_accepted(days: int, late: Late | None) -> bool:
    """Whether work that is this many days late counts. With no terms, all of it does."""
    return late is None or days <= late.days


def days_late(
    hand_in: HandIn, deadline: datetime | None, extension: Extension | None = None
) -> int:
    """The days that have begun between the deadline and a hand-in. A mark with no time is one."""
    if hand_in.in_league:
        return hand_in.in_league.days_late
    if deadline and (moment := hand_in.moment(deadline.tzinfo)):
        return days_after(deadline, moment, extension)
    is_excused = extension is not None and (deadline is None or extension.until > deadline)
    return int(bool(hand_in.late) and not is_excused)


def days_after(deadline: datetime, moment: datetime, extension: Extension | None = None) -> int:
    """The days that have begun at `moment`. A deadline on the minute lasts to that minute's end.

    >>> due = datetime(2027, 3, 1, 23, 59)
    >>> [days_after(due, due + timedelta(seconds=s)) for s in (59, 60, 86_459, 86_460)]
    [0, 1, 1, 2]
    """
    due = own_deadline(deadline, extension)
    end = due + timedelta(seconds=1 if due.second else 60)
    return max(0, (moment - end).days + 1)


def own_deadline(deadline: datetime, extension: Extension | None) -> datetime:
    """The later of the deadline and the extension, so that an old extension does no harm."""
    return max(deadline, extension.until) if extension else deadline


def as_deadline(value: object, zone: tzinfo | None = None) -> datetime | None:
    """Read a day or a time. A day means its end, and no offset means `zone` or else local time.

    >>> print(as_deadline("2027-03-01 18:00Z"), as_deadline("Friday"))
    2027-03-01 18:00:00+00:00 None
    """
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str):
            text = value.strip().upper().replace("Z", "+00:00")
            value = datetime.fromisoformat(text) if ":" in text else date.fromisoformat(text)
        if isinstance(value, date) and value.year in _YEARS:
            due = (
                value if isinstance(value, datetime) else datetime.combine(value, time(23, 59, 59))
            )
            return due.replace(tzinfo=due.tzinfo or zone or due.astimezone().tzinfo)
    return None


def time_text(moment: datetime) -> str:
    """
    >>> time_text(datetime.fromisoformat("2027-03-01T23:59:00+09:00"))
    '2027-03-01 23:59+09:00'
    """
    return moment.isoformat(" ", "minutes")
