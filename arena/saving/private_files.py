"""Finds the files of ours that must not be posted."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arena.saving import kinds
from arena.saving.output import STORES

_PRIVATE_NAME = re.compile(r".*-graded(-\d+)?\.(csv|tsv|txt)|autograder\.zip", re.IGNORECASE)
_PRIVATE_TESTS = [
    *(
        kind.is_earlier_output
        for kind in (kinds.PRIVATE_PAGE, kinds.ZIP_OF_PAGES, *kinds.RESULTS.values())
    ),
    kinds.is_key_or_tokens,
    # A gradebook of Canvas's or Moodle's.
    kinds.starts_with(rb'(.*\n)?"?(Student"?\W"?ID|Identifier"?\W"?Full name)\b'),
    # A report with real names, whose ranks would give a site's aliases away.
    kinds.page_whose_data(lambda data: "run" in data and data.get("anonymous") is False),
]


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
    if file.name in STORES or _PRIVATE_NAME.fullmatch(file.name):
        return True
    return any(test(file) for test in _PRIVATE_TESTS)
