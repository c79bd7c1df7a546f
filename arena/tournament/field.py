"""Turns the bots that a user names into a field: entries that have loaded once, and can play."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.classroom.current_bots import current_bots
from arena.classroom.database import CONTEST, is_league
from arena.copies.notes import with_code_notes
from arena.course_sites.download import Accepts
from arena.entries.built_in import built_in_paths
from arena.entries.entry import Entry, ReferenceBot, Skipped, SubmissionPath
from arena.entries.finding import Finder, starter_entries
from arena.entries.functions import entry_from_callable
from arena.entries.id_notes import with_id_notes
from arena.entries.naming import safe_name, with_ids_for_namesakes, with_unique_names
from arena.entries.parameters import split_parameters, with_parameters
from arena.entries.starters import python_sources
from arena.errors import ArenaError, UsageError
from arena.file_tree.nodes import Folder, Hides
from arena.options import StrPath
from arena.records.faults import Fault
from arena.records.role import Role
from arena.source.parsing import one_parser
from arena.store.entry_copies import as_stored
from arena.system.files import expand_home
from arena.text.english import first_lines, listed
from arena.text.printable import one_line
from arena.tournament.contest import read_contest
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries, refuse_skipped, sort_out
from arena.tournament.settings import MOST_BOTS, Settings

BotSpec = str | os.PathLike[str] | Callable[..., object] | Entry | Skipped
"""A bot as a user names it (a built-in bot's name, a path, a class or a function), or as read."""
BotSpecs = Iterable[BotSpec] | Mapping[str, BotSpec]


class Field(NamedTuple):
    """All who take part in a run, and the settings that they play under."""

    entries: list[Entry]
    skipped: list[Skipped]
    settings: Settings
    """The settings, in which the number of players is now fixed."""
    starters: Sequence[Entry] = ()
    """What the class was given, if not what `arena new` writes."""
    unloadable: Sequence[Entry] = ()
    """The entries that are left out because they do not load. Their code may still be a copy."""


@one_parser()
def gather(
    specs: BotSpecs, starters: Sequence[str] = (), opponents: Sequence[Entry] = ()
) -> tuple[list[Entry], list[Skipped]]:
    """Return the entries and those left out, in the order given.

    `starters` are the paths of the files or folders that the class was given.
    Names may still be equal or unsafe: see `with_unique_names`. Notes call other entries by
    the names that it will give them, beside these `opponents`.
    """
    if isinstance(specs, str | os.PathLike):
        specs = [specs]
    named = specs.items() if isinstance(specs, Mapping) else ((None, spec) for spec in specs)
    entries: list[Entry] = []
    skipped: list[Skipped] = []
    finder = Finder(starters, as_stored=as_stored)
    for name, spec in named:
        bots = _find(spec, finder)
        if name is not None:
            if len(bots) != 1:
                raise UsageError(f"{spec} holds {len(bots)} bots, but {name!r} can name only one.")
            bots = [replace(bots[0], name=str(name))]
        role = Role.REFERENCE if isinstance(spec, ReferenceBot) else Role.STUDENT
        entries += (replace(bot, role=role) for bot in bots if isinstance(bot, Entry))
        skipped += (bot for bot in bots if isinstance(bot, Skipped))
    names = [entry.name for entry in with_unique_names([*entries, *opponents])][: len(entries)]
    skipped = with_ids_for_namesakes(skipped, [*entries, *opponents])
    entries = with_code_notes(entries, names, python_sources(finder.starters))
    return with_id_notes(entries, skipped, names)


def as_handed_in(
    spec: BotSpec | Folder,
    starters: Sequence[str] = (),
    accepts: Accepts = lambda _: True,
    hides: Hides | None = None,
) -> list[Entry | Skipped]:
    """Read the bots in one place, without the notes that compare them with each other."""
    return each_as_handed_in([spec], starters, accepts, hides)[0]


@one_parser()
def each_as_handed_in(
    specs: Iterable[BotSpec | Folder],
    starters: Sequence[str] = (),
    accepts: Accepts = lambda _: True,
    hides: Hides | None = None,
) -> list[list[Entry | Skipped]]:
    finder = Finder(starters, accepts, as_stored, hides)
    return [
        finder.bots_in(spec) if isinstance(spec, Folder) else _find(spec, finder) for spec in specs
    ]


def _find(spec: BotSpec, finder: Finder) -> list[Entry | Skipped]:
    if isinstance(spec, Entry | Skipped):
        return [spec]
    if callable(spec):
        return [entry_from_callable(spec)]
    if not isinstance(spec, str | os.PathLike):
        raise UsageError(
            f"{spec!r} is not a bot. Give a name, a path, a class or a function. For an object, "
            "give a function that makes it, such as `lambda: MyBot(0.3)`; for a module, its file."
        )
    text, parameters = split_parameters(os.fspath(spec))
    place = text if parameters else spec
    if league := league_at(place):
        bots = current_bots(league, read_contest(league / CONTEST).late)
    else:
        bots = finder.bots_at(place)
    if not parameters:
        return bots
    if len(bots) != 1:
        raise UsageError(f"{place} holds {len(bots)} bots, but parameters are for one. Name it.")
    return [with_parameters(bot, parameters) if isinstance(bot, Entry) else bot for bot in bots]


def league_at(place: StrPath) -> Path | None:
    """The league that a BOT names, if any. A built-in bot's name and a submission never do."""
    path = expand_home(place)
    if not place or isinstance(place, SubmissionPath) or not is_league(path):
        return None
    return None if place in built_in_paths() else path


def one_entry(spec: BotSpec, starters: Sequence[str] = ()) -> Entry:
    entries, skipped = gather([spec], starters)
    refuse_skipped(skipped)
    if len(entries) != 1:
        raise several_bots(spec, entries)
    return entries[0]


def several_bots(
    spec: BotSpec, bots: Sequence[Entry | Skipped], way_out: str = "Name one of them."
) -> UsageError:
    names = listed((one_line(bot.name) for bot in bots), most=5)
    return UsageError(
        f"{spec} holds several bots: {names}. {way_out} "
        "If this is one project, call its bot `bot.py`, and move the others into a folder `old`."
    )


def not_among(playing: Sequence[Entry], entries: Sequence[Entry]) -> list[Entry]:
    names = {entry.name for entry in playing}
    return [entry for entry in entries if entry.name not in names]


def opponents_from(against: BotSpecs) -> list[Entry]:
    opponents, skipped = gather(against)
    refuse_skipped(skipped)
    return [replace(entry, role=Role.OPPONENT) for entry in opponents]


def assemble(
    bots: BotSpecs,
    against: BotSpecs,
    settings: Settings,
    jobs: int,
    listener: Listener,
    starters: Sequence[str] = (),
) -> Field:
    opponents = opponents_from(against)
    entries, skipped = gather(bots, starters, opponents)
    if len(entries) + len(skipped) == 1:
        refuse_skipped(skipped)
    lone = entries[0] if len(entries) == 1 and not skipped else None
    if not (entries or skipped) or (lone and not opponents):
        built_in, _ = gather(built_in_paths().keys())
        entries += (entry for entry in built_in if not lone or entry.files != lone.files)
    if len(entries) > MOST_BOTS:
        raise UsageError(f"A run takes {MOST_BOTS} bots at most, not {len(entries)}. Split it.")

    named = sorted(
        with_unique_names(entries + opponents),
        key=lambda entry: (entry.is_opponent, entry.name.casefold()),
    )
    skipped = [replace(bot, name=safe_name(bot.name)) for bot in skipped]
    loadings = load_entries(named, settings, jobs, listener)

    def is_needed(entry: Entry) -> bool:
        return entry.is_opponent or bool(lone and entry.origin == lone.origin)

    playing, skipped = sort_out(named, loadings, skipped, is_needed, settings)
    listener.field(playing, skipped)
    if missing := {fault.missing_package for fault in loadings if isinstance(fault, Fault)} - {""}:
        listener.note(
            f"Not installed here: {listed(sorted(missing))}. To allow a package that you know, "
            "install it beside the arena and run again. For a student's own file, ask them for it."
        )
    ranked = len(playing) - len(opponents)
    if ranked < (1 if opponents else 2):
        left = "only one bot" if ranked else "no bot"
        lines = [f"There is no contest: {left} can play. Fix the others, or add more."]
        lines += first_lines([f"{bot.name}: {one_line(bot.reason)}" for bot in skipped])
        raise ArenaError("\n".join(lines))
    players = settings.rules.players
    if players > ranked and not opponents:
        if settings.players and players > ranked + len(skipped):
            raise UsageError(
                f"{ranked} bots cannot fill {players} seats. "
                "Lower --players, or name a bot more than once."
            )
        if settings.players:
            listener.note(f"Only {ranked} bots can play, so a table has {ranked} seats.")
        players = ranked
    return Field(
        playing,
        skipped,
        replace(settings, players=players),
        starter_entries(starters),
        not_among(playing, named),
    )
