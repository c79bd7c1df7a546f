"""Tell whether a folder is one bot, a class, or only a wrapper around one of them."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import PurePosixPath

from arena.course_sites.detection import as_download
from arena.entries.file_names import original_paths
from arena.entries.main_file import is_test
from arena.entries.projects import has_one_bot, is_project, is_side_folder
from arena.entries.single_file import Siblings, source_of
from arena.entries.starters import is_starter, is_untouched
from arena.file_tree import limits
from arena.file_tree.archives import as_folder
from arena.file_tree.limits import EntryBudget, Refused
from arena.file_tree.names import (
    BOT_FILE,
    MAIN_MARKER,
    code_stem,
    is_a_tests_folder,
    is_in_a_tests_folder,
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
"""This many notebooks beside a student's own bot.py are its drafts, and not classmates' bots."""


def belongs_to_nobody(node: Node) -> bool:
    """Whether this is surely not a submission: a support file, tests, a run or a folder of runs."""
    if not isinstance(node, Folder):
        return is_support_file(node.name) or node.name == MAIN_MARKER
    if node.is_run:
        return True
    try:
        if is_a_tests_folder(node.name) and _holds_tests(node):
            return True
        runs = {child for child in node.children if isinstance(child, Folder) and child.is_run}
        others = (child for child in node.children if child not in runs)
        return bool(runs) and all(is_support_file(child.name) for child in others)
    except Refused:
        return False


def _holds_tests(folder: Folder) -> bool:
    """Whether a folder has a test, and no bot.py, which could make it somebody's hand-in."""
    return not _bot_files_in(folder) and any(
        isinstance(file, File) and python_stem(file.name) and is_test(path, source_of(file))
        for path, file in folder.walk(f"{folder.name}/")
    )


def goes_with_a_project(node: Node, parent: Folder) -> bool:
    """Whether this is a project's docs, scripts or the like, and holds no bot."""
    return is_side_folder(node) and is_project(parent) and not _holds_a_bot(node, code_stem)


def only_child(folder: Folder) -> Node | None:
    """Return the folder or zip inside this one, if it holds nothing else."""
    nodes = (node for node in folder.children if not goes_with_a_project(node, folder))
    inside = [node for node in nodes if not belongs_to_nobody(node)]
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
            stored_bots = sum(
                isinstance(child, Folder) and child.has(MAIN_MARKER) for child in folder.children
            )
            if stored_bots > 1 or (as_download(folder) and not _bot_files_in(folder)):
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
    """Whether a folder is a project with one bot, or a plain folder with one."""
    return (is_project(folder) and _is_one_project(folder)) or _is_one_plain_bot(folder)


def _is_one_project(project: Folder) -> bool:
    """Whether a project has one bot, outside its side folders and tests. A starter counts."""
    budget = EntryBudget(project.origin)
    sources: dict[str, bytes] = {}
    try:
        core = [node for node in project.children if not is_side_folder(node)]
        for node in core:
            if isinstance(node, Folder) and (node.has(MAIN_MARKER) or class_folder_in(node)):
                return False
            if not belongs_to_nobody(node):
                sources |= dict(_sources(node, budget, code_stem))
    except Refused:
        return False
    renamed = original_paths(sources)
    notebooks = [new for old, new in renamed.items() if notebook_stem(old)]
    return has_one_bot(project, {new: sources[old] for old, new in renamed.items()}, notebooks)


def _is_one_plain_bot(folder: Folder) -> bool:
    """Whether a folder has a bot.py and no other bot, or one bot with only its data and tests."""
    bot_files = _bot_files_in(folder)
    mains = bot_files[:1] or list(islice(_single_file_bots(folder), 2))
    if len(mains) != 1:
        return not mains and _is_in_a_sub_folder(folder)
    main = mains[0]
    try:
        bot, imported = Siblings(folder.children).bot(main)
        untouched, code = is_untouched(bot.main, bot.files), b"".join(bot.files.values())
    except Refused:
        untouched, code, imported = False, b"", set()
    others = [
        node
        for node in folder.children
        if node is not main and node not in imported and not belongs_to_nobody(node)
    ]
    if bot_files:
        notebooks = sum(_holds_a_bot(node, notebook_stem) for node in others)
        most_drafts = 0 if untouched else _MOST_DRAFTS
        return notebooks <= most_drafts and not any(map(_holds_a_bot, others))
    if any(isinstance(node, Folder) and _holds_a_bot(node) for node in imported):
        return False
    return not any(_might_be_a_submission(node, code) for node in others)


