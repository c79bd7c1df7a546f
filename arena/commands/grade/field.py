"""Who plays in a grading run: the students, the rungs and the opponents."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from arena.entries.entry import Entry, Skipped
from arena.entries.naming import with_unique_names
from arena.source.parsing import one_parser
from arena.store.reader import StoredRun
from arena.tournament.contest import Contest
from arena.tournament.field import Field, not_among, one_entry
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries, sort_out
from arena.tournament.methods import Methods
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import Settings

GRADING = "grading"
"""The key in a grading run's `meta`. It has `games`, `against`, `rungs` (entries' numbers by name)
and, from format 3 on, `flags` (the names of those that were given, and so overrode the file)."""
_GAMES = 384
"""The usual games for each student and rung. docs/grades.md says what gaps they can show."""


def rungs_of(contest: Contest) -> list[Entry]:
    assert contest.grades
    return with_unique_names(one_entry(rung.bot) for rung in contest.grades.rungs)


def usual_games(contest: Contest) -> int:
    assert contest.grades
    return contest.grades.games or _GAMES


def balanced(games: int, settings: Settings, entries: Sequence[Entry]) -> int:
    """Round games up, to meet each line-up from each seat. A large class's run may play more."""
    step = settings.rules.players * sum(entry.is_opponent for entry in entries)
    return ceil(games / step) * step


def games_needed(run: StoredRun, games: int) -> int:
    """The length of a grading run in which each bot has played this many games."""
    return schedule_of(run.entries, Settings(**run.settings), Methods.of(run)).total_for(games)


def _named(
    rungs: Sequence[Entry], students: Sequence[Entry], opponents: Sequence[Entry]
) -> list[Entry]:
    """Give unique names. A rung that is also an opponent gets no note about the shared name."""
    named = with_unique_names([*students, *opponents, *rungs])
    fixed = [
        replace(entry, name=renamed.name)
        for entry, renamed in zip([*opponents, *rungs], named[len(students) :], strict=True)
    ]
    return [*fixed[len(opponents) :], *named[: len(students)], *fixed[: len(opponents)]]


@one_parser()
def load_field(
    students: Sequence[Entry | Skipped],
    rungs: Sequence[Entry],
    opponents: Sequence[Entry],
    settings: Settings,
    jobs: int,
    listener: Listener,
) -> Field:
    """Load each bot once. The entries are the rungs, the students who can play, the opponents."""
    entries = [student for student in students if isinstance(student, Entry)]
    skipped = [student for student in students if isinstance(student, Skipped)]
    entries.sort(key=lambda entry: entry.name.casefold())
    named = _named(rungs, entries, opponents)
    loadings = load_entries(named, settings, jobs, listener)
    needed = [*named[: len(rungs)], *named[-len(opponents) :]]
    playing, skipped = sort_out(named, loadings, skipped, needed.__contains__, settings)
    listener.field([*playing[len(rungs) : -len(opponents)], *opponents], skipped)
    settings = replace(settings, players=settings.rules.players)
    return Field(playing, skipped, settings, unloadable=not_among(playing, named))
