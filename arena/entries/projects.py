"""A programmer's project: one bot among its tests, scripts, docs and builds."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from arena.entries.starters import is_untouched
from arena.file_tree.names import GIT_MODULES, is_bot_file
from arena.file_tree.nodes import Folder, Node
from arena.host.our_packages import TAKEN_NAMES
from arena.source.imports import Files, imported_by, unimported
from arena.source.outline import outline

_SIGNS = ("pyproject.toml", "setup.py", "setup.cfg", "src", ".git", ".gitignore", GIT_MODULES)
_SIDE_FOLDERS = {
    *("archive", "baselines", "benchmarks", "build", "dist", "doc", "docs", "examples"),
    *("experiments", "notebooks", "old", "opponents", "scripts", "tools"),
}


def is_project(folder: Folder) -> bool:
    """Whether a folder is kept as programmers keep one. It may still hold several people's bots."""
    return any(map(folder.has, _SIGNS))


def is_side_folder(node: Node) -> bool:
    """Whether a project keeps in here what goes with its bot, such as a script that tunes it."""
    return isinstance(node, Folder) and node.name.lower() in _SIDE_FOLDERS


def is_in_a_side_folder(path: str) -> bool:
    """For a path that counts from the project's top."""
    top, slash, _ = path.partition("/")
    return bool(slash) and top.lower() in _SIDE_FOLDERS


def is_package_of(folder: Folder, sources: Iterable[bytes]) -> bool:
    """Whether code in a package imports the package by its name, and so needs it as a folder."""
    name = folder.name
    if not folder.has("__init__.py") or name in TAKEN_NAMES:
        return False
    if folder.has(name) or folder.has(f"{name}.py"):
        return False
    imports = (imported for source in sources for imported in outline(source).imports)
    return any(imported.partition(".")[0] == name for imported in imports)


def are_one_authors(bots: set[str], sources: Files) -> bool:
    """Whether a project's bot files are one bot with its parts and drafts, and not several."""
    mains = set(filter(is_bot_file, bots))
    parts = {path for path in bots if is_packaged(path, sources)}
    parts |= {path for main in mains for path in imported_by(main, sources)}
    bots = (bots - parts) | set(unimported(bots, sources))
    if len(bots) < 2:
        return bool(bots)
    has_main = any(not is_untouched(main, sources) for main in mains)
    return has_main and len({_home(path, sources) for path in bots}) == 1


def is_packaged(path: str, sources: Files) -> bool:
    return _home(path, sources) != path


def _home(path: str, sources: Files) -> str:
    """The outermost package around a file, or `src` if it lies there, or else the file itself."""
    file = PurePosixPath(path)
    packages = [folder for folder in file.parents if f"{folder}/__init__.py" in sources]
    if packages:
        # `bots/ann/bot.py` and `bots/bo/bot.py` are two people's, even if `bots` is a package.
        return str(file.parent if is_bot_file(path) else packages[-1])
    return "src" if str(file.parent) == "src" else path
