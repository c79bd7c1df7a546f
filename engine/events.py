"""The events of a game. They are logged as tuples, and turned into dicts on demand.

docs/logs.md says what each field means. Types, fields, sources and reasons are stored in runs and
exported, so they are data and not wording: changing one needs a new `RULES_VERSION`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from engine.chips import Chip

RawEvent = tuple[Any, ...]
"""The event's type, then its fields."""

Event = dict[str, Any]

FIELDS: dict[str, tuple[str, ...]] = {
    "start": ("players", "books", "cards", "test_tubes"),
    "setup": ("seat", "bag", "rubies", "white_limit"),
    "round": ("round", "start_seat"),
    "card": ("card",),
    "rats": ("seat", "rats"),
    "beat": ("draw", "stop"),
    "choice": ("seat", "kind", "choice"),
    "look": ("seat", "chips", "source"),
    "place": ("seat", "chip", "space", "source"),
    "move": ("seat", "space"),
    "put_back": ("seat", "chip", "space", "source"),
    "set_aside": ("seat", "chip"),
    "aside_back": ("seat", "chip"),
    "restart": ("seat",),
    "lasting": ("seat", "white_limit", "safe_chips", "protection", "doubled"),
    "flask": ("seat", "full", "source"),
    "stop": ("seat", "reason", "risk"),
    "explode": ("seat", "protected"),
    "roll": ("seat", "face"),
    "scoring_space": ("seat", "space", "coins", "points", "ruby"),
    "points": ("seat", "amount", "source"),
    "rubies": ("seat", "amount", "source"),
    "droplet": ("seat", "space", "source"),
    "glass": ("seat", "glass", "source"),
    "gain": ("seat", "chip", "source"),
    "lose": ("seat", "chip", "space", "source"),
    "buy": ("seat", "chips", "price"),
    "empty_pots": (),
    "round_end": ("scores",),
    "end": ("scores", "places"),
}

BOOLEAN_FIELDS = ("cards", "test_tubes", "choice", "doubled", "full", "protected", "ruby")
"""Fields that are never numbers. A packed log keeps their True and False as 1 and 0."""


def to_dicts(
    log: Iterable[RawEvent],
    round: int = 1,
    fields: Mapping[str, Sequence[str]] = FIELDS,
    boolean_fields: Collection[str] = BOOLEAN_FIELDS,
) -> list[Event]:
    """Turn events into JSON-ready dicts. A stored run passes the fields it was written with."""
    events = []
    for kind, *values in log:
        event: Event = {"round": round, "type": kind}
        for name, value in zip(fields[kind], values, strict=True):
            if type(value) is int:
                event[name] = bool(value) if name in boolean_fields else value
            else:
                event[name] = _plain(value)
        round = event["round"]
        events.append(event)
    return events


def _plain(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value.code if isinstance(value, Chip) else value
