"""Find the submissions in a folder or a zip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from arena.course_sites.detection import as_download
from arena.course_sites.download import Accepts, Download, Work
from arena.entries.entry import Entry, Skipped
from arena.entries.folder_kinds import (
    answers,
    belongs_to_nobody,
    class_folder_in,
    goes_with_a_project,
    is_one_bot,
    only_child,
)
from arena.entries.main_file import choose_main_files, is_test, why_never_a_bot, why_no_bot
from arena.entries.single_file import Siblings, source_of
from arena.entries.submission import Submission, read_submission
from arena.entries.teams import merge_teams
from arena.file_tree import limits
from arena.file_tree.archives import as_folder
from arena.file_tree.limits import DownloadBudget, Refused
from arena.file_tree.names import (
    BOT_FILE,
    MAIN_MARKER,
    code_stem,
    is_zip,
    original_name,
    python_stem,
)
from arena.file_tree.nodes import File, Folder, Gap, Node, folder_of
from arena.records.reasons import ReasonKind


def entries_in(top: Folder, accepts: Accepts) -> list[Entry | Skipped]:
    """Read a folder as one bot or as a class, giving at least one result.

    Raises Refused if the folder or zip itself cannot be read.
    """
    budget = DownloadBudget(top.origin)
    folder = top
    for _ in range(limits.FOLDER_DEPTH):
        if folder.is_run:
            raise Refused(f"{folder.origin} is a run. To enter its bots, name its entries folder.")
        if folder.has(MAIN_MARKER):
            break
        download = as_download(folder)
        is_class = download and (len(download.works) > 1 or _is_whole(download, folder))
        if not is_class and is_one_bot(folder):
            break
        inner = None if download else only_child(folder)
        if isinstance(inner, Folder) and inner.has(MAIN_MARKER) and folder.name == "entries":
            inner = None
        if inner is not None and (opened := as_folder(inner)):
            folder = opened
        elif bots := _read_class(folder, budget, accepts):
            return bots
        else:
            break
    return [one_bot(top.name, top.origin, folder)]


def _is_whole(download: Download, folder: Folder) -> bool:
    """Whether the folder surely is a download, even though only one student handed in."""
    rest = (node for node in folder.children if node not in download.claimed)
    return not download.may_be_chance and all(map(belongs_to_nobody, rest))


def one_bot(name: str, origin: str, folder: Folder) -> Entry | Skipped:
    """Read a folder that is known to be one bot."""
    return choose_main_files([read_submission(Submission(name, origin), folder)])[0]


def _read_class(folder: Folder, budget: DownloadBudget, accepts: Accepts) -> list[Entry | Skipped]:
    budget.add(len(folder.children), 0)
    download = as_download(folder) or Download()
    works = [work.last_accepted(accepts) for work in download.works]
    bots = choose_main_files([_counted(_read_work(work), budget) for work in works])
    if download.copies_for_teams:
        bots = merge_teams(bots)
    bots = from_collection(bots)
    unclaimed = [node for node in folder.children if node not in download.claimed]
    submissions = []
    for item in _single_files_first(unclaimed):
        if isinstance(item, Submission | Skipped):
            submissions.append(_counted(item, budget))
        elif goes_with_a_project(item, folder):
            continue
        elif inner := class_folder_in(item):
            bots += _read_class(inner, budget, accepts)
        else:
            submissions.append(_counted(_read_other(item), budget))
    return bots + choose_main_files(submissions)


def from_collection(bots: list[Entry | Skipped]) -> list[Entry | Skipped]:
    return [replace(bot, is_from_collection=True) for bot in bots]


def _counted(submission: Submission | Skipped, budget: DownloadBudget) -> Submission | Skipped:
    if isinstance(submission, Submission):
        budget.add(len(submission.files), sum(map(len, submission.files.values())))
    return submission


def _read_work(work: Work) -> Submission | Skipped:
    submission = Submission(work.name, work.origin, work.hand_in, work.notes)
    if work.problem:
        return submission.skipped(work.problem, ReasonKind.UNTRIED)
    if not work.files:
        attempts = f" ({work.attempt_note})" if work.attempt_note else ""
        return submission.skipped(f"No file was handed in{attempts}. Upload the bot's .py file.")
    first = work.files[0]
    alone = len(work.files) == 1
    submission.origin = first.origin
    if alone and (isinstance(first, Folder) or (isinstance(first, File) and is_zip(first.name))):
        return read_submission(submission, first)
    return read_submission(submission, folder_of(work.name, work.origin, work.files))


def _single_files_first(nodes: Sequence[Node]) -> Iterator[Submission | Skipped | Node]:
    """Yield the bots that are single files, and then the nodes that none of them imports."""
    siblings = Siblings(nodes)
    settled: set[Node] = set()
    for node in nodes:
        if isinstance(node, File) and (stem := code_stem(node.name)):
            try:
                if siblings.has_export_of(node) or is_test(node.name, source_of(node)):
                    settled.add(node)
                elif original_name(node.name) == BOT_FILE or answers(node, siblings):
                    bot, imported = siblings.bot(node)
                    # A classmate's folder is still an entry if somebody imports from it.
                    settled |= {node, *(other for other in imported if not _has_bot(other, bot))}
                    yield bot
            except Refused as refusal:
                settled.add(node)
                yield Skipped(stem, str(refusal))
    yield from (node for node in nodes if node not in settled and not belongs_to_nobody(node))


def _has_bot(node: Node, importer: Submission) -> bool:
    return isinstance(node, Folder) and f"{node.name}/bot.py" in importer.files


def _read_other(node: Node) -> Submission | Skipped:
    """Read a folder or a zip as one submission, or say why any other file is no bot."""
    if isinstance(node, Folder):
        return read_submission(Submission(node.name, node.origin), node)
    name = python_stem(node.name) or node.name.rpartition(".")[0] or node.name
    if isinstance(node, Gap):
        return Skipped(name, node.kind.explain(node.origin))
    if is_zip(node.name):
        return read_submission(Submission(name, node.origin), node)
    if code_stem(node.name):
        files = {f"{name}.py": source_of(node)}
        return Skipped(name, why_no_bot(Submission(name, node.origin, files=files)))
    return Skipped(name, f"{node.name} {why_never_a_bot(node.name)}")
