"""Who plays in a grading run: the students, the rungs and the opponents."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from arena.entries.built_in import built_in_paths
from arena.entries.entry import BUILT_IN, Entry, Skipped, SubmissionPath
from arena.entries.naming import safe_name, with_unique_names
from arena.errors import UsageError
from arena.records.role import Role
from arena.source.parsing import one_parser
from arena.store import layout
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.contest import Contest
from arena.tournament.field import Field, gather, one_entry
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries, sort_out
from arena.tournament.settings import MOST_BOTS, Settings

GRADING = "grading"
"""The key in a grading run's `meta`. It has `games`, `against`, `rungs` (entries' numbers by name)
and, from format 3 on, `flags` (the names of those that were given, and so overrode the file)."""
_GAMES = 384
"""The usual games for each student and rung. docs/grades.md says what gaps they can show."""


def students_in(
    bots: Sequence[str], contest: Contest, references: Sequence[Entry], listener: Listener
) -> list[Entry | Skipped]:
    """The students to grade. A run stands for its entries and those that it left out."""
    runs = {bot: folder for bot in bots if (folder := _run_of(bot))}
    entries, skipped = gather([bot for bot in bots if bot not in runs], contest.starter)
    for folder in runs.values():
        with StoredRun(folder) as run:
            rungs = run.meta.get(GRADING, {}).get("rungs", {}).values()
            numbers = (number for number, entry in enumerate(run.entries) if not entry.is_opponent)
            entries += (run.with_files(number) for number in numbers if number not in rungs)
            skipped += run.skipped
    reference_files = {
        (entry.name, entry.checksum) for entry in references if entry.origin != BUILT_IN
    }

    def is_reference(entry: Entry) -> bool:
        if entry.origin == BUILT_IN:
            return entry.name not in bots
        return entry.role is Role.REFERENCE or (
            not entry.hand_in.id and (entry.name, entry.checksum) in reference_files
        )

    if names := [entry.name for entry in entries if is_reference(entry)]:
        listener.note(f"Reference bots get no grade: {listed(names)}.")
    students: list[Entry | Skipped] = [entry for entry in entries if not is_reference(entry)]
    students += (replace(bot, name=safe_name(bot.name)) for bot in skipped)
    if not students:
        raise UsageError("There is nobody to grade. Name a download, a league or a student's bot.")
    return students


def _run_of(bot: str) -> Path | None:
    """The run that a BOT names, if it is a run's folder or the `entries` folder in one."""
    if isinstance(bot, SubmissionPath) or bot in built_in_paths():
        return None
    path = Path(bot).expanduser()
    folder = path.parent if path.name == layout.ENTRIES else path
    return folder if (folder / layout.STORE).is_file() else None


def grading_run(bots: Sequence[str]) -> Path | None:
    """The run that `arena grade` made, if that is all that is named."""
    folder = _run_of(bots[0]) if len(bots) == 1 else None
    if folder is None or folder != Path(bots[0]).expanduser():
        return None
    with StoredRun(folder) as run:
        return folder if GRADING in run.meta else None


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
    if len(entries) + len(rungs) > MOST_BOTS:
        raise UsageError(
            f"A run takes {MOST_BOTS} bots at most. Grade the class in parts, with one --seed."
        )
    entries.sort(key=lambda entry: entry.name.casefold())
    named = _named(rungs, entries, opponents)
    loadings = load_entries(named, settings, jobs, listener)
    needed = [*named[: len(rungs)], *named[-len(opponents) :]]
    playing, skipped = sort_out(named, loadings, skipped, is_needed=needed.__contains__)
    listener.field([*playing[len(rungs) : -len(opponents)], *opponents], skipped)
    return Field(playing, skipped, replace(settings, players=settings.rules.players))
