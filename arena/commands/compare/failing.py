"""`arena compare --fail-if`: whether a comparison fails a job, and why."""

from arena.commands.compare.result import Comparison
from arena.text.english import counted


def why_it_fails(comparison: Comparison, fail_if: str) -> str:
    """One sentence, or "" if it passes. `fail_if` is "worse" or "not-better"."""
    new, old, games = comparison.new, comparison.old, counted(comparison.games, "game")
    # A broken bot can get an unclear verdict: beside a broken one, or after very few games.
    if new.withdrawn:
        return f"{new.bot} forfeited so often that it was withdrawn."
    if new.forfeits >= comparison.games:
        return f"{new.bot} forfeited every game."
    if comparison.verdict == "worse":
        return f"{new.bot} is worse than {old.bot}."
    if comparison.verdict == "better" or fail_if == "worse":
        return ""
    if comparison.verdict == "same":
        return f"{new.bot} is no better than {old.bot}: they are within the margin."
    return f"{new.bot} is not clearly better than {old.bot} after {games} each."
