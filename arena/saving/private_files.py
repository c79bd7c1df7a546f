"""Finds the files of ours that must not be posted."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arena.saving.kinds import PAGE, ZIP_OF_PAGES, starts_with
from arena.saving.output import STORES

_FILLED_GRADEBOOK = re.compile(r".*-graded(-\d+)?\.(csv|tsv|txt)", re.IGNORECASE)
_has_names = starts_with(
    rb"(alias,bot,id|rank,rank_low|name,id,(alias|grade)|game,deal"  # Keys, tokens and tables.
    rb'|{\n  "(seed|grades|runs)":|{"game":'
    rb"|\W*(Rank|Member|Student) .*\b(Could be|Alias|Grade)\b.*\n[|:-]+)"
)
_PRIVATE_PAGE = re.compile(
    rb'"audience":"(teacher|student)"'
    # A page of release 2.0 names no audience. These are its report with real names, and feedback.
    rb'|json">{"anonymous":false|},"alias":"'
)


def private_files_in(folder: Path) -> Iterator[Path]:
    """Yield the runs, leagues, keys, grades and private pages in a folder and below it."""
    for parent, folders, files in os.walk(folder):
        # The walk follows no link, but a web server may, so look one step behind each.
        stores = [f"{name}/{store}" for name in folders for store in STORES]
        for path in (Path(parent, name) for name in sorted(files + stores)):
            with suppress(OSError):
                if path.is_file() and _is_private(path):
                    yield path


def _is_private(file: Path) -> bool:
    if PAGE.is_ours(file):
        return bool(_PRIVATE_PAGE.search(file.read_bytes()))
    return (
        file.name in STORES
        or bool(_FILLED_GRADEBOOK.fullmatch(file.name))
        or _has_names(file)
        or ZIP_OF_PAGES.is_ours(file)
    )
