"""What one student handed in, read into memory and repaired."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from arena.entries.entry import Entry, Skipped
from arena.entries.file_names import original_paths, portable_paths
from arena.entries.projects import is_package_of, is_project
from arena.entries.starters import is_starter, is_untouched
from arena.file_tree import limits
from arena.file_tree.archives import as_folder
from arena.file_tree.limits import EntryBudget, Refused
from arena.file_tree.names import (
    BOT_FILE,
    MAIN_MARKER,
    code_stem,
    is_named_like_a_test,
    is_zip,
    notebook_stem,
    original_name,
    python_stem,
    wrong_kind_advice,
)
from arena.file_tree.nodes import File, Folder, Gap
from arena.host.answerers import ANSWERING_NAMES
from arena.records.gaps import GapKind
from arena.records.hand_in import HandIn
from arena.records.reasons import ReasonKind
from arena.source.encoding import converted_source
from arena.source.imports import answering_files
from arena.source.mentions import Mentions
from arena.source.notebooks import EXPORT_SIGN, NOTEBOOK_SIGN, Code, from_export, from_notebook
from arena.source.outline import outline
from arena.source.parsing import Unreadable, in_parser
from arena.source.project_root import project_root
from arena.source.requirements import REQUIREMENT_FILES
from arena.text.merge_markers import unfinished_merge


@dataclass
class Submission:
    name: str
    origin: str
    hand_in: HandIn = field(default_factory=HandIn)
    notes: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    main: str = ""
    """The main file's path. Empty until it is chosen."""
    is_stored: bool = False
    """Whether this is a run's copy of a bot."""
    repairs: list[tuple[str, str]] = field(default_factory=list)
    """A path and a note for each repair. A note is shown only if its file ends up in the entry."""
    problems: list[str] = field(default_factory=list)
    """Sentences on what could not be read, shown if no bot is found."""
    gaps: dict[str, GapKind] = field(default_factory=dict)
    """The links and empty submodules that were left out, by path."""
    project: str | None = None
    """Where the project's top is among `files`, such as "" or "brewer/". None without a project."""

    def add(self, path: str, file: File) -> None:
        if not python_stem(file.name):
            self.files[path] = file.read()
            return
        self.files[path], encoding = read_source(file)
        if encoding:
            self.repairs.append((path, f"read {file.name} as {encoding}"))
        source, name = self.files[path], file.name
        with suppress(Unreadable):  # Choosing the main file says so, if it matters.
            if NOTEBOOK_SIGN.match(source) and (code := in_parser(from_notebook, source, name)):
                self.repairs.append((path, f"read {name} as the notebook that it is"))
                self._take(path, path, code)
            elif EXPORT_SIGN.search(source) and (code := in_parser(from_export, source, name)):
                self._take(path, path, code)

    def open_notebooks(self) -> None:
        """Put each notebook's code in its place, unless a Python file is already the bot."""
        notebooks = [path for path in self.files if notebook_stem(PurePosixPath(path).name)]
        if not notebooks:
            return
        bots = answering_files(self.files)
        if any(not (is_untouched(bot, self.files) or is_named_like_a_test(bot)) for bot in bots):
            self.repairs += ((path, f"did not use the notebook {path}") for path in notebooks)
            return
        # Shorter names come first, so that `bot (1).ipynb` does not take the name of `bot.ipynb`.
        for path in sorted(notebooks, key=len):
            old = PurePosixPath(path)
            try:
                code = in_parser(from_notebook, self.files[path], old.name)
            except Unreadable:
                code = None
            if code is None:
                advice = unfinished_merge(path, self.files[path]) or "Download it again."
                self.problems.append(f"{path} cannot be read as a notebook. {advice}")
                continue
            new = str(old.with_name(original_name(f"{notebook_stem(old.name)}.py")))
            if new in self.files:
                new = str(old.with_name(f"{notebook_stem(old.name)}.py"))
            while new in self.files:
                new = new.removesuffix(".py") + "_notebook.py"
            self._take(path, new, code)

    def _take(self, old: str, new: str, code: Code) -> None:
        """Replace a notebook or an export by its code, and by the files that it writes."""
        name, folder = PurePosixPath(old).name, PurePosixPath(old).parent
        del self.files[old]
        self.repairs = [(new if path == old else path, note) for path, note in self.repairs]
        written = {str(folder / path): content for path, content in code.written.items()}
        # A file that was handed in as well is the one that the student meant.
        written = {
            path: content
            for path, content in written.items()
            if path not in self.files or is_starter(self.files[path])
        }
        notes = [f"took {path} from a %%writefile cell of {name}" for path in written]
        bots = sorted(answering_files(written), key=lambda bot: PurePosixPath(bot).name != BOT_FILE)
        cells_answer = not outline(code.source).functions.isdisjoint(ANSWERING_NAMES)
        if bots and (new in bots or bots[0].endswith(BOT_FILE) or not cells_answer):
            # The other cells only try the bot out.
            self.repairs = [(bots[0] if path == new else path, note) for path, note in self.repairs]
            new = bots[0]
        else:
            written[new] = code.source
            if old != new:
                notes.insert(0, f"took the code cells of the notebook {name}")
            if code.skipped:
                notes.append(f"skipped the notebook commands in {name}")
        self.files |= written
        self.repairs += ((new, note) for note in notes)
        if self.main == old:
            self.main = new

    def leave_out(self, path: str, gap: Gap) -> None:
        self.gaps[path] = gap.kind
        self.notes.append(f"left out {gap.name}, which is {gap.kind.noun}")
        self.problems.append(gap.kind.explain(gap.origin))

    def move_into(self, folder: str) -> None:
        self.files = {f"{folder}/{path}": content for path, content in self.files.items()}
        self.gaps = {f"{folder}/{path}": kind for path, kind in self.gaps.items()}
        self.repairs = [(f"{folder}/{path}", note) for path, note in self.repairs]
        self.main = self.main and f"{folder}/{self.main}"
        self.project = None if self.project is None else f"{folder}/{self.project}"

    def rename(self, paths: dict[str, str]) -> None:
        self.files = {paths[path]: content for path, content in self.files.items()}
        self.main = paths.get(self.main, "")
        self.repairs = [(paths[path], note) for path, note in self.repairs]
        for old, new in paths.items():
            if old != new:
                before, after = PurePosixPath(old).name, PurePosixPath(new).name
                note = f"took {before} as {after}" if before != after else f"took {old} as {new}"
                self.repairs.append((new, note))

    def skipped(self, reason: str, kind: ReasonKind = ReasonKind.NO_BOT) -> Skipped:
        notes = (*self.notes, *(note for _, note in self.repairs))
        return Skipped(self.name, reason, tuple(dict.fromkeys(notes)), self.hand_in, kind=kind)

    def as_entry(self) -> Entry:
        """Make an entry of the main file's folder, with paths that every system can store."""
        root = "" if self.is_stored else self._choose_root()
        # Sources come first, so that they keep their names in a clash.
        kept = sorted(
            (path for path in self.files if path.startswith(root)),
            key=lambda path: (path != self.main, not path.endswith(".py"), path.swapcase()),
        )
        portable = portable_paths(path.removeprefix(root) for path in kept)
        notes = [*self.notes, *(note for path, note in self.repairs if path.startswith(root))]
        notes += (f"took {old} as {new}" for old, new in portable.items() if old != new)
        if (outside := len(self.files) - len(kept)) and self.project is None:
            notes.append(f"took the folder {root} and left out {outside} more outside it")
        files = {new: self.files[root + old] for old, new in sorted(portable.items())}
        main = portable[self.main.removeprefix(root)]
        entry = Entry(self.name, main, files, self.origin, tuple(notes), self.hand_in)
        top = root if self.project is None else self.project
        lists = ((name, self.files.get(top + name)) for name in REQUIREMENT_FILES)
        return replace(entry, project_requirements={name: text for name, text in lists if text})

    def _choose_root(self) -> str:
        """Return the folder that the bot runs in, and add to it what the bot must take along."""
        root, added = project_root(self.main, self.files)
        mentions = Mentions.of(self.main, self.files) if self.gaps else Mentions()
        for path, kind in self.gaps.items():
            if mentions.asks_for(path):
                added[root + path.removeprefix(root) + kind.value] = b""
        self.files = added | self.files
        return root


