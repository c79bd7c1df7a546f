"""Notes on students who share an id, which would send a grade to the wrong one."""

from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from arena.entries.entry import Entry, Skipped

_One = TypeVar("_One", Entry, Skipped)
_MOST_NAMED = 3


def with_id_notes(
    entries: list[Entry], skipped: list[Skipped]
) -> tuple[list[Entry], list[Skipped]]:
    """Add a note to everyone whose id, or one of whose team's ids, another has too."""
    holders: dict[str, set[tuple[str, str]]] = defaultdict(set)
    everyone: list[Entry | Skipped] = [*entries, *skipped]
    for one in everyone:
        for number in one.id.split():
            holders[number].add(_who(one))

    def noted(one: _One) -> _One:
        others = {who for number in one.id.split() for who in holders[number]} - {_who(one)}
        names = sorted(name for name, _ in others)
        if not names:
            return one
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        note = f"has the same id as {', '.join(names[:_MOST_NAMED])}{more}"
        return replace(one, notes=(*one.notes, note))

    return [noted(one) for one in entries], [noted(one) for one in skipped]


def _who(one: Entry | Skipped) -> tuple[str, str]:
    """Tell submissions apart. A path that is named twice is still one submission."""
    return one.name, one.origin if isinstance(one, Entry) else ""
