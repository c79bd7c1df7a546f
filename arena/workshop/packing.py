"""Packs the installed Python code that runs in the browser."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from arena.file_tree.archives import zipped
from arena.host.our_packages import BUILT_IN_FOLDER, OUR_ROOT, OWN_BOTS, own_files

_LIBRARIES = ("chardet", "six", "tabulate", "trueskill", "wcwidth")
"""What the core imports. Each works without its compiled parts."""
_COMPILED = (".so", ".pyd", ".dylib")
_NOT_FOR_THE_BROWSER = tuple(
    f"arena/{part}" for part in ("cli/", "lessons/texts/", "rl/", "server/", "workshop/pinned/")
)
_PAGE_FILES = (".js", ".css", ".html")


@cache
def packages_zip() -> bytes:
    files = {
        name: path
        for name, path in our_files().items()
        if not (name.startswith(_NOT_FOR_THE_BROWSER) or name.endswith(_PAGE_FILES))
    }
    for name in _LIBRARIES:
        files.update(_library_files(name))
    return zipped(((name, files[name].read_bytes()) for name in sorted(files)), dated=False)


def our_files() -> dict[str, Path]:
    """The files of our three packages, by their paths in a wheel."""
    # A bot that a teacher has put among the built-in ones is not for the class to read.
    bots = [path for name in OWN_BOTS for path in own_files(name).values()]
    code = [*_files_in(OUR_ROOT / "arena"), *_files_in(OUR_ROOT / "engine")]
    paths = (*code, *bots, BUILT_IN_FOLDER / "__init__.py")
    return {path.relative_to(OUR_ROOT).as_posix(): path for path in paths}


def _library_files(name: str) -> Iterator[tuple[str, Path]]:
    spec = find_spec(name)
    assert spec
    assert spec.origin
    main = Path(spec.origin)
    place = main.parent if spec.submodule_search_locations else main
    for path in _files_in(place) if place.is_dir() else [place]:
        yield path.relative_to(place.parent).as_posix(), path
    for file in distribution(name).files or ():
        path = Path(file.locate())
        # An old pip lists the files of the source, of which some were never installed.
        if file.name.upper().startswith(("LICENSE", "COPYING")) and path.is_file():
            yield f"licences/{name}/{file.name}", path


def _files_in(folder: Path) -> list[Path]:
    paths = folder.rglob("[!.]*")
    return [
        path
        for path in paths
        if path.is_file() and path.suffix not in _COMPILED and path.parent.name != "__pycache__"
    ]
