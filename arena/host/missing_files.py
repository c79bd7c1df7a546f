"""Explains a file or a module that git or another system left unusable, which looks like a bug."""

import io
import os
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path, PurePath, PurePosixPath
from traceback import walk_tb

from arena.host.tracebacks import within
from arena.records.gaps import GapKind
from arena.system import SYSTEM_NAME
from arena.text.merge_markers import unfinished_merge

_LFS_POINTER = b"version https://git-lfs."
_GAP_ENDINGS = tuple(kind.value for kind in GapKind)
_MOST_READ = 2**20
_EXTENSION = re.compile(r"([^.]+)(?:\.([^.]+))?\.(so|pyd)")
_PYTHON_TAG = re.compile(r"(?:cp|cpython-)(\d)(\d+)")
_SYSTEMS = {b"MZ": "Windows", b"\xcf\xfa": "macOS", b"\xca\xfe": "macOS", b"\x7fE": "Linux"}
"""The system that a compiled file is for, by the file's first two bytes."""


def absence_hint(error: BaseException, folder: str) -> str:
    """Explain a module or a file that the bot has in name only. Empty for any other error."""
    if isinstance(error, ImportError):
        wanted = _names_imported(error)
        return _gap_hint(wanted, folder, is_import=True) or _extension_hint(wanted, folder)
    if isinstance(error, FileNotFoundError):
        steps = re.split(r"[/\\]| not found", str(error.filename or error).removeprefix(folder))
        return _gap_hint(set(steps), folder, is_import=False)
    return ""


def _names_imported(error: ImportError) -> set[str]:
    """The module that is missing, or the name that a module lacks."""
    if lacking := re.match(r"cannot import name '(\w+)'", str(error)):
        return {lacking[1]}
    return {(error.name or "").rpartition(".")[2]}


@cache
def _files(folder: str) -> list[str]:
    """The bot's files, listed once: a bot may fail at each decision, and this is on its clock."""
    return [
        within(folder, str(Path(parent, name)))
        for parent, _, names in os.walk(folder)
        for name in sorted(names)
    ]


def _start_of(folder: str, file: str, size: int) -> bytes:
    with suppress(OSError), Path(folder, file).open("rb") as stream:  # The bot may have deleted it.
        return stream.read(size)
    return b""


def _gap_hint(wanted: set[str], folder: str, is_import: bool) -> str:
    searched = [within(folder, os.path.normpath(Path(folder, place))) for place in sys.path]
    for file in _files(folder):
        if not file.endswith(_GAP_ENDINGS):
            continue
        path, dot, ending = file.rpartition(".")
        kind, gap = GapKind(dot + ending), PurePosixPath(path)
        # `import vendor.odds` fails at `vendor`, if that holds nothing but the gap.
        steps = (*gap.parts[:-1], gap.name.partition(".")[0]) if is_import else (gap.name,)
        is_searched = is_import and any(gap.name in place.split("/") for place in searched)
        if is_searched or not wanted.isdisjoint(steps):
            return f" {kind.explain(str(gap))}"
    return ""


def _extension_hint(wanted: set[str], folder: str) -> str:
    for file in _files(folder):
        match = _EXTENSION.fullmatch(name := file.rpartition("/")[2])
        if not match or match[1] not in wanted:
            continue
        system = _SYSTEMS.get(_start_of(folder, file, 2), "Windows" if match[3] == "pyd" else "")
        python = _PYTHON_TAG.match(match[2] or "")
        version = f"{python[1]}.{python[2]}" if python else ""
        fits = name.removeprefix(match[1]) in EXTENSION_SUFFIXES
        if system not in ("", SYSTEM_NAME):
            built_for = system
        elif version not in ("", _our_python()):
            built_for = f"Python {version}"
        elif not fits:
            built_for = "another kind of computer"
        else:
            continue
        return (
            f" {file} was built for {built_for}, and the bot runs on {SYSTEM_NAME} with Python "
            f"{_our_python()}. Build {match[1]}{EXTENSION_SUFFIXES[0]} there, or use plain Python."
        )
    return ""


def _our_python() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


def spoiled_file_hint(error: BaseException, folder: str) -> str:
    """Name a Git LFS pointer or a half-merged file that the failing code names or holds."""
    texts = [str(error), str(getattr(error, "filename", ""))]
    # A syntax error is about its own file, whatever the code that imports it names.
    for frame, _ in () if isinstance(error, SyntaxError) else walk_tb(error.__traceback__):
        used_globals = map(frame.f_globals.get, frame.f_code.co_names)
        values = (*frame.f_code.co_consts, *frame.f_locals.values(), *used_globals)
        texts += filter(None, map(_path_in, values))
    named = "\n".join(texts)
    for file in _files(folder):
        # Python has compiled the code that is running, so its markers are inside strings.
        is_running = file.endswith(".py") and not isinstance(error, SyntaxError)
        if is_running or file.rpartition("/")[2] not in named:
            continue
        content = _start_of(folder, file, _MOST_READ)
        if content.startswith(_LFS_POINTER):
            return (
                f" {file} is a Git LFS pointer, not the file itself. Run `git lfs pull` in the "
                "repository. A zip from GitHub may lack the file, so zip your own folder."
            )
        if merge := unfinished_merge(file, content):
            return f" {merge}"
    return ""


def _path_in(value: object) -> str:
    """The text of a string, a path or an open file."""
    if isinstance(value, io.IOBase):
        value = getattr(value, "name", "")
    return str(value)[-300:] if isinstance(value, str | PurePath) else ""
