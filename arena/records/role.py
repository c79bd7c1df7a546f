"""What an entry is in a contest."""

from enum import Enum


class Role(Enum):
    STUDENT = "student"
    """The bot of whoever competes. The contest's `packages` and `forbid` bind it."""
    REFERENCE = "reference"
    """A bot that the contest file adds. It is ranked but not graded, and `forbid` spares it."""
    OPPONENT = "opponent"
    """A bot that only fills seats, as with `--against`. It is not ranked, and no rule binds it."""
