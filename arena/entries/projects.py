"""A programmer's project: one bot among its tests, scripts, docs and builds."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import PurePosixPath

from arena.entries.starters import is_untouched
from arena.file_tree.names import GIT_MODULES, is_bot_file, is_document_or_archive
from arena.file_tree.nodes import Folder, Node
from arena.host.answerers import ANSWERING_NAMES
from arena.host.our_packages import TAKEN_NAMES
from arena.source.imports import Files, answering_files, imported_by, unimported, with_imports
from arena.source.outline import outline

_PACKAGING_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_SIGNS = (*_PACKAGING_FILES, "src", ".git", ".gitignore", GIT_MODULES)
_SIDE_FOLDERS = {
    *("archive", "baselines", "benchmarks", "build", "dist", "doc", "docs", "examples"),
    *("experiments", "notebooks", "old", "opponents", "scripts", "tools"),
}
_NEARLY = 0.85
"""How alike a function's name must be to a decision's to count as a typo of it."""


def is_project(folder: Folder) -> bool:
    """Whether a folder is kept as programmers keep one. It may still hold several people's bots."""
    return any(map(folder.has, _SIGNS))


def is_side_folder(node: Node) -> bool:
    """Whether a project keeps in here what goes with its bot, such as a script that tunes it."""
    return isinstance(node, Folder) and node.name in _SIDE_FOLDERS


def is_in_a_side_folder(path_in_project: str) -> bool:
    top, slash, _ = path_in_project.partition("/")
    return bool(slash) and top in _SIDE_FOLDERS


def is_package_of(folder: Folder, sources: Iterable[bytes]) -> bool:
    """Whether code in a package imports the package by its name, and so needs it as a folder."""
    name = folder.name
    if not folder.has("__init__.py") or name in TAKEN_NAMES:
        return False
    if folder.has(name) or folder.has(f"{name}.py"):
        return False
    imports = (imported for source in sources for imported in outline(source).imports)
    return any(imported.partition(".")[0] == name for imported in imports)


def has_one_bot(project: Folder, sources: Files, notebooks: Collection[str]) -> bool:
    """Whether a project is one bot, where it could be a class.

    `sources` is its code outside the tests and side folders, with that of the `notebooks`.
    """
    bots = answering_files(sources) | set(filter(is_bot_file, sources))
    bots = _without_parts(without_importers(bots, sources), sources)
    drafts = {path for path in notebooks if outline(sources[path]).answers}
    if any(map(project.has, _PACKAGING_FILES)):
        return _are_in_one_place(bots, drafts, sources)
    # Git alone is weaker evidence, since a teacher keeps a class in it too.
    places = [*bots, *drafts]
    if len(places) != 1 or _has_a_failed_hand_in(project, places[0], sources):
        return False
    # A plain folder around the bot may be a student's, and bear their name.
    return "/" not in places[0] or _home(places[0], sources) != places[0]


def _are_in_one_place(bots: set[str], drafts: set[str], sources: Files) -> bool:
    """Whether the bot files are one loose file, or one bot with its parts and drafts in a package.

    `drafts` are the notebooks that answer a decision.
    """
    homes = {_home(path, sources) for path in bots}
    if len(homes) != 1:
        return not bots and len(drafts) == 1
    if homes == bots:
        return not drafts  # Beside a loose file, a notebook may be a classmate's.
    mains = [path for path in bots if is_bot_file(path)]
    has_one_main = len(mains) == 1 and not is_untouched(mains[0], sources)
    if has_one_main and all(_is_beside_or_below(path, mains[0]) for path in bots):
        return True
    return len(unimported(bots, sources)) == 1


def without_importers(bots: set[str], sources: Files) -> set[str]:
    """Drop the files that only seem to be bots, as they import a bot.py's functions."""

    def only_imports(path: str) -> bool:
        file = outline(sources[path])
        takes_an_answer = any(name.rpartition(".")[2] in ANSWERING_NAMES for name in file.imports)
        return (
            (takes_an_answer or path.endswith("__init__.py"))
            and file.functions.isdisjoint(ANSWERING_NAMES)
            and any("bot" in name.split(".") for name in file.imports)
        )

    has_main = any(map(is_bot_file, bots))
    return {path for path in bots if is_bot_file(path) or not (has_main and only_imports(path))}


def _without_parts(bots: set[str], sources: Files) -> set[str]:
    """Drop the bot files that a bot.py imports from its own folder, or from below it."""
    parts = {
        path
        for main in filter(is_bot_file, bots)
        for path in imported_by(main, sources)
        if _is_beside_or_below(path, main)
    }
    return bots - parts


def _is_beside_or_below(path: str, main: str) -> bool:
    return PurePosixPath(main).parent in PurePosixPath(path).parents


def _home(path: str, sources: Files) -> str:
    """The outermost package around a file, or its folder in `src`, or else the file itself."""
    folders = PurePosixPath(path).parents
    packages = [folder for folder in folders if f"{folder}/__init__.py" in sources]
    return str(packages[-1] if packages else folders[0] if path.startswith("src/") else path)


def _has_a_failed_hand_in(project: Folder, bot: str, sources: Files) -> bool:
    """Whether something beside the bot looks like a classmate's try: a document, or a typo."""
    if any(is_document_or_archive(node.name) for node in project.children):
        return True
    others = sources.keys() - with_imports(bot, sources)
    functions = (name for path in others for name in outline(sources[path]).functions)
    return any(get_close_matches(name, ANSWERING_NAMES, cutoff=_NEARLY) for name in functions)
