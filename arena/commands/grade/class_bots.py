"""Finds the students' bots in the downloads, leagues and runs that are to be graded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from arena.classroom.authors import identity_of
from arena.classroom.current_bots import current_bots
from arena.classroom.runs import league_of
from arena.commands.class_work import as_places, students_among
from arena.commands.grade.field import GRADING
from arena.entries.built_in import built_in_paths
from arena.entries.entry import Entry, Skipped, SubmissionPath
from arena.entries.naming import safe_name
from arena.errors import UsageError
from arena.records.hand_in import HandIn
from arena.records.lateness import days_late, is_accepted
from arena.source.parsing import one_parser
from arena.store import layout
from arena.store.reader import StoredRun
from arena.system.files import expand_home
from arena.text.english import listed
from arena.tournament.contest import Contest
from arena.tournament.field import each_as_handed_in, gather, league_at
from arena.tournament.listener import Listener


@one_parser()
def students_in(
    bots: Sequence[str], contest: Contest, references: Sequence[Entry], listener: Listener
) -> list[Entry | Skipped]:
    """The bots to grade, each once. A run stands for its entries and those that it left out."""

    def accepts(hand_in: HandIn) -> bool:
        return is_accepted(days_late(hand_in, contest.deadline), contest.late)

    runs = {bot: folder for bot in bots if (folder := _run_of(bot))}
    leagues = {bot: folder for bot in bots if (folder := league_at(bot))}
    places = as_places(bots, listener, skip=[*runs, *leagues])
    groups = [current_bots(league, contest.late) for league in leagues.values()]
    groups += each_as_handed_in(places, contest.starters, accepts)
    groups = [students_among(group, bots, references, listener) for group in groups]
    entries, skipped = gather(_each_once(groups, _whole_bot, listener), contest.starters)
    stored = [students_among(_bots_of(run), bots, references, listener) for run in runs.values()]
    students = _each_once([[*entries, *skipped], *stored], _author, listener)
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
        left_out = (replace(bot, is_from_collection=True) for bot in run.skipped)
        return [*(entry for entry in entries if entry.name not in run.forgotten), *left_out]


def _each_once(
    groups: list[list[Entry | Skipped]],
    key: Callable[[Entry | Skipped], object],
    listener: Listener,
) -> list[Entry | Skipped]:
    """Drop a collection's bots that an earlier group has, as when a shell's * names a run too."""
    seen: set[object] = set()
    bots, repeats = [], []
    for group in groups:
        for bot in group:
            if bot.is_from_collection and key(bot) in seen:
                repeats.append(bot.name)
            else:
                bots.append(bot)
        seen.update(map(key, group))
    if repeats:
        listener.note(f"Named twice, and graded once: {listed(repeats, most=8)}.")
    return bots


def _whole_bot(bot: Entry | Skipped) -> object:
    """The key for repeats among downloads. It has the code, as two may hold namesakes."""
    return bot.name, bot.hand_in.id, bot.checksum if isinstance(bot, Entry) else ""


def _author(bot: Entry | Skipped) -> object:
    """The key for repeats in a run, which may have older code and other Moodle numbers."""
    who = identity_of(bot)
    return safe_name(who.name), who.lasting_id


def _run_of(bot: str) -> Path | None:
    """The run that a BOT names, if it is a run's folder or the `entries` folder in one."""
    if isinstance(bot, SubmissionPath) or bot in built_in_paths():
        return None
    path = expand_home(bot)
    folder = path.parent if path.name == layout.ENTRIES else path
    return folder if (folder / layout.STORE).is_file() else None


def grading_run(bots: Sequence[str]) -> Path | None:
    """The run that `arena grade` made, if that is all that is named."""
    folder = _run_of(bots[0]) if len(bots) == 1 else None
    if folder is None or folder != expand_home(bots[0]):
        return None
    with StoredRun(folder) as run:
        return folder if GRADING in run.meta else None
