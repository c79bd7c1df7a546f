"""Turn the names, paths and factories that a user gives into entries."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from arena.entries.archives import as_folder
from arena.entries.built_in import built_in_paths
from arena.entries.code_notes import with_code_notes
from arena.entries.entry import BUILT_IN, Entry, ReferenceBot, Skipped, SubmissionPath
from arena.entries.file_kinds import wrong_kind_advice
from arena.entries.file_tree import File, Folder, on_disk, unreadable
from arena.entries.folders import entries_in, from_collection, one_bot
from arena.entries.functions import entry_from_callable
from arena.entries.id_notes import with_id_notes
from arena.entries.identities import why_left_out, with_identities
from arena.entries.leagues.current_bots import current_bots
from arena.entries.leagues.database import is_league
from arena.entries.limits import Refused, ZipOverLimit
from arena.entries.main_file import choose_main_files
from arena.entries.naming import told_apart, with_unique_names
from arena.entries.parameters import split_parameters, with_parameters
from arena.entries.parsing import one_parser
from arena.entries.single_file import Siblings
from arena.entries.sites.detection import are_named_by_a_site
from arena.entries.starters import starting_from
from arena.errors import ArenaError, UsageError
from arena.text.english import did_you_mean

BotSpec = str | os.PathLike[str] | Callable[..., object]
BotSpecs = Iterable[BotSpec] | Mapping[str, BotSpec]
_SiblingsIn = Callable[[Path], Siblings]


@one_parser()
def gather(
    specs: BotSpecs, starter: str = "", opponents: Sequence[Entry] = ()
) -> tuple[list[Entry], list[Skipped]]:
    """Return the entries and those left out, in the order given.

    `starter` is the path of the file or folder that the class was given.
    Names may still be equal or unsafe: see `with_unique_names`. Notes call other entries by
    the names that it will give them, beside these `opponents`.
    """
    if isinstance(specs, str | os.PathLike):
        specs = [specs]
    named = specs.items() if isinstance(specs, Mapping) else ((None, spec) for spec in specs)
    entries: list[Entry] = []
    skipped: list[Skipped] = []
    siblings_in = cache(_siblings_in)  # `arena run *.py` names many files of one folder.
    given = starter_sources(starter) if starter else []
    for name, spec in named:
        with starting_from(given):
            found = _find(spec, siblings_in)
        if name is not None:
            if len(found) != 1:
                raise UsageError(f"{spec} holds {len(found)} bots, but {name!r} can name only one.")
            found = [replace(found[0], name=str(name))]
        is_reference = isinstance(spec, ReferenceBot)
        entries += (
            replace(one, is_reference=is_reference) for one in found if isinstance(one, Entry)
        )
        skipped += (one for one in found if isinstance(one, Skipped))
    names = [one.name for one in with_unique_names([*entries, *opponents])][: len(entries)]
    skipped = told_apart(skipped, [*entries, *opponents])
    return with_id_notes(with_code_notes(entries, names, given), skipped, names)


def starter_sources(path: str) -> list[bytes]:
    """Read the Python source in a starter's file, folder or zip."""
    entries = starter_entries(path)
    return [code for one in entries for name, code in one.files.items() if name.endswith(".py")]


@one_parser()
def as_handed_in(spec: BotSpec, starter: str = "") -> list[Entry | Skipped]:
    """Read the bots in one place, without the notes that compare them with each other."""
    with starting_from(starter_sources(starter) if starter else []):
        return _find(spec, _siblings_in)


@one_parser()
def starter_entries(path: str) -> list[Entry]:
    """Read the bots in a starter's file, folder or zip."""
    found = _entries_at(Path(path), _siblings_in)
    entries = [one for one in found if isinstance(one, Entry)]
    if isinstance(found[0], Skipped) and not entries:
        raise UsageError(f"The starter {path} holds no bot. {found[0].reason}")
    return entries


def _find(spec: BotSpec, siblings_in: _SiblingsIn) -> list[Entry | Skipped]:
    if callable(spec):
        return [entry_from_callable(spec)]
    if not isinstance(spec, str | os.PathLike):
        raise UsageError(
            f"{spec!r} is not a bot. Give a name, a path, a class or a function. For an object, "
            "give a function that makes it, such as `lambda: MyBot(0.3)`; for a module, its file."
        )
    place, parameters = split_parameters(os.fspath(spec))
    if not parameters:
        return _find_place(spec, siblings_in)
    found = _find_place(place, siblings_in)
    if len(found) != 1:
        raise UsageError(f"{place} holds {len(found)} bots, but parameters are for one. Name it.")
    return [with_parameters(one, parameters) if isinstance(one, Entry) else one for one in found]


def _find_place(spec: str | os.PathLike[str], siblings_in: _SiblingsIn) -> list[Entry | Skipped]:
    built_in = built_in_paths()
    if isinstance(spec, str) and spec in built_in:
        bot = _bot_at(built_in[spec], siblings_in)
        return [replace(bot, origin=BUILT_IN, notes=()) if isinstance(bot, Entry) else bot]
    path = Path(spec).expanduser()
    if not str(spec) or not os.path.exists(path):  # noqa: PTH110  (it never raises)
        if reason := why_left_out(path):
            raise UsageError(f"{path.name} was left out of that run. {reason}")
        nearby = [str(other) for other in path.parent.glob("*") if other.suffix in (".py", ".zip")]
        raise UsageError(
            f"{spec} is not a file, a folder or a built-in bot."
            f"{did_you_mean(str(spec), [*built_in, *nearby])} `arena bots` lists the built-in ones."
        )
    if isinstance(spec, SubmissionPath):
        return _entries_at(path, siblings_in, is_one_bot=True)
    return current_bots(path) if is_league(path) else _entries_at(path, siblings_in)


def are_the_users_own(bots: Sequence[Entry | Skipped]) -> bool:
    """Whether each bot was named by its own path, as an author does, and none is a student's."""
    if any(bot.is_from_collection or bot.site for bot in bots):
        return False
    return not are_named_by_a_site(bot.name for bot in bots)


def _entries_at(
    path: Path, siblings_in: _SiblingsIn, is_one_bot: bool = False
) -> list[Entry | Skipped]:
    """Read the entries in a file, folder or zip. The list is never empty."""
    try:
        folder = as_folder(on_disk(path))
        if folder is None:
            return [_bot_at(path, siblings_in)]
        if is_one_bot:
            return [one_bot(folder.name, folder.origin, folder)]
        found = with_identities(entries_in(folder), path)
        return from_collection(found) if len(found) > 1 else found
    except ZipOverLimit as refusal:
        raise ArenaError(str(refusal)) from None
    except Refused as refusal:
        return [Skipped(path.stem, str(refusal))]
    except OSError as error:
        return [Skipped(path.stem, str(unreadable(path, error)))]


def _bot_at(path: Path, siblings_in: _SiblingsIn) -> Entry | Skipped:
    """Read a file or folder that is known to be one bot."""
    node = on_disk(path)
    if isinstance(node, Folder):
        return one_bot(node.name, node.origin, node)
    if advice := wrong_kind_advice(node.name):
        return Skipped(path.stem, f"{node.origin} {advice}")
    bot, _ = siblings_in(path.parent).bot(node)
    return choose_main_files([bot])[0]


def _siblings_in(folder: Path) -> Siblings:
    parent = on_disk(folder)
    try:
        return Siblings([] if isinstance(parent, File) else parent.children)
    except Refused:
        return Siblings([])  # A file can be readable in a folder that is not.
