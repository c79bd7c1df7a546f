"""Finds the bots behind a built-in bot's name or a path."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path, PurePath

from arena.course_sites.detection import are_named_by_a_site
from arena.course_sites.download import Accepts
from arena.entries.built_in import built_in_paths, own_bot
from arena.entries.entry import BUILT_IN, Entry, Skipped, SubmissionPath
from arena.entries.folders import entries_in, from_collection, one_bot
from arena.entries.identities import why_left_out, with_identities
from arena.entries.main_file import IS_A_TEST, choose_main_files, is_test, why_never_a_bot
from arena.entries.projects import is_package_of, is_project
from arena.entries.revisions import as_of, split_revision, uncommitted_notes
from arena.entries.single_file import Siblings
from arena.entries.starters import starting_from
from arena.entries.submission import Submission, read_submission
from arena.errors import ArenaError, UsageError
from arena.file_tree.archives import as_folder
from arena.file_tree.limits import Refused, ZipOverLimit
from arena.file_tree.names import code_stem, is_zip
from arena.file_tree.nodes import File, Folder, Hides, Node, on_disk, unreadable
from arena.host.our_packages import OWN_BOTS
from arena.options import StrPath
from arena.records.reasons import ReasonKind
from arena.source.parsing import one_parser
from arena.source.requirements import REQUIREMENT_FILES
from arena.system.files import expand_home
from arena.text.english import did_you_mean

AsStored = Callable[[list[Entry | Skipped], Path], list[Entry | Skipped]]


class Finder:
    """Reads bots for one command. `starters` are the paths of what the class was given.

    Of a student's several attempts, it takes the last one that `accepts` allows. `as_stored` gives
    the copies in a run's folder the bytes that they played with.
    """

    def __init__(
        self,
        starters: Sequence[str] = (),
        accepts: Accepts = lambda _: True,
        as_stored: AsStored = lambda bots, _: bots,
        hides: Hides | None = None,
    ) -> None:
        self._accepts, self._as_stored, self._hides = accepts, as_stored, hides
        # `arena run *.py` names many files of one folder.
        self._on_disk, self._siblings_in = cache(partial(on_disk, hides=hides)), cache(_siblings_in)
        self.starters = starter_entries(starters)

    @one_parser()
    def bots_at(self, place: StrPath) -> list[Entry | Skipped]:
        """Read a built-in bot, a file, a folder, a zip or a `PATH@REV`. The list is never empty."""
        built_in, is_one_bot = built_in_paths(), isinstance(place, SubmissionPath)
        with starting_from(self.starters):
            if isinstance(place, str) and place in built_in:
                bot = (
                    own_bot(place)
                    if place in OWN_BOTS
                    else self.read(built_in[place], is_one_bot=True)[0]
                )
                return [replace(bot, origin=BUILT_IN, notes=()) if isinstance(bot, Entry) else bot]
            path, revision = split_revision(os.fspath(place))
            if revision:
                return self._read_commit(path, revision, is_one_bot)
            return self.read(_existing(place), is_one_bot)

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
            node, parent = on_disk(path, self._hides), self._on_disk(path.parent)
            # A pipe, such as `<(git show v1:bot.py)`, has no name to judge it by.
            is_pipe = not (path.is_file() or path.is_dir())
            bots = self._read(node, parent, is_one_bot, is_pipe)
            return bots if is_one_bot else with_identities(self._as_stored(bots, path), path)
        except OSError as error:
            return [Skipped(path.stem, str(unreadable(path, error)), kind=ReasonKind.UNTRIED)]

    def _read_commit(self, path: str, revision: str, is_one_bot: bool) -> list[Entry | Skipped]:
        with as_of(path, revision) as committed:
            bots = self._read(committed.node, committed.parent, is_one_bot)
            match bots:
                case [Entry() as bot]:
                    notes = uncommitted_notes(bot, path, committed)
                    bots = [replace(bot, notes=(*bot.notes, *notes))]
        bots = [replace(bot, hand_in=replace(bot.hand_in, commit=committed.commit)) for bot in bots]
        return [replace(bot, revision=revision) if isinstance(bot, Entry) else bot for bot in bots]

    def _read(
        self, node: File | Folder, parent: Node | None, is_one_bot: bool, is_pipe: bool = False
    ) -> list[Entry | Skipped]:
        stem = PurePath(node.name).stem
        try:
            if (folder := as_folder(node)) is None:
                assert isinstance(node, File)
                if not is_pipe and (why := why_never_a_bot(node.name)):
                    return [Skipped(stem, f"{node.origin} {why}")]
                return [self._named_file(node, parent)]
            if is_one_bot:
                return [one_bot(folder.name, folder.origin, folder)]
            bots = entries_in(folder, self._accepts)
            return from_collection(bots) if len(bots) > 1 else bots
        except ZipOverLimit as refusal:
            raise ArenaError(str(refusal)) from None
        except Refused as refusal:
            return [Skipped(stem, str(refusal))]

    def _named_file(self, file: File, parent: Node | None) -> Entry | Skipped:
        bot, _ = self._siblings_in(parent).bot(file)
        if is_test(bot.main, source := bot.files[bot.main]):
            return Skipped(PurePath(file.name).stem, f"{file.origin} {IS_A_TEST}")
        if isinstance(parent, Folder) and is_package_of(parent, [source]):
            whole = Submission(bot.name, file.origin, main=file.name)
            return choose_main_files([read_submission(whole, parent)])[0]
        entry = choose_main_files([bot])[0]
        if isinstance(entry, Entry) and isinstance(parent, Folder) and is_project(parent):
            return replace(entry, project_requirements=_requirement_files_in(parent))
        return entry


@one_parser()
def as_one_hand_in(place: str, starters: Sequence[str] = (), only_for_bot_py: bool = False) -> str:
    """Mark a folder or a zip as one student's, if it would otherwise be read as several bots.

    By itself, `mine.py` beside `report.pdf` is a class of two. In a download it is one hand-in.
    With `only_for_bot_py`, that bot must be the bot.py at the top, or a class could pass for it.
    """
    finder, hand_in = Finder(starters), SubmissionPath(place)
    bots = finder.bots_at(place)
    if len(bots) == 1 or any(bot.hand_in.site for bot in bots):
        return place
    whole = finder.bots_at(hand_in)[0]
    if not isinstance(whole, Entry):
        return place
    tops = (bot.files[bot.main] for bot in bots if isinstance(bot, Entry) and bot.name == "bot")
    return place if only_for_bot_py and whole.files[whole.main] not in tops else hand_in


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
    path = expand_home(place)
    if str(place) and os.path.exists(path):  # noqa: PTH110  (it never raises)
        return path
    if reason := why_left_out(path):
        raise UsageError(f"{path.name} was left out of that run. {reason}")
    nearby = [
        str(other) for other in path.parent.glob("*") if code_stem(other.name) or is_zip(other.name)
    ]
    hint = did_you_mean(str(place), [*built_in_paths(), *nearby])
    if head := re.match(r"@?(HEAD[~^\d]*)", str(place)):
        hint = f" For this folder as of a commit, write `.@{head[1]}`."
    raise UsageError(
        f"{place} is not a file, a folder or a built-in bot.{hint} "
        "`arena bots` lists the built-in ones."
    )


def _requirement_files_in(folder: Folder) -> dict[str, bytes]:
    with suppress(Refused):
        files = (node for node in folder.children if isinstance(node, File))
        return {file.name: file.read() for file in files if file.name in REQUIREMENT_FILES}
    return {}


def _siblings_in(parent: Node | None) -> Siblings:
    try:
        return Siblings(parent.children if isinstance(parent, Folder) else [])
    except Refused:
        return Siblings([])  # A file can be readable in a folder that is not.
