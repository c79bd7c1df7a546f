"""A bot that is one file, with the modules beside it that it imports."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from arena.entries.file_names import original_paths
from arena.entries.starters import is_untouched
from arena.entries.submission import Submission
from arena.file_tree.limits import EntryBudget, Refused
from arena.file_tree.names import (
    code_stem,
    might_hold_code,
    notebook_stem,
    original_name,
    python_stem,
)
from arena.file_tree.nodes import File, Folder, Gap, Node
from arena.host.our_packages import OUR_PACKAGES, OUR_ROOT, TAKEN_NAMES, is_built_in_bot
from arena.source.outline import outline


def source_of(file: File) -> bytes:
    """Read a Python file or a notebook as source that Python accepts. May raise Refused."""
    bot = _alone(file)
    return bot.files[bot.main]


def _alone(file: File) -> Submission:
    """Read a file as a bot, without what it imports. May raise Refused."""
    stem = code_stem(file.name)
    bot = Submission(stem or PurePosixPath(file.name).stem, file.origin, main=file.name)
    if not stem:
        bot.main = f"{bot.name}.py"
        bot.notes.append(f"took {file.name} as {bot.main}")
    bot.add(bot.main, replace(file, name=bot.main))
    bot.open_notebooks()
    if bot.problems:
        raise Refused(bot.problems[0])
    return bot


class Siblings:
    """The files and folders in one folder, by the name that would import them."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._nodes: dict[str, list[Node]] = defaultdict(list)
        for node in nodes:
            if python_stem(node.name) or not isinstance(node, File):
                self._nodes[original_name(node.name).removesuffix(".py")].append(node)
        self._by_lower_case: dict[str, list[Node]] = defaultdict(list)
        for name, namesakes in self._nodes.items():
            self._by_lower_case[name.lower()] += namesakes

    def has_export_of(self, node: Node) -> bool:
        """Whether this is a notebook, beside a Python file of its name that is no starter."""
        if not (stem := notebook_stem(node.name)):
            return False
        alike = self._nodes.get(original_name(f"{stem}.py").removesuffix(".py"), ())
        exports = (self.bot(sibling)[0] for sibling in alike if isinstance(sibling, File))
        return not all(is_untouched(export.main, export.files) for export in exports)

    def bot(self, file: File) -> tuple[Submission, set[Node]]:
        """Read a file as a bot. Also returns the siblings that it imports. May raise Refused."""
        bot = _alone(file)
        stem, keeps_name = bot.name, bot.main == file.name or not might_hold_code(file.name)
        budget = EntryBudget(file.origin)
        imported: set[Node] = set()
        looked_up = {original_name(path).removesuffix(".py") for path in bot.files}
        unread = [path for path in bot.files if python_stem(path)]
        while unread:
            imports = outline(bot.files[unread.pop()]).imports
            for top in sorted({name.partition(".")[0] for name in imports} - looked_up):
                # For the name of one of our packages, the answer differs with each file's imports.
                looked_up |= {top} - OUR_PACKAGES
                for node in self._imported_as(top, file, imports):
                    if node not in imported:
                        imported.add(node)
                        unread += _bring(bot, node, budget)
        bot.rename(original_paths(bot.files))
        if keeps_name and original_name(file.name) != f"{stem}.py" and stem.lower() != "bot":
            bot.name = bot.main.removesuffix(".py")
        return bot, imported

    def _imported_as(self, top: str, importer: File, imports: frozenset[str]) -> list[Node]:
        """Return the siblings that `import top` means."""
        nodes = self._nodes.get(top) or [
            node
            for node in self._by_lower_case.get(top, ())
            if top not in TAKEN_NAMES
            if isinstance(node, File) and not outline(source_of(node)).answers
        ]
        nodes = [node for node in nodes if node.origin != importer.origin]
        nodes = [node for node in nodes if node.name in (top, f"{top}.py")] or nodes
        if top in TAKEN_NAMES:
            nodes = [node for node in nodes if _goes_before_library(node, imports)]
        # As in Python, a module hides a folder of its name that is not a package.
        modules = [node for node in nodes if not isinstance(node, Folder)]
        packages = [node for node in nodes if isinstance(node, Folder) and node.has("__init__.py")]
        return list[Node](packages) or list[Node](modules) or nodes


def _goes_before_library(node: Node, imports: frozenset[str]) -> bool:
    """Whether the imports mean this file or folder, whose name a library or our package has too."""
    if isinstance(node, File):
        return not outline(source_of(node)).answers
    if not isinstance(node, Folder) or node.name not in OUR_PACKAGES:
        return False
    names = (name for name in imports if node.has("__init__.py") or not is_built_in_bot(name))
    wanted = {name.split(".")[1] for name in names if name.startswith(f"{node.name}.")}
    return any(
        path.split("/")[1].removesuffix(".py") in wanted
        or (path == f"{node.name}/__init__.py" and isinstance(file, File) and file.size)
        for path, file in _own_files(node)
    )


def _own_files(folder: Folder) -> list[tuple[str, File | Gap]]:
    """List a folder's files. If it is a copy of one of our packages, list only the added ones."""
    files = list(folder.walk(f"{folder.name}/"))
    if folder.name in OUR_PACKAGES:
        ours = [path.name for path in (OUR_ROOT / folder.name).glob("*.py")]
        if folder.has("__init__.py") and 2 * sum(map(folder.has, ours)) > len(ours):
            return [(path, file) for path, file in files if not (OUR_ROOT / path).exists()]
    return files


def _bring(bot: Submission, node: Node, budget: EntryBudget) -> list[str]:
    """Add a module, or a package with its data, to the bot. Returns the modules' paths."""
    files = _own_files(node) if isinstance(node, Folder) else [(node.name, node)]
    modules = [path for path, file in files if python_stem(file.name)]
    if isinstance(node, Folder) and not node.has("__init__.py"):
        files = [(path, file) for path, file in files if path in modules]
    for _, file in files:
        budget.take(file.size if isinstance(file, File) else 0)
    for path, file in files:
        if isinstance(file, Gap):
            bot.leave_out(path, file)
        else:
            bot.add(path, file)
    return [path for path in modules if path in bot.files]
