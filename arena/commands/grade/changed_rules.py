"""Finds where a contest file no longer says what a kept grading was played under."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arena.commands.compare.job import opponents_of
from arena.commands.grade.field import GRADING, balanced, rungs_of, usual_games
from arena.entries.entry import BUILT_IN, Entry
from arena.entries.finding import starter_entries
from arena.errors import ArenaError
from arena.store import layout
from arena.store.reader import StoredRun
from arena.store.starters import pack_starters, unpack_starters
from arena.system.shell import command
from arena.text.english import listed
from arena.text.line_ends import are_same_but_for_line_ends
from arena.tournament.contest import Contest, rules_as_written
from arena.tournament.settings import Settings


class _Change(NamedTuple):
    key: str
    """The name of the flag that could explain the change, or "" if none could."""
    says: str


def require_same_rules(run: StoredRun, file: str, contest: Contest, games: int | None) -> list[str]:
    """Refuse a contest file whose rules have changed. Returns warnings where that is uncertain."""
    flags = run.meta[GRADING].get("flags")
    changes = [*_changed_options(run, contest), *_changed_bots(run, contest)]
    # A grading in format 2 does not say which flags it had, so any of them may explain a change.
    doubtful = [change.says for change in changes if change.key and flags is None]
    explained = {change.key for change in changes if change.key} if flags is None else set(flags)
    certain = [change.says for change in changes if change.key not in explained]
    if certain:
        anew = command("grade", run.folder / layout.ENTRIES, "--contest", file)
        raise ArenaError(
            f"{file} has changed since {run.folder} was played: {'; '.join(certain)}. "
            f"Put that back to grade the kept games, or play new ones: {anew}"
        )
    if games is None and (change := _changed_games(run, contest)):
        if flags is None:
            doubtful.append(change)
        elif "games" not in flags:
            raise ArenaError(
                f"{file} has changed since {run.folder} was played: {change}. "
                "Put that back, or say with --games how many are to count."
            )
    if not doubtful:
        return []
    return [f"{file} differs from {run.folder}, unless a flag said so: {'; '.join(doubtful)}."]


def _changed_options(run: StoredRun, contest: Contest) -> Iterator[_Change]:
    played = rules_as_written(Settings(**run.settings))
    for name, now in rules_as_written(contest.settings()).items():
        if played[name] != now:
            yield _Change(name, f"{name} was {played[name]} and is now {now}")


def _changed_bots(run: StoredRun, contest: Contest) -> Iterator[_Change]:
    about = run.meta[GRADING]

    def is_edited(bot: int, today: Entry) -> bool:
        """Whether a bot's code has changed. A built-in bot changes only with the arena."""
        is_built_in = run.entries[bot].origin == today.origin == BUILT_IN
        return not is_built_in and not _is_same_code(run.with_files(bot), today)

    for rung in rungs_of(contest):
        if rung.name not in about["rungs"]:
            yield _Change("", f"the rung {rung.name} did not play")
        elif is_edited(about["rungs"][rung.name], rung):
            yield _Change("", f"the rung {rung.name} has other code")

    opponents = opponents_of(contest)
    if _names(opponents) != about["against"]:
        then, now = listed(about["against"]), listed(_names(opponents))
        yield _Change("against", f"the opponents were {then} and are now {now}")
    else:
        for bot, opponent in zip(run.opponents, opponents, strict=True):
            if is_edited(bot, opponent):
                yield _Change("against", f"the opponent {opponent.name} has other code")

    # Packing drops large data files, as it did for the run.
    today = unpack_starters(pack_starters(starter_entries(contest.starters)))
    stored = run.starters()
    if stored is None or len(stored) != len(today) or not all(map(_is_same_code, stored, today)):
        yield _Change("", "the starter is another")


def _is_same_code(then: Entry, now: Entry) -> bool:
    return then.main == now.main and are_same_but_for_line_ends(then.files, now.files)


def _names(entries: Iterable[Entry]) -> list[str]:
    return [entry.name for entry in entries]


def _changed_games(run: StoredRun, contest: Contest) -> str:
    played, in_file = run.meta[GRADING]["games"], usual_games(contest)
    is_same = balanced(in_file, Settings(**run.settings), run.entries) == played
    return "" if is_same else f"games was {played:,} and is now {in_file:,}"
