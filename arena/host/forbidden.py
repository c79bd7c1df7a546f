"""Keeps a bot from the built-in bots that its contest forbids.

This stops whatever opens their files through Python, with a message that names the rule. A
sandbox also makes the files unreadable, whatever opens them.
"""

import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from arena.host.our_packages import BUILT_IN_FOLDER
from arena.host.packages import PackageNotAllowed
from arena.host.tracebacks import within

_watched: dict[str, dict[Path, str]] = {}
"""Maps a bot's folder to the paths that it may not open, each with its built-in bot's name."""


class BotNotAllowed(PackageNotAllowed):
    def __init__(self, bot: str) -> None:
        super().__init__(f"This contest does not allow the built-in bot {bot}.")


def forbidden_paths(bots: Iterable[str]) -> dict[Path, str]:
    """Map each file and folder of these built-in bots, compiled files too, to its bot's name."""
    folder = BUILT_IN_FOLDER.resolve()
    return {
        path: bot
        for bot in bots
        for path in (folder / bot, folder / f"{bot}.py", *folder.glob(f"__pycache__/{bot}.*"))
    }


def refuse_module(name: str, bots: frozenset[str]) -> None:
    """Refuse a forbidden module by name, since importing one that is loaded opens no file."""
    parts = name.split(".")
    if parts[:3] == ["arena", "commands", "review"] and "expert" in bots:
        raise BotNotAllowed("expert")
    if parts[0] == "bots" and parts[1:] and parts[1] in bots:
        raise BotNotAllowed(parts[1])


def watch(folder: str, bots: frozenset[str]) -> None:
    """From now on, refuse these bots' files to the code in `folder` and to all that it calls."""
    if bots:
        _add_hook()
        _watched[folder] = forbidden_paths(bots)


def stop_watching(folder: str) -> None:
    _watched.pop(folder, None)


@cache
def _add_hook() -> None:
    sys.addaudithook(_on_event)  # It is added only once, because a hook cannot be removed.


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not _watched or isinstance(arguments[0], int):
        return
    opened = Path(os.path.realpath(os.fsdecode(arguments[0])))
    places = {opened, *opened.parents}
    for folder, paths in list(_watched.items()):
        for path in places & paths.keys():
            if _is_called_from(folder):
                raise BotNotAllowed(paths[path])


def _is_called_from(folder: str) -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and not within(folder, frame.f_code.co_filename):
        frame = frame.f_back
    return frame is not None
