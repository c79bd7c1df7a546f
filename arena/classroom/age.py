"""Tells whether a download's bot is new to a member's history, where no time or number says."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from arena.classroom.history import History, StoredHandIn

Age = Literal["new", "known", "stale", "lower numbers", "seen code", "undated", "moved"]
"""A bot is to be stored, is the newest download's again, is from an older one that was added, or
else has one of the signs in `DOUBTS`."""

DOUBTS: dict[Age, str] = {
    "lower numbers": "its Moodle number is lower than last time, as in an earlier assignment",
    "seen code": "this code was handed in before, and was replaced since",
    "undated": "it has no time, and the member has used the server too",
    "moved": "the student handed this code in before they changed teams",
}


def has_lower_numbers(arrivals: Iterable[tuple[History, StoredHandIn]]) -> bool:
    """Whether nearly all of a download's Moodle numbers are below the members' last ones."""
    moves = Counter(_number_move(history, arrival) for history, arrival in arrivals)
    return moves[-1] > 3 * moves[1]


def age_of(history: History, arrival: StoredHandIn, is_lower: bool) -> Age:
    """Judge a bot that is not stored yet. `is_lower` is what `has_lower_numbers` said."""
    hand_in = arrival.hand_in
    from_site = [h for h in history.hand_ins if _is_download(h) and h.hand_in.site == hand_in.site]
    same = [stored for stored in from_site if _is_same(stored, arrival)]
    if same and same[-1] is from_site[-1]:
        return "known"
    is_dated = bool(hand_in.time or hand_in.upload)
    if same and (is_dated or _number_move(history, arrival)):
        return "stale"
    if history.with_another(arrival).hand_ins[-1] is not arrival or not history.hand_ins:
        return "new"  # It is known to be older, and takes its place further back.
    newest = history.hand_ins[-1]
    if any(is_same_code(stored, arrival) for stored in (newest, history.counted or newest)):
        return "stale" if is_lower else "new"
    if is_lower:
        return "lower numbers"
    is_known_newer = is_dated or _number_move(history, arrival) > 0
    if not is_known_newer and any(is_same_code(stored, arrival) for stored in history.hand_ins):
        return "seen code"
    return "undated" if newest.is_by_server and not hand_in.time else "new"


def is_same_code(stored: StoredHandIn, arrival: StoredHandIn) -> bool:
    """Whether both have one bot's files, with the same outcome. Having no files is no code."""
    is_equal = (stored.checksum, stored.status) == (arrival.checksum, arrival.status)
    return is_equal and bool(stored.checksum)


def _is_download(stored: StoredHandIn) -> bool:
    return stored.route in ("download", "named")


def _is_same(stored: StoredHandIn, arrival: StoredHandIn) -> bool:
    """Whether these are one hand-in. The folders' names depend on how it was downloaded."""
    if (stored.checksum, stored.status) != (arrival.checksum, arrival.status):
        return False
    return replace(stored.hand_in, download_names=arrival.hand_in.download_names) == arrival.hand_in


def _number_move(history: History, arrival: StoredHandIn) -> int:
    """-1, 0 or 1, as a Moodle number is below, at or above the member's last. Else 0."""
    new = arrival.hand_in.id
    if arrival.hand_in.site != "Moodle" or not new.isdecimal():
        return 0
    # A team has several numbers, if each of its students handed in.
    known = [h for h in history.hand_ins if h.hand_in.site == "Moodle" and h.hand_in.id.isdecimal()]
    last = [int(stored.hand_in.id) for stored in known if stored.event == known[-1].event]
    return (int(new) > max(last)) - (int(new) < min(last)) if last else 0
