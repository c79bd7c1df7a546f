"""What a page says of the deadline."""

from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from arena.records.lateness import Late, own_deadline
from arena.records.people import Extension
from arena.tournament.contest import Contest


class Closing(NamedTuple):
    deadline: datetime
    is_extended: bool
    last_day: datetime
    """Until when late uploads are taken. It is the deadline if none are."""
    per_day: float
    is_closed: bool


def closing_of(contest: Contest, extension: Extension | None = None) -> Closing | None:
    if not contest.deadline:
        return None
    deadline, late = own_deadline(contest.deadline, extension), contest.late or Late(0, 0)
    is_closed = not contest.is_open(datetime.now(timezone.utc), extension)
    last_day = deadline + timedelta(days=late.days)
    return Closing(deadline, deadline != contest.deadline, last_day, late.per_day, is_closed)
