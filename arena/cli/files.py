"""The files that a command's arguments name for it to read and to write."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.saving.output import Output


def file_for(
    path: Path | None, format: str, is_private: bool = False, inputs: Sequence[Path] = ()
) -> "Output | None":
    """The file that `-o` or `--html` names, if any. Call this before the work: it may refuse."""
    from arena.saving.kinds import FORMATS
    from arena.saving.output import Output

    return None if path is None else Output(path, FORMATS[format], is_private, inputs)


def paths_read(bots: Iterable[str], contest: str | None) -> list[Path]:
    """The files and folders behind these BOTs, and those of a contest file."""
    from arena.entries.revisions import path_in
    from arena.system.files import expand_home
    from arena.tournament.contest import read_contest

    of_contest = [contest, *read_contest(contest).paths] if contest else []
    return [*map(path_in, bots), *map(expand_home, of_contest)]
