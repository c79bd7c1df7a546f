"""Notes on students who share an id, which would send a grade to the wrong one."""

from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_name
from arena.records.teacher_notes import SAME_ID
from arena.text.english import a_few_of

_One = TypeVar("_One", Entry, Skipped)


def with_id_notes(
    entries: list[Entry], skipped: list[Skipped], names: list[str]
) -> tuple[list[Entry], list[Skipped]]:
    """Add a note to everyone whose id, or one of whose team's ids, another has too.

    `names` are what the notes call the entries.
    """
    called = {_who(one): safe_name(one.name) for one in skipped}
    called |= zip(map(_who, entries), names, strict=True)
    holders: dict[str, set[tuple[str, str]]] = defaultdict(set)
    everyone: list[Entry | Skipped] = [*entries, *skipped]
    for one in everyone:
        for number in one.hand_in.id.split():
            holders[number].add(_who(one))

    def noted(one: _One) -> _One:
        others = {who for number in one.hand_in.id.split() for who in holders[number]} - {_who(one)}
        if not others:
            return one
        named = sorted(called[who] for who in others)
        note = SAME_ID.format(others=a_few_of(named, len(named)))
        return replace(one, notes=(*one.notes, note))

    return [noted(one) for one in entries], [noted(one) for one in skipped]


def _who(one: Entry | Skipped) -> tuple[str, str]:
    """Tell submissions apart. A path that is named twice is still one submission."""
    return one.name, one.origin if isinstance(one, Entry) else ""
