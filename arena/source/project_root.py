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
    main_folder = f"{PurePosixPath(main).parent}/".removeprefix("./")
    if main_folder == root:
        return root, {}
    added = {}
    for path in files:
        name = path.removeprefix(main_folder)
        if not path.startswith(main_folder) or root + name in files or path == main:
            continue
        is_named_data = not path.endswith(".py") and name.split("/")[0].lower() in names
        if path in modules or (path.endswith("/__init__.py") and "/" in name):
            stand_in = _STAND_IN.format(path=path.removeprefix(root), length=len(name))
            added[root + name] = stand_in.encode()
        elif root != import_root and is_named_data:
            added[root + name] = files[path]
    return root, added
