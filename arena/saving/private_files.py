"""Finds the files of ours that must not be posted."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arena.errors import UsageError
from arena.saving import kinds
from arena.saving.output import STORES

_PRIVATE_NAME = re.compile(r".*-graded(-\d+)?\.(csv|tsv|txt)|autograder\.zip", re.IGNORECASE)
_PRIVATE_TESTS = [
    kinds.PRIVATE_PAGE.is_earlier_output,
    kinds.ZIP_OF_PAGES.is_earlier_output,
    kinds.is_key_or_tokens,
    # A gradebook of Canvas's or Moodle's.
    kinds.starts_with(rb'(.*\n)?"?(Student"?\W"?ID|Identifier"?\W"?Full name)\b'),
]

has_real_names = kinds.page_whose_data(
    lambda data: (
        ("run" in data or "report" in data)
        and data.get("anonymous") is False
        and data.get("audience", "everyone") == "everyone"
    )
)
"""Whether a file is a report or a site for everyone, whose ranks would give aliases away."""


def private_files_in(folder: Path) -> Iterator[Path]:
    """Yield the runs, leagues, keys, grades, private pages and real names in and below a folder."""
    for parent, folders, files in os.walk(folder):
        # The walk follows no link, but a web server may, so look one step behind each.
        stores = [f"{name}/{store}" for name in folders for store in STORES]
        for path in (Path(parent, name) for name in sorted(files + stores)):
            with suppress(OSError):
                if path.is_file() and _is_private(path):
                    yield path


def must_not_be_posted(folder: Path, private: Path) -> UsageError:
    return UsageError(
        f"{folder} must not be posted, since it holds the private file {private}. "
        "Choose another -o, or move that out."
    )


def _is_private(file: Path) -> bool:
    if file.name in STORES or _PRIVATE_NAME.fullmatch(file.name):
        return True
    if any(kind.is_earlier_output(file) for kind in kinds.RESULTS.values()):
        return not kinds.is_anonymous_result(file)
    return has_real_names(file) or any(test(file) for test in _PRIVATE_TESTS)
