"""Picks the students' bots out of all that a teacher names, for `league add` and for `grade`."""

import os
from collections.abc import Sequence
from pathlib import Path

from arena.course_sites.canvas import is_test_student
from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.entries.folder_kinds import belongs_to_nobody
from arena.file_tree.limits import Refused
from arena.file_tree.nodes import on_disk
from arena.records.role import Role
from arena.text.english import listed
from arena.tournament.listener import Listener


def is_no_work(spec: str) -> bool:
    """Whether a path is a run, a folder of runs, or a file such as a roster or a README."""
    try:
        return os.path.exists(spec) and belongs_to_nobody(on_disk(Path(spec)))  # noqa: PTH110
    except (OSError, Refused):
        return False  # Reading it says why.


def without_leftovers(
    specs: Sequence[str], listener: Listener, spared: Sequence[str] = ()
) -> list[str]:
    """Drop what a shell's `*` names beside the bots. A path that is named alone stays."""
    leftovers = [
        spec for spec in specs if len(specs) > 1 and spec not in spared and is_no_work(spec)
    ]
    if leftovers:
        listener.note(f"Not read, being a run or nobody's bot: {listed(leftovers, most=8)}.")
    return [spec for spec in specs if spec not in leftovers]


def students_among(
    bots: Sequence[Entry | Skipped],
    specs: Sequence[str],
    references: Sequence[Entry],
    listener: Listener,
) -> list[Entry | Skipped]:
    """Drop Canvas's test student and the reference bots, except built-in ones that `specs` name."""
    reference_files = {(bot.name, bot.checksum) for bot in references if bot.origin != BUILT_IN}

    def is_reference(bot: Entry | Skipped) -> bool:
        if isinstance(bot, Skipped):
            return False
        if bot.origin == BUILT_IN:
            return bot.name not in specs
        is_anonymous = not (bot.hand_in.id or bot.hand_in.students)
        return bot.role is Role.REFERENCE or (
            is_anonymous and bool(reference_files) and (bot.name, bot.checksum) in reference_files
        )

    students, others = [], []
    for bot in bots:
        if is_test_student(bot.name, bot.hand_in.site):
            listener.note(f"{bot.name} is Canvas's test student, who is nobody.")
        elif is_reference(bot):
            others.append(bot.name)
        else:
            students.append(bot)
    if others:
        listener.note(f"Reference bots are not students: {listed(others)}.")
    return students
