"""Tells whether a download's bot is new to a member, where no time or number says so."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum

from arena.classroom.history import History, StoredHandIn


class Age(Enum):
    """Whether a bot is new, stored already, or perhaps older. Each value says why, in words."""

    NEW = "it is to be stored"
    ADDED_BEFORE = "it is stored already"
    LOWER_NUMBER = "its Moodle number is lower than last time, as in an earlier assignment"
    SEEN_CODE = "this code was handed in before, and was replaced since"
    UNDATED = "it has no time, and the member has used the server too"
    MOVED = "the student handed this code in before they changed teams"

    @property
    def is_doubt(self) -> bool:
        return self not in (Age.NEW, Age.ADDED_BEFORE)


def has_lower_numbers(arrivals: Iterable[tuple[History, StoredHandIn]]) -> bool:
    """Whether nearly all of a download's Moodle numbers are below the members' last ones."""
    moves = Counter(_number_move(history, arrival) for history, arrival in arrivals)
    return moves[-1] > 3 * moves[1]


def age_of(
    history: History,
    arrival: StoredHandIn,
    is_earlier_assignment: bool,
    came_for_another_member: bool,
) -> Age:
    """Judge a bot that is not stored yet.

    `is_earlier_assignment` is what `has_lower_numbers` said of its download.
    `came_for_another_member` says that its student handed the same code in for another member.
    """
    is_dated, move = arrival.hand_in.is_dated, _number_move(history, arrival)
    downloads = [h for h in history.hand_ins if h.route in ("download", "named")]
    from_its_site = [h for h in downloads if h.hand_in.site == arrival.hand_in.site]
    same = [stored for stored in from_its_site if is_same_hand_in(stored, arrival)]
    # With no date and no new number, an older hand-in that comes again may be a deliberate revert.
    if same and (is_dated or move or same[-1].event == from_its_site[-1].event):
        return Age.ADDED_BEFORE
    is_seen = any(is_same_code(stored, arrival) for stored in history.hand_ins)
    if came_for_another_member and not is_seen:
        return Age.MOVED
    if not history.hand_ins or history.with_another(arrival).hand_ins[-1] is not arrival:
        return Age.NEW  # It is the first, or is known to be older and takes its place further back.
    newest = history.hand_ins[-1]
    if is_same_code(newest, arrival) or is_same_code(history.counted, arrival):
        return Age.ADDED_BEFORE if is_earlier_assignment else Age.NEW
    if is_earlier_assignment:
        return Age.LOWER_NUMBER
    if is_seen and not (is_dated or move > 0):
        return Age.SEEN_CODE
    return Age.UNDATED if newest.is_by_server and not arrival.hand_in.time else Age.NEW


def is_same_code(stored: StoredHandIn | None, arrival: StoredHandIn) -> bool:
    """Whether both have files, the files are equal, and both load or neither does."""
    return stored is not None and bool(stored.checksum) and _code(stored) == _code(arrival)


def is_same_hand_in(stored: StoredHandIn, arrival: StoredHandIn) -> bool:
    """Whether these are one hand-in. The folders' names depend on how it was downloaded."""
    if _code(stored) != _code(arrival):
        return False
    return replace(stored.hand_in, download_names=arrival.hand_in.download_names) == arrival.hand_in


def _code(stored: StoredHandIn) -> tuple[str, str]:
    return stored.checksum, stored.status


def _number_move(history: History, arrival: StoredHandIn) -> int:
    """Return -1 if a Moodle number is below the member's last one, 1 if above, and else 0."""
    new = arrival.hand_in.id
    if arrival.hand_in.site != "Moodle" or not new.isdecimal():
        return 0
    # A team has several numbers, if each of its students handed in.
    known = [h for h in history.hand_ins if h.hand_in.site == "Moodle" and h.hand_in.id.isdecimal()]
    last = [int(stored.hand_in.id) for stored in known if stored.event == known[-1].event]
    return (int(new) > max(last)) - (int(new) < min(last)) if last else 0
