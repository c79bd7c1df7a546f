"""Tells a student why time ran out before their grade was known, and what to do about it."""

from pathlib import Path

from arena.commands.grade.field import GRADING
from arena.store.reader import StoredRun
from arena.text.english import counted

_SAFE_SHARE = 0.8
"""The share of the time that the advice aims for. Loading and the engine take some too."""


def why_unfinished(folder: Path | None) -> str:
    """Explain a grading of one bot that was stopped. `folder` is its run, if that had begun."""
    advice = _advice(folder) if folder else ""
    return "Time ran out before your grade was known, so this scores 0 for now. " + (
        advice
        or "Your bot had not finished a game. If it is slow to load or to play, make it faster, "
        "and hand it in again. If not, tell your teacher."
    )


def _advice(folder: Path) -> str:
    with StoredRun(folder) as run:
        about, share_played = run.meta[GRADING], run.total_games / run.planned_games
        fixed = {*about["rungs"].values(), *run.opponents}
        seats = [seat for game in run.results() for seat in game.seats]
    own = [seat.seconds for seat in seats if seat.bot not in fixed]
    if not own:
        return ""
    total = sum(seat.seconds for seat in seats)
    # All games must fit into the time that these took, and the other bots get no faster.
    target = (_SAFE_SHARE * share_played * total - (total - sum(own))) / len(own)
    played = (
        f"Your bot had played {len(own):,} of {counted(about['games'], 'game')}, "
        f"with {sum(own) / len(own):.2g} s of CPU time in an average one."
    )
    if target <= 0:
        return (
            f"{played} Less thinking would not be enough. If it sleeps, waits or is slow to load, "
            "change that, and hand it in again. If not, tell your teacher: the autograder needs "
            "more time."
        )
    return (
        f"{played} To finish here it should take about {target:.2g} s at most, and never sleep or "
        "wait. Make it faster and hand it in again, or ask your teacher to grade it with more time."
    )
