"""The notes that only a teacher may read: that a bot may be a copy, or has another's id.

Released runs and leagues store a note as plain text, so its first words are its kind. They are
part of the stored formats, and must not be reworded.
"""

from collections.abc import Iterable

SAME_CODE = "has the same code as {others}"
SAME_ID = "has the same id as {others}"
IMPORTS_BUILT_IN = "imports the built-in bot {bot}"
COPIES_BUILT_IN = "has {share:.0%} of the code of the built-in bot {bot}"

_OPENINGS = (
    *(note.partition("{")[0] for note in (SAME_CODE, SAME_ID, IMPORTS_BUILT_IN)),
    *(COPIES_BUILT_IN.format(share=percent / 100, bot="") for percent in range(101)),
)


def tells_of_a_copy(notes: Iterable[str], built_in: str) -> bool:
    """Whether a note says that the bot has much of this built-in bot's code."""
    copies = {COPIES_BUILT_IN.format(share=percent / 100, bot=built_in) for percent in range(101)}
    return not copies.isdisjoint(notes)


def without_teacher_notes(notes: Iterable[str]) -> list[str]:
    return [note for note in notes if not note.startswith(_OPENINGS)]
