"""The one rule for a result's format: `--format` decides, or else the ending of the `-o` file."""

from collections.abc import Sequence
from pathlib import Path

from arena.errors import UsageError

STANDINGS = ("table", "markdown", "csv", "json")

_BY_ENDING = {
    ".csv": ("csv",),
    ".json": ("json", "jsonl"),
    ".jsonl": ("jsonl",),
    ".ndjson": ("jsonl",),
    ".md": ("markdown",),
    ".markdown": ("markdown",),
}
"""The formats that each ending can stand for. The first that a command has is taken."""


def chosen_format(given: str | None, file: Path | None, formats: Sequence[str]) -> str:
    """The format to write, among a command's `formats`, of which the first is its default.

    >>> [chosen_format(None, Path(name), STANDINGS) for name in ("a.JSON", "a.txt")]
    ['json', 'table']
    """
    if given:
        return given
    if file is None or not (meant := _BY_ENDING.get(file.suffix.lower())):
        return formats[0]
    for format in meant:
        if format in formats:
            return format
    raise UsageError(
        f"{file} is named as {meant[0]}, and this result has no such form. "
        f"Choose another ending, or say --format {' or '.join(formats)}."
    )
