"""Tournaments for bots that play The Quacks of Quedlinburg.

Everything is imported on first use, so that a bot's process and `arena --help` stay light.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from arena.errors import ArenaError, UsageError
from arena.version import VERSION as __version__

if TYPE_CHECKING:
    from arena.analysis.comparison import Comparison
    from arena.analysis.standings import Results, Standing
    from arena.api.comparing import compare
    from arena.api.running import resume, run, standings
    from arena.entries.entry import Skipped

_HOMES = {
    "Results": "arena.analysis.standings",
    "Standing": "arena.analysis.standings",
    "Skipped": "arena.entries.entry",
    "Comparison": "arena.analysis.comparison",
    "compare": "arena.api.comparing",
    "resume": "arena.api.running",
    "run": "arena.api.running",
    "standings": "arena.api.running",
}

__all__ = [
    "ArenaError",
    "Comparison",
    "Results",
    "Skipped",
    "Standing",
    "UsageError",
    "__version__",
    "compare",
    "resume",
    "run",
    "standings",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
