"""What a command says before its games: who is in, and who is left out."""

import textwrap
from collections.abc import Iterator, Sequence

from arena.entries.entry import Entry, Skipped
from arena.records.hand_in import short_hash
from arena.text.english import separator
from arena.text.printable import WIDTH, one_line


def entry_list(entries: Sequence[Entry], skipped: Sequence[Skipped]) -> Iterator[str]:
    for title, is_opponent in (("In", False), ("Against", True)):
        # No-break spaces keep each name on one line.
        names = [
            entry.name.replace(" ", "\xa0") for entry in entries if entry.is_opponent == is_opponent
        ]
        if names:
            text = f"{title} ({len(names)}): {separator(names).join(names)}"
            lines = textwrap.wrap(text, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
            yield from (line.replace("\xa0", " ") for line in lines)
    for entry in entries:
        yield from _remarks(entry)
    if skipped:
        yield f"Left out ({len(skipped)}):"
    for bot in skipped:
        yield f"  * {bot.name}: {one_line(bot.reason)}"
        yield from _remarks(bot)


def _remarks(bot: Entry | Skipped) -> Iterator[str]:
    late = ["late"] if bot.hand_in.late else []
    commit = [f"commit {short_hash(bot.hand_in.commit)}"] if bot.hand_in.commit else []
    for remark in (*late, *commit, *bot.notes):
        yield f"  * {bot.name}: {one_line(remark)}"
