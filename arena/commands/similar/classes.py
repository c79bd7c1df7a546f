"""Reads whom to compare: a run's or a league's class, an archive, and the built-in bots."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.classroom.all_versions import all_versions
from arena.classroom.database import CONTEST, is_league
from arena.classroom.league import League
from arena.classroom.runs import runs_with_games
from arena.copies.authors import Author, Work
from arena.entries.built_in import built_in_paths
from arena.entries.entry import BUILT_IN, Entry, ReferenceBot
from arena.entries.finding import starter_entries
from arena.entries.naming import safe_name, with_unique_names
from arena.errors import ArenaError, UsageError
from arena.report.aliases import is_league_run
from arena.source.imports import answering_files
from arena.store import layout
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.contest import read_contest
from arena.tournament.field import as_handed_in, gather
from arena.tournament.settings import Settings

_MOST_NAMED = 20


class Class(NamedTuple):
    authors: list[Author]
    starters: list[Entry] | None
    """What the class started from. None for a run that did not store it."""
    settings: Settings
    notes: list[str]


def read_class(folder: Path) -> Class:
    if is_league(folder):
        return _of_league(folder)
    if folder.name != layout.STORE and not (folder / layout.STORE).exists():
        raise UsageError(
            f"{folder} is neither a run nor a league. To compare a folder or a zip of bots, make a "
            "run of it first, with `--games 1`."
        )
    return _of_run(folder)


def _of_run(folder: Path) -> Class:
    with StoredRun(folder) as run:
        entries, unloadable = run.entries_with_files(), run.unloadable()
        authors = [Author.of(entry) for entry in entries if entry.main]
        authors += (Author.of(entry, loads=False) for entry in unloadable)
        everyone = [*run.names, *(bot.name for bot in run.skipped)]
        notes = _not_compared(everyone, authors, "the run has no code of theirs")
        if is_league_run(run):
            notes.append("This is one run of a league. To compare all versions, name the league.")
        return Class(authors, run.starters(), Settings(**run.settings), notes)


def _of_league(folder: Path) -> Class:
    contest = read_contest(folder / CONTEST)
    authors, everyone, has_teams = [], [], False
    for history, versions in all_versions(folder, contest.late):
        # A member whose students moved to a team would seem to share its code with that team.
        if history.member.students:
            has_teams |= history.member.is_team
            everyone.append(history.member.name)
            works = tuple(
                Work(entry, first.version, first.added, first.status != "rejected")
                for entry, first, _ in versions
            )
            playing = next((version.entry for version in versions if version.plays), None)
            authors += [Author(history.member.name, "student", works, playing)] if works else []
    if not authors:
        raise ArenaError(f"The league {folder} has no bots yet. Use `arena league add`.")
    notes = _not_compared(everyone, authors, "the league has no code of theirs")
    if has_teams:
        notes.append("A student who has changed teams may have brought their own code along.")
    given, _ = gather(list(map(ReferenceBot, contest.reference_bots)))
    taken = {author.name for author in authors}
    for entry in with_unique_names(given):
        name = f"{entry.name} (given)" if entry.name in taken else entry.name
        authors.append(Author.of(replace(entry, name=name)))
    starters = starter_entries(contest.starters)
    for played in runs_with_games(League(folder)):  # Earlier weeks may have had other starters.
        with suppress(ArenaError), StoredRun(played.folder, known_sound=True) as run:
            starters += run.starters() or ()
    return Class(authors, starters, contest.settings(), notes)


def _not_compared(everyone: Sequence[str], authors: Sequence[Author], why: str) -> list[str]:
    compared = {author.name for author in authors}
    names = [name for name in everyone if name not in compared]
    return [f"Not compared, because {why}: {listed(names, _MOST_NAMED)}."] if names else []


def read_archive(places: Sequence[str]) -> tuple[list[Author], list[str]]:
    """Return the archive's bots, under names that say so, and notes on any that cannot be read."""
    authors: list[Author] = []
    notes = []
    for place in places:
        if is_league(Path(place)) or Path(place, layout.STORE).is_file():
            its_authors = read_class(Path(place)).authors
            authors += (author for author in its_authors if author.kind == "student")
            continue
        bots = as_handed_in(place)
        entries = [replace(bot, is_from_collection=True) for bot in bots if isinstance(bot, Entry)]
        unread = [bot for bot in bots if not isinstance(bot, Entry)]
        if not entries:
            raise UsageError(f"--archive {place} holds no bot. {unread[0].reason}")
        if not any(answering_files(entry.files) for entry in entries):
            raise UsageError(f"--archive {place} holds no bot: nothing in it answers a decision.")
        if names := [bot.name for bot in unread]:
            notes.append(f"No bot was found in {place} for {listed(names, _MOST_NAMED)}.")
        authors += (Author.of(entry) for entry in entries if entry.origin != BUILT_IN)
    seen: Counter[str] = Counter()

    def archived(author: Author) -> Author:
        seen[name := safe_name(author.name)] += 1
        label = f"archive {seen[name]}" if seen[name] > 1 else "archive"
        return replace(author, name=f"{name} ({label})", kind="archive")

    return list(map(archived, authors)), notes


def with_built_ins(authors: Sequence[Author]) -> list[Author]:
    """Add the built-in bots that did not play. The students come first, by name."""
    taken = {author.name for author in authors}
    others, _ = gather(built_in_paths().keys() - {author.built_in for author in authors})
    named = (
        replace(bot, name=f"{bot.name} (built in)") if bot.name in taken else bot for bot in others
    )
    everyone = [*authors, *map(Author.of, named)]
    return sorted(everyone, key=lambda author: (author.kind != "student", author.name.casefold()))
