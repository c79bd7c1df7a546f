"""Who is in, and who is not and why."""

import textwrap
from collections.abc import Iterator, Sequence

from arena.entries.entry import Entry, Skipped
from arena.printable import one_line


def entry_list(entries: Sequence[Entry], skipped: Sequence[Skipped]) -> Iterator[str]:
    for title, wanted in (("In", False), ("Against", True)):
        names = [
            entry.name.replace(" ", "\xa0") for entry in entries if entry.is_opponent == wanted
        ]
        if names:
            text = f"{title} ({len(names)}): {', '.join(names)}"
            lines = textwrap.wrap(text, 96, subsequent_indent="  ", break_on_hyphens=False)
            yield from (line.replace("\xa0", " ") for line in lines)
    for entry in entries:
        yield from (f"  * {entry.name}: {one_line(note)}" for note in entry.notes)
    if skipped:
        yield f"Left out ({len(skipped)}):"
        yield from (f"  * {one.name}: {one_line(one.reason)}" for one in skipped)
