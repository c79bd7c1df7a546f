"""Projects whose bot is in a sub-folder, as with `src/` beside `data/`."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from arena.source.imports import Files, imported_by, root_folder
from arena.source.outline import outline

_STAND_IN = """\
# The arena imports from the project's top folder. This runs the real module, {path!r}.
__file__ = __file__[: -{length}] + {path!r}
with open(__file__, "rb") as _source:
    exec(compile(_source.read(), __file__, "exec"))
"""
_DATA_READERS = {"importlib.resources", "importlib_resources", "pkgutil"}


def names_in(sources: Iterable[bytes]) -> set[str]:
    """Return, in lower case, every step of a path that the strings in this code could be."""
    strings = {text for source in sources for text in outline(source).strings}
    return {part for text in strings for part in re.split(r"[/\\]", text.lower())} - {""}


def project_root(main: str, files: Files) -> tuple[str, dict[str, bytes]]:
    """Return the highest folder that the bot imports from or names a file in.

    Also returns the files to add there, so that the bot still finds the modules and data beside it.
    """
    root = import_root = root_folder(main, files)
    modules = imported_by(main, files)
    data_packages = _data_packages(main, modules, files)
    for path in files:  # To read a package's data is to import it.
        if path.endswith("/__init__.py") and any(
            package.startswith(_folder_of(path)) for package in data_packages
        ):
            modules |= imported_by(path, files)
    sources = [files[path] for path in (main, *modules)]
    names = names_in(sources)
    # A folder's name may be any word. It is a path if a file in it is named, or paths are built.
    builds_paths = any(re.search(rb"__file__|glob|listdir|iterdir", code) for code in sources)
    for above in PurePosixPath(import_root).parents:
        prefix = f"{above}/".removeprefix("./")
        outside = (path for path in files if path.startswith(prefix) and not path.startswith(root))
        for steps in (path.removeprefix(prefix).lower().split("/") for path in list(outside)):
            is_named = steps[0] in names and (steps[-1] in names or builds_paths)
            if is_named and not any(
                path.lower().startswith(import_root.lower() + steps[0]) for path in files
            ):
                root = prefix
    searched = {_folder_of(main), import_root, *data_packages.values()}
    root = min(root, *searched, key=len)
    added: dict[str, bytes] = {}
    for folder in sorted(searched - {root}, key=len):  # The one nearest to the main file wins.
        for path in files:
            name = path.removeprefix(folder)
            if not path.startswith(folder) or root + name in files or path == main:
                continue
            if path in modules or (path.endswith("/__init__.py") and "/" in name):
                stand_in = _STAND_IN.format(path=path.removeprefix(root), length=len(name))
                added[root + name] = stand_in.encode()
            elif not path.endswith(".py"):
                is_named = root != import_root and name.split("/")[0].lower() in names
                # A package with no __init__.py has no stand-in that could lead to its data.
                is_packaged = any(
                    path.startswith(package) and f"{package}__init__.py" not in files
                    for package in data_packages
                    if package != folder and package.startswith(folder)
                )
                if is_named or is_packaged:
                    added[root + name] = files[path]
    return root, added


def _folder_of(path: str) -> str:
    return f"{PurePosixPath(path).parent}/".removeprefix("./")


def _data_packages(main: str, modules: set[str], files: Files) -> dict[str, str]:
    """Map each folder that the bot may read as a package's data to the one it is imported from."""
    outlines = {path: outline(files[path]) for path in sorted({main, *modules})}
    readers = {path: found for path, found in outlines.items() if found.imports & _DATA_READERS}
    if not readers:
        return {}
    folders = {f"{folder}/" for path in files for folder in PurePosixPath(path).parents}
    above = [f"{folder}/".removeprefix("./") for folder in PurePosixPath(main).parents]
    packages = {_folder_of(path): above[0] for path in readers}  # For `files(__package__)`.
    for found in readers.values():
        for name in found.strings | found.imports:
            steps = name.lstrip(".").replace(".", "/")
            for searched in above:
                if f"{searched}{steps}/" in folders:
                    packages[f"{searched}{steps}/"] = searched
                    break
    return packages
