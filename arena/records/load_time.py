"""How long a bot takes to load."""

from typing import NamedTuple

LONGEST_LOAD = 30.0


class LoadTime(NamedTuple):
    """What was measured when the bot was first loaded, before any game."""

    is_slow: bool = False
    """Whether its own top-level code is so slow that each game had better be a fork."""
    seconds: float = LONGEST_LOAD
    """The time of the whole load, libraries included."""
