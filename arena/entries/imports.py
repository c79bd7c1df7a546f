"""Which of an entry's files import which."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from arena.entries.entry import Files
from arena.entries.scanning import scan
from arena.host.modules import TAKEN_NAMES


def modules_named(names: Iterable[str], importer: str, files: Files) -> Iterator[tuple[str, str]]:
    """Each file that the dotted names stand for, after the folder that it is found from."""
    for name in sorted(names):
        for folder in PurePosixPath(importer).parents:
            module = folder.as_posix() + "/" + name.replace(".", "/")
            paths = (f"{module}{end}".removeprefix("./") for end in (".py", "/__init__.py"))
            path = next((path for path in paths if path in files and path != importer), None)
            # `import random` means the library, even beside a bot called random.py.
            if path and not (name in TAKEN_NAMES and scan(files[path]).answers):
                yield folder.as_posix(), path
                break


def reached_from(start: str, files: Files) -> set[str]:
    """What the file imports, directly or not."""
    reached, unread = {start}, [start]
    while unread:
        importer = unread.pop()
        for _, path in modules_named(scan(files[importer]).imports, importer, files):
            if path not in reached:
                reached.add(path)
                unread.append(path)
    return reached - {start}


def answering(files: Files) -> set[str]:
    """The files that answer a decision, themselves or through one that they build on."""
    scans = {path: scan(source) for path, source in files.items() if path.endswith(".py")}
    found = {path for path, one in scans.items() if one.answers}
    while heirs := {
        path
        for path in scans.keys() - found
        if any(base in found for _, base in modules_named(scans[path].builds_on, path, files))
    }:
        found |= heirs
    return found


def home_of(main: str, files: Files) -> str:
    """The prefix of the folder that the bot runs in: its own, unless it imports from above."""
    home = PurePosixPath(main).parent
    for importer in (main, *reached_from(main, files)):
        for folder, _ in modules_named(scan(files[importer]).imports, importer, files):
            if PurePosixPath(folder) in home.parents:
                home = PurePosixPath(folder)
    return f"{home}/".removeprefix("./")
