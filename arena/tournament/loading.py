"""Copies the bots to a scratch folder, and loads each once to see whether it can play."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.errors import ArenaError, UsageError
from arena.host.bot import BotSource, Loaded
from arena.records.faults import Fault
from arena.records.reasons import Reason
from arena.records.role import Role
from arena.seats.launch import PACKAGES, one_launcher
from arena.seats.loaded_bots import load_each
from arena.source.lint.linter import no_answers_fault, notes_on
from arena.source.parsing import one_parser
from arena.system.sandbox import refuse_if_readable
from arena.system.scratch import scratch_folder
from arena.tournament.consent import is_ours, require_consent
from arena.tournament.listener import Listener
from arena.tournament.requirement_notes import requirement_notes
from arena.tournament.settings import Settings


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
    # `forbid` does not keep a built-in bot from the built-in bots.
    is_built_in_student = entry.origin == BUILT_IN and entry.role is Role.STUDENT
    ours = is_ours(entry)
    return BotSource(
        str(folder),
        entry.main,
        entry.load_time,
        is_ours=ours,
        keeps_helpers=ours,
        role=Role.REFERENCE if is_built_in_student else entry.role,
    )


def require_unreadable(out: Path, settings: Settings) -> None:
    """Refuse a place for a run where its bots could read the seed."""
    if settings.protection.guards.reading:
        refuse_if_readable(out, PACKAGES, "Use --out.")


def load_entries(
    entries: Sequence[Entry], settings: Settings, jobs: int, listener: Listener
) -> list[Loaded | Fault]:
    """Load each bot once. None of their code has run before this, so it asks for consent."""
    if not settings.trusted and any(entry.factory for entry in entries):
        raise UsageError("A class or a function cannot be isolated. Pass trusted=True, or a file.")
    require_consent(entries, settings, listener)
    with scratch_copies(entries) as sources, one_launcher():  # For the guards' probe too.
        loadings = load_each(sources, settings.limits, jobs)
    with one_parser(settings.trusted):
        return [
            loading
            if isinstance(loading, Fault) or loading.answering
            else no_answers_fault(entry.main, entry.files[entry.main])
            for entry, loading in zip(entries, loadings, strict=True)
        ]


def sort_out(
    entries: Sequence[Entry],
    loadings: Sequence[Loaded | Fault],
    skipped: Sequence[Skipped],
    is_needed: Callable[[Entry], bool],
    settings: Settings,
) -> tuple[list[Entry], list[Skipped]]:
    """Return who can play, and all who are left out. Raise if a needed entry cannot play."""
    playing, left_out = [], list(skipped)
    needed: list[Skipped] = []
    for entry, loading in zip(entries, loadings, strict=True):
        notes = [
            *entry.notes,
            *requirement_notes(entry.requirement_files, settings.limits.packages),
        ]
        if isinstance(loading, Fault):
            reason = Reason.of_loading(loading)
            bot = Skipped.because(reason, entry.name, entry.hand_in, entry.is_from_collection)
            (needed if is_needed(entry) else left_out).append(replace(bot, notes=tuple(notes)))
            continue
        if entry.main:
            notes += notes_on(entry.main, entry.files[entry.main], loading.answering)
        playing.append(
            replace(entry, notes=tuple(notes), load_time=loading.time, packages=loading.packages)
        )
    refuse_skipped(needed)
    return playing, sorted(left_out, key=lambda bot: (bot.name.casefold(), bot.reason))


def all_loaded(
    entries: Sequence[Entry], settings: Settings, jobs: int, listener: Listener
) -> list[Entry]:
    """Load each bot once, and fail unless all can play."""
    with one_parser(settings.trusted):
        loadings = load_entries(entries, settings, jobs, listener)
        return sort_out(entries, loadings, [], lambda _: True, settings)[0]


def refuse_skipped(skipped: Sequence[Skipped]) -> None:
    if skipped:
        raise ArenaError("\n".join(f"{bot.name} cannot play. {bot.reason}" for bot in skipped))
