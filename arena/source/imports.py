"""Which of an entry's files import which."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from arena.host.our_packages import TAKEN_NAMES
from arena.source.outline import outline

Files = Mapping[str, bytes]
"""A bot's files, by path within the bot's folder, with forward slashes."""


def resolve_imports(names: Iterable[str], importer: str, files: Files) -> Iterator[tuple[str, str]]:
    """Resolve dotted names to the entry's files. Yields (folder searched, file's path)."""
    for name in sorted(names):
        for folder in PurePosixPath(importer).parents:
            module = folder.as_posix() + "/" + name.replace(".", "/")
            paths = (f"{module}{end}".removeprefix("./") for end in (".py", "/__init__.py"))
            path = next((path for path in paths if path in files and path != importer), None)
            # `import random` means the library, even beside a bot called random.py.
            if path and not (name in TAKEN_NAMES and outline(files[path]).answers):
                yield folder.as_posix(), path
                break


def imported_by(start: str, files: Files) -> set[str]:
    """Return the entry's files that this one imports, directly or not."""
    reached, unread = {start}, [start]
    while unread:
        importer = unread.pop()
        for _, path in resolve_imports(outline(files[importer]).imports, importer, files):
            if path not in reached:
                reached.add(path)
                unread.append(path)
    return reached - {start}


def with_imports(main: str, files: Files) -> list[str]:
    """Return the main file's path, and then those of the files that it imports, sorted."""
    return [main, *sorted(imported_by(main, files))]


def answering_files(files: Files) -> set[str]:
    """Return the files that answer a decision, themselves or through one they build on."""
    outlines = {path: outline(source) for path, source in files.items() if path.endswith(".py")}
    bots = {path for path in outlines if outlines[path].answers}
    while derived := {
        path
        for path in outlines.keys() - bots
        if any(base in bots for _, base in resolve_imports(outlines[path].builds_on, path, files))
    }:
        bots |= derived
    return bots


def unimported(bots: set[str], files: Files) -> list[str]:
    """Return the bot files that no other bot file imports."""
    imports = {path: imported_by(path, files) for path in bots}
    # Files that import each other are both kept.
    return sorted(
        path
        for path in bots
        if not any(path in imports[other] and other not in imports[path] for other in bots)
    )


def root_folder(main: str, files: Files) -> str:
    """Return the folder that the bot runs in: its own, or a higher one that it imports from."""
    root = PurePosixPath(main).parent
    for importer in with_imports(main, files):
        for folder, _ in resolve_imports(outline(files[importer]).imports, importer, files):
            if PurePosixPath(folder) in root.parents:
                root = PurePosixPath(folder)
    return f"{root}/".removeprefix("./")
