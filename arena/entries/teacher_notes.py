"""The notes that only a teacher may read: that a bot may be a copy, or has another's id."""

import re
from collections.abc import Iterable

_FOR_THE_TEACHER = re.compile(
    r"has the same (code|id) as |has \d+% of the code of |imports the built-in bot "
)
"""Runs and leagues store their notes as text, so these openings are part of the stored formats."""


def without_teacher_notes(notes: Iterable[str]) -> list[str]:
    return [note for note in notes if not _FOR_THE_TEACHER.match(note)]
