"""Who plays in a grading run: the students, the rungs and the opponents."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from arena.classroom.current_bots import current_bots
from arena.classroom.runs import league_of
from arena.commands.class_work import students_among, without_leftovers
from arena.entries.built_in import built_in_paths
from arena.entries.entry import Entry, Skipped, SubmissionPath
from arena.entries.naming import safe_name, with_unique_names
from arena.errors import UsageError
from arena.records.hand_in import HandIn
from arena.records.lateness import days_late, is_accepted
from arena.source.parsing import one_parser
from arena.store import layout
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.contest import Contest
from arena.tournament.field import Field, each_as_handed_in, gather, league_at, one_entry
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries, sort_out
from arena.tournament.methods import Methods
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import MOST_BOTS, Settings

GRADING = "grading"
"""The key in a grading run's `meta`. It has `games`, `against`, `rungs` (entries' numbers by name)
and, from format 3 on, `flags` (the names of those that were given, and so overrode the file)."""
_GAMES = 384
"""The usual games for each student and rung. docs/grades.md says what gaps they can show."""


@one_parser()
def students_in(
    bots: Sequence[str], contest: Contest, references: Sequence[Entry], listener: Listener
) -> list[Entry | Skipped]:
    """The bots to grade, each once. A run stands for its entries and those that it left out."""

    def accepts(hand_in: HandIn) -> bool:
        return is_accepted(days_late(hand_in, contest.deadline), contest.late)

    runs = {bot: folder for bot in bots if (folder := _run_of(bot))}
    leagues = {bot: folder for bot in bots if (folder := league_at(bot))}
    places = without_leftovers(bots, listener, spared=[*runs, *leagues])
    places = [place for place in places if place not in runs and place not in leagues]
    groups = [current_bots(league, contest.late) for league in leagues.values()]
    groups += each_as_handed_in(places, contest.starter, accepts)
    found = _each_once(
        [students_among(group, bots, references, listener) for group in groups], listener
    )
    entries, skipped = gather(found, contest.starter)
    students: list[Entry | Skipped] = [*entries, *skipped]
    for name, folder in runs.items():
        stored = students_among(_bots_of(folder), bots, references, listener)
        if _marks(stored).isdisjoint(_marks(students)):
            students += stored
        else:  # As when a shell's * names the folder of an earlier run.
            listener.note(f"{name} is a run of bots that are named already, and is not read.")
    if not students:
        raise UsageError("There is nobody to grade. Name a download, a league or a student's bot.")
    return [
        replace(bot, name=safe_name(bot.name)) if isinstance(bot, Skipped) else bot
        for bot in students
    ]


def leagues_in(bots: Sequence[str]) -> list[Path]:
    """The leagues that these BOTs name, or whose runs they name."""
    runs = filter(None, map(_run_of, bots))
    return list(filter(None, [*map(league_at, bots), *map(league_of, runs)]))


def _bots_of(folder: Path) -> list[Entry | Skipped]:
    with StoredRun(folder) as run:
        rungs = run.meta.get(GRADING, {}).get("rungs", {}).values()
        numbers = (number for number, entry in enumerate(run.entries) if not entry.is_opponent)
        entries = [run.with_files(number) for number in numbers if number not in rungs]
        return [*(entry for entry in entries if entry.name not in run.forgotten), *run.skipped]


def _marks(bots: Sequence[Entry | Skipped]) -> set[object]:
    """The names, ids and code by which a bot is known when it comes a second time."""
    marks: set[object] = {bot.name for bot in bots}
    marks |= {(bot.hand_in.site, bot.hand_in.id) for bot in bots if bot.hand_in.id}
    return marks | {bot.checksum for bot in bots if isinstance(bot, Entry)}


def _each_once(groups: list[list[Entry | Skipped]], listener: Listener) -> list[Entry | Skipped]:
    """Drop the students who come again in a later place, as from a zip and its unpacked folder."""

    def key(bot: Entry | Skipped) -> tuple[str, str, str]:
        return bot.name, bot.hand_in.id, bot.checksum if isinstance(bot, Entry) else ""

    seen: set[tuple[str, str, str]] = set()
    bots, repeats = [], []
    for group in groups:
        repeats += [bot.name for bot in group if key(bot) in seen and bot.is_from_collection]
        bots += [bot for bot in group if not (key(bot) in seen and bot.is_from_collection)]
        seen.update(map(key, group))
    if repeats:
        listener.note(f"Named twice, and graded once: {listed(repeats, most=8)}.")
    return bots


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
