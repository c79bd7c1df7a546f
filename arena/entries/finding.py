"""Finds the bots behind a built-in bot's name or a path."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from arena.course_sites.detection import are_named_by_a_site
from arena.course_sites.download import Accepts
from arena.entries.built_in import built_in_paths, own_bot
from arena.entries.entry import BUILT_IN, Entry, Skipped, SubmissionPath
from arena.entries.folders import entries_in, from_collection, one_bot
from arena.entries.identities import why_left_out, with_identities
from arena.entries.main_file import IS_A_TEST, choose_main_files, is_test, why_never_a_bot
from arena.entries.single_file import Siblings
from arena.entries.starters import starting_from
from arena.errors import ArenaError, UsageError
from arena.file_tree.archives import as_folder
from arena.file_tree.limits import Refused, ZipOverLimit
from arena.file_tree.names import code_stem, is_zip
from arena.file_tree.nodes import File, Folder, on_disk, unreadable
from arena.host.our_packages import OWN_BOTS
from arena.options import StrPath
from arena.records.reasons import ReasonKind
from arena.source.parsing import one_parser
from arena.text.english import did_you_mean


class Finder:
    """Reads bots for one command. `starters` are the paths of what the class was given.

    Of a student's several attempts, it takes the last one that `accepts` allows.
    """

    def __init__(self, starters: Sequence[str] = (), accepts: Accepts = lambda _: True) -> None:
        self._accepts = accepts
        self._siblings_in = cache(_siblings_in)  # `arena run *.py` names many files of one folder.
        self.starters = starter_entries(starters)

    @one_parser()
    def bots_at(self, place: StrPath) -> list[Entry | Skipped]:
        """Read a built-in bot, a file, a folder or a zip. The list is never empty."""
        built_in = built_in_paths()
        with starting_from(self.starters):
            if isinstance(place, str) and place in built_in:
                bot = own_bot(place) if place in OWN_BOTS else self._bot_at(built_in[place])
                return [replace(bot, origin=BUILT_IN, notes=()) if isinstance(bot, Entry) else bot]
            return self.read(_existing(place), is_one_bot=isinstance(place, SubmissionPath))

    @one_parser()
    def bots_in(self, folder: Folder) -> list[Entry | Skipped]:
        """Read a download that was put together from single files."""
        try:
            with starting_from(self.starters):
                return entries_in(folder, self._accepts)
        except Refused as refusal:
            raise ArenaError(str(refusal)) from None

    def read(self, path: Path, is_one_bot: bool = False) -> list[Entry | Skipped]:
        """Read a file, a folder or a zip that exists."""
        try:
            folder = as_folder(on_disk(path))
            if folder is None:
                return [self._bot_at(path)]
            if is_one_bot:
                return [one_bot(folder.name, folder.origin, folder)]
            bots = with_identities(entries_in(folder, self._accepts), path)
            return from_collection(bots) if len(bots) > 1 else bots
        except ZipOverLimit as refusal:
            raise ArenaError(str(refusal)) from None
        except Refused as refusal:
            return [Skipped(path.stem, str(refusal))]
        except OSError as error:
            return [Skipped(path.stem, str(unreadable(path, error)), kind=ReasonKind.UNTRIED)]

    def _bot_at(self, path: Path) -> Entry | Skipped:
        """Read a file or folder that is known to be one bot."""
        node = on_disk(path)
        if isinstance(node, Folder):
            return one_bot(node.name, node.origin, node)
        # A pipe, such as `<(git show v1:bot.py)`, has no name to judge it by.
        if path.is_file() and (why := why_never_a_bot(node.name)):
            return Skipped(path.stem, f"{node.origin} {why}")
        bot, _ = self._siblings_in(path.parent).bot(node)
        if is_test(bot.main, bot.files[bot.main]):
            return Skipped(path.stem, f"{node.origin} {IS_A_TEST}")
        return choose_main_files([bot])[0]


@one_parser()
def as_one_hand_in(place: str, starters: Sequence[str] = ()) -> str:
    """Mark a folder or a zip as one student's, if only then it gives one bot.

    By itself, `mine.py` beside `report.pdf` is a class of two. In a download it is one hand-in.
    """
    finder, hand_in = Finder(starters), SubmissionPath(place)
    bots = finder.bots_at(place)
    if len(bots) == 1 or any(bot.hand_in.site for bot in bots):
        return place
    return hand_in if isinstance(finder.bots_at(hand_in)[0], Entry) else place


@one_parser()
def starter_entries(paths: Sequence[StrPath]) -> list[Entry]:
    """Read the bots in each starter's file, folder or zip."""
    entries: list[Entry] = []
    for path in paths:
        bots = Finder().read(Path(path))
        if isinstance(bots[0], Skipped) and not any(isinstance(bot, Entry) for bot in bots):
            raise UsageError(f"The starter {path} holds no bot. {bots[0].reason}")
        entries += (bot for bot in bots if isinstance(bot, Entry))
    return entries


def are_the_users_own(bots: Sequence[Entry | Skipped]) -> bool:
    """Whether each bot was named by its own path, as an author does, and none is a student's."""
    if any(bot.is_from_collection or bot.hand_in.site for bot in bots):
        return False
    return not are_named_by_a_site(bot.name for bot in bots)


def _existing(place: StrPath) -> Path:
    """Return the path, or raise an error that says what may have been meant."""
    path = Path(place).expanduser()
    if str(place) and os.path.exists(path):  # noqa: PTH110  (it never raises)
        return path
    if reason := why_left_out(path):
        raise UsageError(f"{path.name} was left out of that run. {reason}")
    nearby = [
        str(other) for other in path.parent.glob("*") if code_stem(other.name) or is_zip(other.name)
    ]
    hint = did_you_mean(str(place), [*built_in_paths(), *nearby])
    raise UsageError(
        f"{place} is not a file, a folder or a built-in bot.{hint} "
        "`arena bots` lists the built-in ones."
    )


def _siblings_in(folder: Path) -> Siblings:
    parent = on_disk(folder)
    try:
        return Siblings([] if isinstance(parent, File) else parent.children)
    except Refused:
        return Siblings([])  # A file can be readable in a folder that is not.
