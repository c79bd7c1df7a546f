"""What the stages of a version's trial find."""

from enum import IntEnum
from typing import NamedTuple


class Stage(IntEnum):
    """The parts of a trial, cheapest first. A league stores these values."""

    LOADING = 1
    POINTS = 2
    VERDICT = 3
    DONE = 4


class Trial(NamedTuple):
    """How a version did against the reference bots."""

    adjusted_score: float
    adjusted_score_low: float
    adjusted_score_high: float
    games: int
    seconds: float
    """The bot's time in its slowest game."""
    findings: str = ""
    """What `arena check` prints."""
    forfeits: int = 0

    @property
    def is_mostly_forfeits(self) -> bool:
        return 2 * self.forfeits > self.games


class Verdict(NamedTuple):
    """How a version compares with the one that played before it."""

    word: str
    """As in `arena compare`: "better", "worse", "same" or "unclear"."""
    against: int
    games: int = 0
    """How many games each of the two played."""
    difference: float = 0.0
    """This version's adjusted points less the other's. The next two are its 95% range."""
    difference_low: float = 0.0
    difference_high: float = 0.0

    def __str__(self) -> str:
        """
        >>> print(Verdict("worse", 1, 48, -2.54, -4.0, -1.08))
        Worse than version 1, by 2.5 points a game.
        >>> print(Verdict("unclear", 1, 900, 0.2, -0.4, 0.8))
        Not clearly better or worse than version 1: between -0.4 and +0.8 points a game.
        """
        other = f"version {self.against}"
        if self.word in ("better", "worse"):
            return f"{self.word.title()} than {other}, by {abs(self.difference):.1f} points a game."
        if self.word == "same":
            return f"As good as {other}."
        if not self.games:
            return f"It could not be compared with {other}."
        between = f"between {self.difference_low:+.1f} and {self.difference_high:+.1f}"
        return f"Not clearly better or worse than {other}: {between} points a game."
