"""Notes on students who share an id, which would send a grade to the wrong one."""

from collections import defaultdict
from dataclasses import replace
from typing import TypeVar

from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_name
from arena.records.teacher_notes import SAME_ID
from arena.text.english import a_few_of

_Bot = TypeVar("_Bot", Entry, Skipped)


def with_id_notes(
    entries: list[Entry], skipped: list[Skipped], names: list[str]
) -> tuple[list[Entry], list[Skipped]]:
    """Add a note to everyone whose id, or one of whose team's ids, another has too.

    `names` are what the notes call the entries.
    """
    name_of = {_who(bot): safe_name(bot.name) for bot in skipped}
    name_of |= zip(map(_who, entries), names, strict=True)
    holders: dict[str, set[tuple[str, str]]] = defaultdict(set)
    everyone: list[Entry | Skipped] = [*entries, *skipped]
    for bot in everyone:
        for id in bot.hand_in.id.split():
            holders[id].add(_who(bot))

    def noted(bot: _Bot) -> _Bot:
        others = {who for id in bot.hand_in.id.split() for who in holders[id]} - {_who(bot)}
        if not others:
            return bot
        other_names = sorted(name_of[who] for who in others)
        note = SAME_ID.format(others=a_few_of(other_names, len(other_names)))
        return replace(bot, notes=(*bot.notes, note))

    return [noted(bot) for bot in entries], [noted(bot) for bot in skipped]


def _who(bot: Entry | Skipped) -> tuple[str, str]:
    """A key that tells submissions apart. A path that is named twice is still one submission."""
    return bot.name, bot.origin if isinstance(bot, Entry) else ""
