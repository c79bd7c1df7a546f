"""From the bots that were named to a field that has been loaded once and can play."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.entries.built_in import built_in_paths
from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.entries.gather import BotSpec, BotSpecs, gather, starter_entries
from arena.entries.identities import download_of
from arena.entries.naming import safe_name, with_unique_names
from arena.errors import ArenaError, UsageError
from arena.host.bot import BotSource, LoadReport
from arena.host.hints import missing_package
from arena.records.faults import Fault
from arena.seats.launch import PACKAGES, one_launcher
from arena.seats.loaded_bots import load_each
from arena.system.sandbox import refuse_if_readable
from arena.system.scratch import scratch_folder
from arena.text.english import first_lines, listed
from arena.text.printable import one_line
from arena.tournament.consent import is_ours, require_consent
from arena.tournament.listener import Listener
from arena.tournament.settings import MOST_BOTS, Settings

STAYS_LOADED = "its top-level code is slow, so it stays loaded: its globals outlast a game"


class Field(NamedTuple):
    entries: list[Entry]
    skipped: list[Skipped]
    settings: Settings
    """With the number of players settled."""
    starters: Sequence[Entry] = ()
    """What the class was given, if not what `arena new` writes."""


@contextmanager
def scratch_copies(entries: Iterable[Entry]) -> Iterator[tuple[BotSource, ...]]:
    """Write the bots to a scratch folder. Each seat makes its private copy from there."""
    with scratch_folder() as scratch:
        # Numbered and not named, because Windows allows only short paths.
        yield tuple(_source(entry, scratch / str(number)) for number, entry in enumerate(entries))


def _source(entry: Entry, folder: Path) -> BotSource:
    if entry.factory:
        return BotSource(factory=entry.factory)
    try:
        entry.write_to(folder)
    except OSError as error:
        raise ArenaError(f"{entry.name} cannot be copied to {folder}: {error.strerror}.") from None
    return BotSource(
        str(folder),
        entry.main,
        entry.stays_loaded,
        is_ours=is_ours(entry),
        is_opponent=entry.is_opponent,
        is_reference=entry.is_reference or entry.origin == BUILT_IN,
    )


def require_unreadable(out: Path, settings: Settings) -> None:
    """Refuse a place for a run where its bots could read the seed."""
    if settings.findings.guards.reading:
        refuse_if_readable(out, PACKAGES, "Use --out.")


def load_entries(
    entries: Sequence[Entry], settings: Settings, jobs: int, listener: Listener
) -> list[LoadReport | Fault]:
    """Load each bot once. This is the first that any of their code runs, so it needs consent."""
    if not settings.trusted and any(entry.factory for entry in entries):
        raise UsageError("A class or a function cannot be isolated. Pass trusted=True, or a file.")
    require_consent(entries, settings, listener)
    with scratch_copies(entries) as sources, one_launcher():  # For the guards' probe too.
        return load_each(sources, settings.limits, jobs)


def after_loading(entry: Entry, trial: LoadReport | Fault) -> Entry | Skipped:
    if isinstance(trial, Fault):
        return Skipped(
            entry.name,
            str(trial),
            entry.id,
            entry.notes,
            entry.late,
            is_from_collection=entry.is_from_collection,
            **download_of(entry),
        )
    notes = [*entry.notes, *trial.warnings]
    if trial.stays_loaded:
        notes.append(STAYS_LOADED)
    return replace(entry, stays_loaded=trial.stays_loaded, notes=tuple(notes))


def all_loaded(
    entries: Sequence[Entry], settings: Settings, jobs: int, listener: Listener
) -> list[Entry]:
    """Load each bot once, and fail unless all can play."""
    tried = list(map(after_loading, entries, load_entries(entries, settings, jobs, listener)))
    refuse_skipped([one for one in tried if isinstance(one, Skipped)])
    return [one for one in tried if isinstance(one, Entry)]


def refuse_skipped(skipped: Sequence[Skipped]) -> None:
    if skipped:
        raise ArenaError("\n".join(f"{one.name} cannot play. {one.reason}" for one in skipped))


def one_entry(spec: BotSpec, starter: str = "") -> Entry:
    entries, skipped = gather([spec], starter)
    refuse_skipped(skipped)
    if len(entries) != 1:
        raise UsageError(f"{spec} holds {len(entries)} bots. Name one of them.")
    return entries[0]


def opponents_from(against: BotSpecs) -> list[Entry]:
    opponents, skipped = gather(against)
    refuse_skipped(skipped)
    return [replace(entry, is_opponent=True) for entry in opponents]


def assemble(
    bots: BotSpecs,
    against: BotSpecs,
    settings: Settings,
    jobs: int,
    listener: Listener,
    starter: str = "",
) -> Field:
    opponents = opponents_from(against)
    entries, skipped = gather(bots, starter, opponents)
    if len(entries) + len(skipped) == 1:
        refuse_skipped(skipped)
    lone = entries[0] if len(entries) == 1 and not skipped else None
    if not (entries or skipped) or (lone and not opponents):
        stock, _ = gather(built_in_paths().keys())
        entries += (entry for entry in stock if not lone or entry.files != lone.files)
    if len(entries) > MOST_BOTS:
        raise UsageError(f"A run takes {MOST_BOTS} bots at most, not {len(entries)}. Split it.")

    named = sorted(
        with_unique_names(entries + opponents), key=lambda e: (e.is_opponent, e.name.casefold())
    )
    playing = []
    skipped = [replace(one, name=safe_name(one.name)) for one in skipped]
    trials = load_entries(named, settings, jobs, listener)
    for entry, trial in zip(named, trials, strict=True):
        tried = after_loading(entry, trial)
        if isinstance(tried, Entry):
            playing.append(tried)
        elif entry.is_opponent or (lone and entry.origin == lone.origin):
            refuse_skipped([tried])
        else:
            skipped.append(tried)
    skipped.sort(key=lambda one: (one.name.casefold(), one.reason))
    listener.field(playing, skipped)
    if missing := {missing_package(one) for one in trials if isinstance(one, Fault)} - {""}:
        listener.note(
            f"Not installed here: {listed(sorted(missing))}. To allow a package that you know, "
            "install it beside the arena and run again. For a student's own file, ask them for it."
        )
    ranked = len(playing) - len(opponents)
    if ranked < (1 if opponents else 2):
        left = "only one bot" if ranked else "no bot"
        lines = [f"There is no contest: {left} can play. Fix the others, or add more."]
        lines += first_lines([f"{one.name}: {one_line(one.reason)}" for one in skipped])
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
    starters = starter_entries(starter) if starter else ()
    return Field(playing, skipped, replace(settings, players=players), starters)
