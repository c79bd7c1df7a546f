"""Tournaments for bots that play The Quacks of Quedlinburg.

Everything is imported on first use, so that a bot's process and `arena --help` stay light.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from arena.errors import ArenaError, UsageError
from arena.name_clashes import check_package_names
from arena.version import VERSION as __version__

if TYPE_CHECKING:
    from arena import rl as rl
    from arena.commands.check.job import check
    from arena.commands.check.result import CheckResult
    from arena.commands.compare.job import compare
    from arena.commands.compare.result import Comparison
    from arena.commands.export import decisions, games
    from arena.commands.load import load
    from arena.commands.play.job import play
    from arena.commands.play.result import Played
    from arena.commands.review.job import review
    from arena.commands.review.result import Review
    from arena.commands.run.job import resume, run
    from arena.commands.standings import standings
    from arena.commands.why.asking import Answer
    from arena.commands.why.job import ask, why
    from arena.commands.why.result import Why
    from arena.entries.entry import Skipped
    from arena.ratings.standings import Results, Standing

_MODULE_OF = {
    "Results": "arena.ratings.standings",
    "Standing": "arena.ratings.standings",
    "Skipped": "arena.entries.entry",
    "Comparison": "arena.commands.compare.result",
    "compare": "arena.commands.compare.job",
    "load": "arena.commands.load",
    "check": "arena.commands.check.job",
    "CheckResult": "arena.commands.check.result",
    "decisions": "arena.commands.export",
    "games": "arena.commands.export",
    "play": "arena.commands.play.job",
    "Played": "arena.commands.play.result",
    "review": "arena.commands.review.job",
    "Review": "arena.commands.review.result",
    "resume": "arena.commands.run.job",
    "run": "arena.commands.run.job",
    "standings": "arena.commands.standings",
    "why": "arena.commands.why.job",
    "Why": "arena.commands.why.result",
    "ask": "arena.commands.why.job",
    "Answer": "arena.commands.why.asking",
}

__all__ = [
    "Answer",
    "ArenaError",
    "CheckResult",
    "Comparison",
    "Played",
    "Results",
    "Review",
    "Skipped",
    "Standing",
    "UsageError",
    "Why",
    "__version__",
    "ask",
    "check",
    "compare",
    "decisions",
    "games",
    "load",
    "play",
    "resume",
    "review",
    "run",
    "standings",
    "why",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "rl":  # Not in __all__, because it needs an extra.
            check_package_names()
            return import_module("arena.rl")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        check_package_names()
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__():
        return __all__
