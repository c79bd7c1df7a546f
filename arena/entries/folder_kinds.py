"""Tell whether a folder is one bot, a class, or only a wrapper around one of them."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import PurePosixPath

from arena.course_sites.detection import as_download
from arena.entries.main_file import is_test
from arena.entries.single_file import Siblings, source_of
from arena.entries.starters import is_starter
from arena.file_tree import limits
from arena.file_tree.archives import as_folder
from arena.file_tree.limits import EntryBudget, Refused
from arena.file_tree.names import (
    BOT_FILE,
    MAIN_MARKER,
    is_named_like_a_test,
    is_support_file,
    is_zip,
    might_hold_code,
    notebook_stem,
    original_name,
    python_stem,
)
from arena.file_tree.nodes import File, Folder, Node
from arena.host.answerers import ANSWERING_NAMES
from arena.source.imports import answering_files
from arena.source.outline import outline
from arena.source.project_root import names_in

_NameTest = Callable[[str], str]
_MOST_DRAFTS = 2


def belongs_to_nobody(node: Node) -> bool:
    """Whether this is surely not a submission: a support file, a run or a folder of runs."""
    if not isinstance(node, Folder):
        return is_support_file(node.name) or node.name == MAIN_MARKER
    if node.is_run:
        return True
    try:
        runs = {one for one in node.children if isinstance(one, Folder) and one.is_run}
        return bool(runs) and all(one in runs or is_support_file(one.name) for one in node.children)
    except Refused:
        return False


def only_child(folder: Folder) -> Node | None:
    """Return the folder or zip inside this one, if it holds nothing else."""
    inside = [node for node in folder.children if not belongs_to_nobody(node)]
    if len(inside) == 1 and (isinstance(inside[0], Folder) or is_zip(inside[0].name)):
        return inside[0]
    return None


def class_folder_in(node: Node) -> Folder | None:
    """Find a site's download or a run's entries, under any wrapping folders or zips."""
    try:
        for _ in range(limits.FOLDER_DEPTH):
            folder = as_folder(node)
            if folder is None or folder.has(MAIN_MARKER):
                break
            stored = sum(
                isinstance(one, Folder) and one.has(MAIN_MARKER) for one in folder.children
            )
            if stored > 1 or (as_download(folder) and not _bot_files_in(folder)):
                return folder
            inner = only_child(folder)
            if inner is None:
                break
            node = inner
    except Refused:
        pass  # Reading it as a submission will say why.
    return None


def _bot_files_in(folder: Folder) -> list[File]:
    files = [node for node in folder.children if isinstance(node, File)]
    named = [file for file in files if original_name(file.name) == BOT_FILE]
    return sorted(named, key=lambda file: file.name != BOT_FILE)


def is_one_bot(folder: Folder) -> bool:
    """Whether it has a bot.py and no other bot, or one bot file and only its data and tests."""
    named = _bot_files_in(folder)
    mains = named[:1] or list(islice(_single_file_bots(folder), 2))
    if len(mains) != 1:
        return not mains and _is_a_project(folder)
    main = mains[0]
    try:
        bot, brought = Siblings(folder.children).bot(main)
        own, code = bot.files[bot.main], b"".join(bot.files.values())
    except Refused:
        own, code, brought = b"", b"", set()
    others = [
        node
        for node in folder.children
        if node is not main and node not in brought and not belongs_to_nobody(node)
    ]
    if named:
        # A notebook or two beside a student's own bot.py are its drafts.
        notebooks = sum(_holds_a_bot(node, notebook_stem) for node in others)
        most = 0 if is_starter(own) else _MOST_DRAFTS
        return notebooks <= most and not any(map(_holds_a_bot, others))
    if any(isinstance(node, Folder) and _holds_a_bot(node) for node in brought):
        return False
    return not any(_might_be_a_submission(node, code) for node in others)


def _is_a_project(folder: Folder) -> bool:
    """Whether its one bot is in a sub-folder, and names data that lies beside that folder."""
    holders = list(islice(filter(_holds_a_bot, folder.children), 2))
    if len(holders) != 1 or not isinstance(home := holders[0], Folder):
        return False
    others = [node for node in folder.children if node is not home]
    if not others or home.has(MAIN_MARKER):
        return False
    try:
        names = names_in(_sources(home, EntryBudget(home.origin), python_stem))
        unnamed = [node for node in others if node.name.lower() not in names]
        if len(unnamed) == len(others) and home.name != "src":
            return False
        if home.name != "src" and any(_might_be_a_submission(node, b"") for node in unnamed):
            return False
        return is_one_bot(home)
    except Refused:
        return False


def answers(file: File, siblings: Siblings) -> bool:
    """Whether the file answers a decision, itself or through a sibling. May raise Refused."""
    found = outline(source_of(file))
    if found.answers or not found.builds_on:
        return found.answers
    bot, _ = siblings.bot(file)
    return bot.main in answering_files(bot.files)


def _single_file_bots(folder: Folder) -> Iterator[File]:
    siblings = Siblings(folder.children)
    for node in folder.children:
        if isinstance(node, File) and (python_stem(node.name) or notebook_stem(node.name)):
            try:
                if not _is_a_test(node.name, node) and answers(node, siblings):
                    yield node
            except Refused:
                continue


def _holds_a_bot(node: Node, is_code: _NameTest = python_stem) -> bool:
    try:
        return any(map(_is_own_bot, _sources(node, EntryBudget(node.origin), is_code)))
    except Refused:
        # A zip that cannot be read may be a classmate's. A large data folder is not.
        return isinstance(node, File)


def _sources(node: Node, budget: EntryBudget, is_code: _NameTest) -> Iterator[bytes]:
    found = node.walk(f"{node.name}/") if isinstance(node, Folder) else [(node.name, node)]
    for path, one in found:
        if not isinstance(one, File) or _is_a_test(path, one):
            continue
        budget.take(one.size if is_code(one.name) else 0)
        if is_code(one.name):
            yield source_of(one)
        elif inner := as_folder(one):
            yield from _sources(inner, budget, is_code)


def _is_a_test(path: str, node: Node) -> bool:
    """Whether this is a test. Outside a tests folder, a test.py that defines a bot is not."""
    if not is_named_like_a_test(path):
        return False
    if is_named_like_a_test(path.removesuffix(node.name)) or not isinstance(node, File):
        return True
    try:
        source = source_of(node)
    except Refused:
        return False
    return is_test(path, source) or outline(source).functions.isdisjoint(ANSWERING_NAMES)


def _is_own_bot(source: bytes) -> bool:
    return outline(source).answers and not is_starter(source)


def _might_be_a_submission(node: Node, code: bytes) -> bool:
    """Whether this could be a submission, and not a test or data of the bot with this code."""
    if isinstance(node, Folder):
        try:
            below = [one for path, one in node.walk(f"{node.name}/") if not _is_a_test(path, one)]
            return not node.children or any(_might_be_a_submission(one, code) for one in below)
        except Refused:
            return True
    if is_support_file(node.name) or _is_a_test(node.name, node):
        return False
    if python_stem(node.name) or not isinstance(node, File):
        return True
    is_text = PurePosixPath(node.name).suffix.lower() in ("", ".txt", ".html")
    return (is_text or might_hold_code(node.name)) and node.name.encode() not in code
