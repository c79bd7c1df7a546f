"""The entries that a file or a folder holds."""

from pathlib import Path

from arena.entries.entry import MAIN_MARKER, Entry, Skipped
from arena.entries.scanning import scan
from arena.host.modules import TAKEN_NAMES


def entries_at(path: Path) -> list[Entry | Skipped]:
    try:
        return [_folder(path) if path.is_dir() else _file(path)]
    except OSError as error:
        return [Skipped(path.stem, f"{error.filename} cannot be read: {error.strerror}.")]


def _file(path: Path) -> Entry:
    """A single file brings the sibling modules that it imports."""
    files = {path.name: path.read_bytes()}
    unread = [path.name]
    while unread:
        for top in {name.partition(".")[0] for name in scan(files[unread.pop()]).imports}:
            package = path.parent / top
            for module in (path.parent / f"{top}.py", *package.rglob("*.py")):
                name = module.relative_to(path.parent).as_posix()
                if name not in files and module.is_file():
                    source = module.read_bytes()
                    if top not in TAKEN_NAMES or not (package.is_dir() or scan(source).answers):
                        files[name] = source
                        unread.append(name)
    return Entry(path.stem, path.name, files, str(path))


def _folder(path: Path) -> Entry | Skipped:
    name = path.resolve().name
    files = {
        file.relative_to(path).as_posix(): file.read_bytes()
        for file in path.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    main = files.pop(MAIN_MARKER, b"bot.py").decode()
    if main not in files:
        return Skipped(name, f"{path} holds no bot.py.")
    return Entry(name, main, files, str(path))