def read_source(file: File) -> tuple[bytes, str]:
    """Read source as Python accepts it, with its old encoding if converted. May raise Refused."""
    raw = file.read(limits.SOURCE_BYTES)
    try:
        # The file's coding line chooses the codec, and some take hours on a megabyte.
        return in_parser(converted_source, raw) or (raw, "")
    except Unreadable as cause:
        raise Refused(f"{file.origin} cannot be read: {cause}. Save it as UTF-8.") from None


def read_submission(submission: Submission, node: File | Folder) -> Submission | Skipped:
    """Read a folder or a zip into the submission. Returns Skipped if it is refused."""
    try:
        folder = as_folder(node)
        assert folder is not None
        if folder.has(MAIN_MARKER) and _read_stored(submission, folder):
            return submission
        _read(submission, folder, "", EntryBudget(submission.origin))
    except Refused as refusal:
        return submission.skipped(str(refusal))
    submission.project = _project_in(folder)
    submission.open_notebooks()
    submission.rename(original_paths(submission.files))
    sources = (code for path, code in submission.files.items() if path.endswith(".py"))
    if is_package_of(folder, sources):
        submission.move_into(folder.name)
    return submission


def _project_in(folder: Folder, prefix: str = "") -> str | None:
    """The path of the project that this folder is, or that is all it holds."""
    if is_project(folder):
        return prefix
    match folder.children:
        case [Folder() as inner]:
            return _project_in(inner, f"{prefix}{inner.name}/")
    return None


