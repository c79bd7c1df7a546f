"""Finds a bot's files under names that work on Windows: in another case, or with backslashes.

Libraries open files for the bot, so Python's own functions are wrapped while it runs. A wrapper
acts only after a call has found no file, and only on a path inside the bot's folder.
"""

import builtins
import io
import os
import pathlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, update_wrapper
from typing import Any
from unicodedata import normalize

from arena.host.tracebacks import within

_PLACES: list[tuple[dict[Any, Any], str | None]] = [
    (vars(builtins), "open"),
    (vars(io), "open"),
    *((vars(os), name) for name in ("open", "stat", "lstat", "listdir", "scandir", "chdir")),
]
"""Where the functions are kept, each as a dictionary and a key."""

# Python 3.10's pathlib keeps the functions that it found on import.
if _accessor := getattr(pathlib, "_normal_accessor", None):
    for _name in ("open", "stat", "listdir", "scandir"):
        setattr(_accessor, _name, getattr(_accessor, _name))  # From its class to its own dict.
        _PLACES.append((vars(_accessor), _name))

_folders: list[str] = []
"""The folders of the bots that are running. There are several if one bot calls another."""
_list_folder = os.listdir  # Saved before it is wrapped, so that a retry cannot recurse.


class _Retrying:
    """Wraps a function that takes a path, to try again with the path as it is spelled on disk.

    It is a class so that, like a built-in function, it never becomes a method.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        update_wrapper(self, function)
        self.function = function

    def __call__(self, *arguments: Any, **named: Any) -> object:
        try:
            return self.function(*arguments, **named)
        except FileNotFoundError as error:
            on_disk = None if named.get("dir_fd") else _path_on_disk(error.filename)
            if on_disk is None:
                raise
            if not arguments:
                named.pop("file" if "file" in named else "path")
            with suppress(FileNotFoundError):
                return self.function(on_disk, *arguments[1:], **named)
            raise  # The first error has the path as the bot wrote it.

    def __eq__(self, other: object) -> bool:
        return other is self or other == self.function  # For `os.stat in os.supports_fd`.

    def __hash__(self) -> int:
        return hash(self.function)


def allow_loose_paths(folder: str) -> None:
    """Wrap `open` and the functions of `os` that take a path, until `end_loose_paths`."""
    _folders.append(folder)
    _replace_functions(_wrapped)


def end_loose_paths() -> None:
    _folders.pop()
    if not _folders:
        _replace_functions(_unwrapped)


@lru_cache(maxsize=64)  # This runs for each decision of a trusted bot.
def _wrapped(function: Callable[..., object]) -> _Retrying:
    return function if isinstance(function, _Retrying) else _Retrying(function)


def _unwrapped(function: Callable[..., object]) -> Callable[..., object]:
    return function.function if isinstance(function, _Retrying) else function


def _replace_functions(change: Callable[[Any], object]) -> None:
    for holder, key in _PLACES:
        holder[key] = change(holder[key])
    if numpy_files := sys.modules.get("numpy.lib._datasource"):  # `loadtxt` keeps its own `open`.
        openers = getattr(getattr(numpy_files, "_file_openers", None), "_file_openers", None)
        if openers:
            openers[None] = change(openers[None])


def _path_on_disk(written: object) -> str | None:
    """Return the path as it is spelled on disk, if that differs. Its last part need not exist."""
    if not isinstance(written, str | bytes | os.PathLike):
        return None
    text = os.fsdecode(written)
    path = os.path.abspath(text.replace("\\", "/"))  # noqa: PTH100  (it also resolves "..")
    for folder in tuple(_folders):
        if inside := within(folder, path):
            found = folder
            for part in inside.split("/"):
                found = os.path.join(found, _spelling(found, part))  # noqa: PTH118
            return found if found != os.path.abspath(text) else None  # noqa: PTH100
    return None


def _spelling(folder: str, name: str) -> str:
    try:
        names = _list_folder(folder)
    except OSError:
        return name
    alike = [other for other in names if _folded(other) == _folded(name)]
    return alike[0] if len(alike) == 1 else name


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()
