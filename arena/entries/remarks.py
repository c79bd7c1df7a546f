"""What a teacher would want pointed out about the entries."""

from collections import defaultdict
from dataclasses import replace

from arena.entries.built_in import built_in_paths
from arena.entries.choosing import wording
from arena.entries.entry import BUILT_IN, Entry
from arena.entries.imports import reached_from
from arena.entries.scanning import scan

_MOST_NAMED = 3


def with_remarks(entries: list[Entry]) -> list[Entry]:
    handed_in = {
        index: [entry.files[path] for path in (entry.main, *reached_from(entry.main, entry.files))]
        for index, entry in enumerate(entries)
        if entry.main and entry.origin != BUILT_IN
    }
    if not handed_in:
        return entries
    code = {index: frozenset(map(wording, sources)) for index, sources in handed_in.items()}
    alike = defaultdict(list)
    for index in handed_in:
        alike[code[index]].append(entries[index])
    stock = built_in_paths().keys() - {"house"}
    remarked = list(entries)
    for index, sources in handed_in.items():
        entry = entries[index]
        imports = {name for source in sources for name in scan(source).imports}
        borrowed = {name.split(".")[1] for name in imports if name.startswith("bots.")}
        borrowed -= {name for name in borrowed if f"bots/{name}.py" in entry.files}
        notes = [f"imports the built-in bot {name}" for name in sorted(borrowed & stock)]
        if twins := sorted(one.name for one in alike[code[index]] if one.origin != entry.origin):
            more = f" and {len(twins) - _MOST_NAMED} more" if len(twins) > _MOST_NAMED else ""
            notes.append(f"has the same code as {', '.join(twins[:_MOST_NAMED])}{more}")
        remarked[index] = replace(entry, notes=(*entry.notes, *notes))
    return remarked