def _is_in_a_sub_folder(folder: Folder) -> bool:
    """Whether a folder's only bot is in `src`, or in a sub-folder beside data that it names."""
    holders = list(islice(filter(_holds_a_bot, folder.children), 2))
    if len(holders) != 1 or not isinstance(bot_folder := holders[0], Folder):
        return False
    others = [node for node in folder.children if node is not bot_folder]
    if not others or bot_folder.has(MAIN_MARKER):
        return False
    try:
        sources = _sources(bot_folder, EntryBudget(bot_folder.origin), python_stem)
        mentioned = names_in(source for _, source in sources)
        unmentioned = [node for node in others if node.name.lower() not in mentioned]
        if bot_folder.name != "src" and (
            len(unmentioned) == len(others)
            or any(_might_be_a_submission(node, b"") for node in unmentioned)
        ):
            return False
        return is_one_bot(bot_folder)
    except Refused:
        return False


def answers(file: File, siblings: Siblings) -> bool:
    """Whether the file answers a decision, itself or through a sibling. May raise Refused."""
    file_outline = outline(source_of(file))
    if file_outline.answers or not file_outline.builds_on:
        return file_outline.answers
    bot, _ = siblings.bot(file)
    return bot.main in answering_files(bot.files)


def _single_file_bots(folder: Folder) -> Iterator[File]:
    siblings = Siblings(folder.children)
    for node in folder.children:
        if isinstance(node, File) and code_stem(node.name):
            try:
                if not _is_a_test(node.name, node) and answers(node, siblings):
                    yield node
            except Refused:
                continue


def _holds_a_bot(node: Node, is_code: _NameTest = python_stem) -> bool:
    """Whether a file, a folder or a zip holds a bot that is not the untouched starter."""
    try:
        files = {}
        for path, source in _sources(node, EntryBudget(node.origin), is_code):
            if outline(source).answers and not is_starter(source):
                return True  # The rest need not be read.
            files[path] = source
        return not all(is_untouched(path, files) for path in files if outline(files[path]).answers)
    except Refused:
        # A zip that cannot be read may be a classmate's. A large data folder is not.
        return isinstance(node, File)


def _sources(node: Node, budget: EntryBudget, is_code: _NameTest) -> Iterator[tuple[str, bytes]]:
    below = node.walk(f"{node.name}/") if isinstance(node, Folder) else [(node.name, node)]
    for path, file in below:
        if not isinstance(file, File) or _is_a_test(path, file):
            continue
        budget.take(file.size if is_code(file.name) else 0)
        if is_code(file.name):
            yield path, source_of(file)
        elif inner := as_folder(file):
            yield from _sources(inner, budget, is_code)


def _is_a_test(path: str, node: Node) -> bool:
    """Whether this is a test. Outside a tests folder, a test.py that defines a bot is not."""
    if not is_named_like_a_test(path):
        return False
    if is_in_a_tests_folder(path) or not isinstance(node, File):
        return True
    try:
        source = source_of(node)
    except Refused:
        return False
    return is_test(path, source) or outline(source).functions.isdisjoint(ANSWERING_NAMES)


def _might_be_a_submission(node: Node, code: bytes) -> bool:
    """Whether this could be a submission, and not a test or data of the bot with this code."""
    if isinstance(node, Folder):
        try:
            below = node.walk(f"{node.name}/")
            files = [file for path, file in below if not _is_a_test(path, file)]
            return not node.children or any(_might_be_a_submission(file, code) for file in files)
        except Refused:
            return True
    if is_support_file(node.name) or _is_a_test(node.name, node):
        return False
    if python_stem(node.name) or not isinstance(node, File):
        return True
    is_text = PurePosixPath(node.name).suffix.lower() in ("", ".txt", ".html")
    return (is_text or might_hold_code(node.name)) and node.name.encode() not in code