def _listed(folder: Folder, budget: EntryBudget) -> list[tuple[str, File | Gap]]:
    """List a folder's files, and count them against the budget before any is read."""
    files = []
    for path, node in folder.walk():
        budget.take(node.size if isinstance(node, File) and not is_zip(node.name) else 0)
        if node.name != MAIN_MARKER:
            files.append((path, node))
    return files


def _read_stored(submission: Submission, folder: Folder) -> bool:
    """Read a run's copy of a bot, unchanged. Returns whether the folder is such a copy."""
    nodes = _listed(folder, EntryBudget(submission.origin))
    files = {path: node.read() for path, node in nodes if isinstance(node, File)}
    for marker in folder.children:
        if isinstance(marker, File) and marker.name == MAIN_MARKER:
            main = marker.read().decode(errors="replace").strip()
            if main in files:
                submission.main, submission.files, submission.is_stored = main, files, True
    return submission.is_stored


def _read(submission: Submission, folder: Folder, prefix: str, budget: EntryBudget) -> None:
    for path, node in _listed(folder, budget):
        path = prefix + path
        if isinstance(node, Gap):
            submission.leave_out(path, node)
        elif is_zip(node.name):
            _read_zip(submission, node, path, budget)
        elif path not in submission.files:
            submission.add(path, node)
        else:
            submission.notes.append(f"left out a second {path}, which is {node.origin}")


def _read_zip(submission: Submission, file: File, path: str, budget: EntryBudget) -> None:
    """Read a zip with code in it as a folder, and any other zip as the bot's data."""
    try:
        inner = as_folder(file)
        assert inner is not None
        names = [node.name for _, node in inner.walk()]
    except limits.ZipOverLimit:
        raise
    except Refused as refusal:
        submission.notes.append(f"left out {file.name}, which cannot be opened")
        submission.problems.append(str(refusal))
        return
    if any(code_stem(name) or is_zip(name) for name in names):
        # A zipped folder keeps its own name, so that a zipped package can be imported.
        wrapped = len(inner.children) == 1 and isinstance(inner.children[0], Folder)
        prefix = path.removesuffix(file.name) if wrapped else path[: -len(".zip")] + "/"
        _read(submission, inner, prefix, budget)
    else:
        budget.take(file.size)
        submission.add(path, file)
        submission.problems += (
            f"{name} in {file.name} {why}" for name in names if (why := wrong_kind_advice(name))
        )
