"""The submissions in a folder or a zip."""

from collections.abc import Iterator, Sequence

from arena.entries import limits
from arena.entries.archives import as_folder
from arena.entries.choosing import choose_all, is_test, why_no_bot
from arena.entries.entry import MAIN_MARKER, Entry, Skipped
from arena.entries.file_kinds import is_zip, python_stem, wrong_kind
from arena.entries.limits import Refused, Total
from arena.entries.loose import Siblings, source_of
from arena.entries.shapes import answers, download_in, is_bystander, is_one_bot, wrapped_in
from arena.entries.sites.moodle import merge_teams
from arena.entries.sites.recognising import roster_of
from arena.entries.sites.student import Roster, Student
from arena.entries.submission import Submission, not_followed, read_submission
from arena.entries.tree import File, Folder, Link, Node, folder_of

Found = list[Entry | Skipped]


def entries_in(named: Folder) -> Found:
    """Never empty. Raises Refused if the folder or zip itself cannot be read."""
    total = Total(named.origin)
    folder = named
    for _ in range(limits.FOLDER_DEPTH):
        if folder.is_run:
            raise Refused(f"{folder.origin} is a run. To enter its bots, name its entries folder.")
        if folder.has(MAIN_MARKER):
            break
        roster = roster_of(folder)
        if (not roster or len(roster.students) == 1) and is_one_bot(folder):
            break
        inner = None if roster else wrapped_in(folder)
        if isinstance(inner, Folder) and inner.has(MAIN_MARKER) and folder.name == "entries":
            inner = None
        if inner is not None and (opened := as_folder(inner)):
            folder = opened
        elif found := _class(folder, total):
            return found
        else:
            break
    return [one_bot(named.name, named.origin, folder)]


def one_bot(name: str, origin: str, folder: Folder) -> Entry | Skipped:
    return choose_all([read_submission(Submission(name, origin), folder)])[0]


def _class(folder: Folder, total: Total) -> Found:
    total.add(len(folder.children), 0)
    roster = roster_of(folder) or Roster()
    found = choose_all([_counted(_student(one), total) for one in roster.students])
    if roster.copies_for_teams:
        found = merge_teams(found)
    rest = [node for node in folder.children if node not in roster.claimed]
    plain = []
    for one in _loose(rest):
        if isinstance(one, Submission | Skipped):
            plain.append(_counted(one, total))
        elif download := download_in(one):
            found += _class(download, total)
        else:
            plain.append(_counted(_other(one), total))
    return found + choose_all(plain)


def _counted(one: Submission | Skipped, total: Total) -> Submission | Skipped:
    if isinstance(one, Submission):
        total.add(len(one.files), sum(map(len, one.files.values())))
    return one


def _student(student: Student) -> Submission | Skipped:
    if not student.work:
        attempts = f" ({student.attempt_note})" if student.attempt_note else ""
        return Skipped(
            student.name, f"No file was handed in{attempts}. Upload the bot's .py file.", student.id
        )
    first = student.work[0]
    alone = len(student.work) == 1
    submission = Submission(student.name, first.origin, student.id, student.notes)
    if alone and (isinstance(first, Folder) or (isinstance(first, File) and is_zip(first.name))):
        return read_submission(submission, first)
    return read_submission(submission, folder_of(student.name, student.origin, student.work))


def _loose(nodes: Sequence[Node]) -> Iterator[Submission | Skipped | Node]:
    """The bots that are single files, and then whatever none of them has brought along."""
    siblings = Siblings(nodes)
    settled: set[Node] = set()
    for node in nodes:
        if isinstance(node, File) and python_stem(node.name):
            try:
                if is_test(node.name, source_of(node)):
                    settled.add(node)
                elif answers(node, siblings):
                    bot, brought = siblings.bot(node)
                    # A classmate's folder is still an entry if somebody imports from it.
                    settled |= {node, *(one for one in brought if not _has_bot(one, bot))}
                    yield bot
            except Refused as refusal:
                settled.add(node)
                yield Skipped(python_stem(node.name), str(refusal))
    yield from (node for node in nodes if node not in settled and not is_bystander(node))


def _has_bot(node: Node, importer: Submission) -> bool:
    return isinstance(node, Folder) and f"{node.name}/bot.py" in importer.files


def _other(node: Node) -> Submission | Skipped:
    if isinstance(node, Folder):
        return read_submission(Submission(node.name, node.origin), node)
    name = python_stem(node.name) or node.name.rpartition(".")[0] or node.name
    if isinstance(node, Link):
        return Skipped(name, not_followed(node))
    if is_zip(node.name):
        return read_submission(Submission(name, node.origin), node)
    if python_stem(node.name):
        files = {f"{name}.py": source_of(node)}
        return Skipped(name, why_no_bot(Submission(name, node.origin, files=files)))
    advice = wrong_kind(node.name) or "is no Python file. Hand in the bot as a .py file."
    return Skipped(name, f"{node.name} {advice}")
