"""Profiles a bot's calls with cProfile, and keeps the rows that mean something to its author."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from types import CodeType
from typing import Any

from arena.host.our_packages import BUILT_IN_FOLDER, OUR_ROOT
from arena.host.thread_profiles import ThreadProfiles
from arena.host.timings import GameProfile, Timing, longest, merged
from arena.host.tracebacks import within

_BUILT_IN = re.compile(r"<built-in method (?:builtins\.)?(.+)>|<method '(.+)' of '(.+)' objects>")


class Profiler:
    """Times what is called through `run`, and so none of the arena's work between decisions."""

    def __init__(self) -> None:
        self._profiles = ThreadProfiles()

    def run(self, function: Callable[..., object], *arguments: object) -> object:
        return self._profiles.run(_call, function, arguments)

    def finish(self, folder: str, is_built_in: bool) -> GameProfile:
        """Return the timings since the last `finish`."""
        entries, self._profiles = self._profiles.finish(), ThreadProfiles()
        own_folder = str(BUILT_IN_FOLDER) if is_built_in else folder
        files = {entry.code: _own_file(entry.code, own_folder) for entry in entries}
        own = [_timing(entry, files[entry.code]) for entry in entries if files[entry.code]]
        seconds = sum(entry.totaltime for entry in entries if entry.code is _call.__code__)
        called = _called_from_own(entries, files)
        return GameProfile(float(seconds), longest(merged(own)), longest(merged(called)))


def _call(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    """Every profiled call starts here, so the time of this function is the bot's whole time."""
    return function(*arguments)


def _called_from_own(entries: list[Any], files: dict[object, str]) -> Iterator[Timing]:
    """The calls that leave the bot's own code, other than to the arena's stand-ins for Python."""
    left: defaultdict[object, float] = defaultdict(float)
    for entry in entries:
        left[entry.code] += entry.totaltime
    for entry in entries:
        if files[entry.code] or entry.code is _call.__code__:
            for call in entry.calls or ():
                if not (files.get(call.code) or _is_in_arena(call.code)):
                    # If one call of `max` lies within another, both have counted the time.
                    seconds = min(call.totaltime, left[call.code])
                    left[call.code] -= seconds
                    yield replace(_timing(call, _library_file(call.code)), seconds=seconds)


def _timing(entry: Any, file: str) -> Timing:
    code = entry.code
    if isinstance(code, CodeType):
        name = getattr(code, "co_qualname", code.co_name).replace(".<locals>", "")
        line = code.co_firstlineno
    else:
        name, line = _BUILT_IN.sub(lambda match: match[1] or f"{match[3]}.{match[2]}", code), 0
    return Timing(name, file, line, entry.callcount, entry.totaltime, entry.inlinetime)


def _own_file(code: CodeType | str, folder: str) -> str:
    if not isinstance(code, CodeType):
        return ""
    # The folder of a bot that is a class may hold the arena, or an environment.
    library_root = _import_root(code.co_filename)
    is_ours = within(str(OUR_ROOT / "engine"), code.co_filename) or _is_in_arena(code)
    return "" if is_ours or within(folder, library_root) else within(folder, code.co_filename)


def _is_in_arena(code: CodeType | str) -> bool:
    return isinstance(code, CodeType) and bool(within(str(OUR_ROOT / "arena"), code.co_filename))


def _library_file(code: CodeType | str) -> str:
    """A path as it is imported, such as `numpy/random/x.py`. A built-in function has none."""
    if not isinstance(code, CodeType):
        return ""
    path = code.co_filename
    return within(_import_root(path) or str(OUR_ROOT), path) or Path(path).name


def _import_root(path: str) -> str:
    """The folder of installed or standard modules that holds the file, or ""."""
    standard = os.path.dirname(os.__file__)  # noqa: PTH120  (this runs for each function)
    roots = (root for root in sys.path if root == standard or str(root).endswith("-packages"))
    return max((root for root in map(str, roots) if within(root, path)), key=len, default="")
