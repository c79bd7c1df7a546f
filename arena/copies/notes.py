"""Notes for the teacher on bots whose code is a classmate's, or a built-in bot's."""

from collections import Counter, defaultdict
from dataclasses import replace

from arena.copies.built_in_code import BuiltIns
from arena.entries.entry import BUILT_IN, Entry
from arena.entries.starters import normalized
from arena.records.teacher_notes import COPIES_BUILT_IN, IMPORTS_BUILT_IN, SAME_CODE
from arena.source.imports import with_imports
from arena.text.english import a_few_of


def with_code_notes(entries: list[Entry], names: list[str], starters: list[bytes]) -> list[Entry]:
    """Add a note to each entry that imports or copies a built-in bot, or has another's code.

    `names` are what the notes call the entries.
    """
    handed_in = {
        index: [entry.files[path] for path in with_imports(entry.main, entry.files)]
        for index, entry in enumerate(entries)
        if entry.main and entry.origin != BUILT_IN
    }
    if not handed_in:
        return entries
    code = {index: frozenset(map(normalized, sources)) for index, sources in handed_in.items()}
    alike = defaultdict(list)
    for index in sorted(handed_in, key=names.__getitem__):
        alike[code[index]].append(index)
    repeats = Counter((code[index], entries[index].origin) for index in handed_in)
    built_ins = BuiltIns(starters)
    noted = list(entries)
    for index in handed_in:
        entry = entries[index]
        notes = [IMPORTS_BUILT_IN.format(bot=name) for name in built_ins.imported_by(entry)]
        notes += (
            COPIES_BUILT_IN.format(share=share, bot=name)
            for name, share in built_ins.copied_in(entry)
        )
        if copies := len(alike[code[index]]) - repeats[code[index], entry.origin]:
            others = (names[i] for i in alike[code[index]] if entries[i].origin != entry.origin)
            notes.append(SAME_CODE.format(others=a_few_of(others, copies)))
        noted[index] = replace(entry, notes=(*entry.notes, *notes))
    return noted
