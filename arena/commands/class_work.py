"""Picks the students' bots out of all that a teacher names, for `league add` and for `grade`."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.course_sites.canvas import TEST_STUDENT
from arena.course_sites.detection import as_download
from arena.entries.entry import BUILT_IN, Entry, Skipped, SubmissionPath
from arena.entries.folder_kinds import belongs_to_nobody
from arena.file_tree.limits import Refused
from arena.file_tree.nodes import Folder, folder_of, on_disk
from arena.records.role import Role
from arena.text.english import listed
from arena.tournament.listener import Listener


def is_no_work(spec: str) -> bool:
    """Whether a path is a run, a folder of runs, or a file such as a roster or a README."""
    try:
        return os.path.exists(spec) and belongs_to_nobody(on_disk(Path(spec)))  # noqa: PTH110
    except (OSError, Refused):
        return False  # Reading it says why.


def as_places(
    specs: Sequence[str], listener: Listener, skip: Sequence[str] = ()
) -> list[str | Folder]:
    """Sort out what a teacher names, as with a shell's `*`, except the paths in `skip`.

    Files that a course site has named become one download again. Beside other paths, runs and
    what is nobody's bot are dropped.
    """
    wanted = [spec for spec in specs if spec not in skip]
    nodes = {}
    for spec in wanted:
        with suppress(OSError, Refused):  # Reading it says why.
            if not isinstance(spec, SubmissionPath) and Path(spec).exists():
                nodes[spec] = on_disk(Path(spec))
    download = as_download(folder_of("", "", nodes.values()))
    claimed = download.claimed if download and not download.may_be_chance else set()
    of_a_site = {spec: node for spec, node in nodes.items() if node in claimed}
    others = [spec for spec in wanted if spec not in of_a_site]
    leftovers = [spec for spec in others if len(specs) > 1 and is_no_work(spec)]
    if leftovers:
        listener.warn(f"These are runs or hold no bot, and are not read: {listed(leftovers, 8)}.")
    places: list[str | Folder] = [spec for spec in others if spec not in leftovers]
    if of_a_site:
        places.append(folder_of("", listed(of_a_site, most=3), of_a_site.values()))
    return places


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
        if bot.hand_in.site == "Canvas" and bot.name == TEST_STUDENT:
            listener.note(f"{bot.name} is Canvas's test student, who is nobody.")
        elif is_reference(bot):
            others.append(bot.name)
        else:
            students.append(bot)
    if others:
        listener.note(f"Reference bots are not students: {listed(others)}.")
    return students
