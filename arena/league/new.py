"""`arena league new`: makes a league's folder."""

import shutil
from pathlib import Path

from arena.classroom.class_list import names_as_read, read_roster
from arena.classroom.database import CONTEST, RUNS, STORE, is_league, new_database
from arena.classroom.enrolling import enroll
from arena.classroom.league import League
from arena.entries.built_in import built_in_paths
from arena.errors import ArenaError, UsageError
from arena.seats.launch import PACKAGES
from arena.store import layout
from arena.system.files import rename
from arena.system.modes import make_all_private, make_private
from arena.system.sandbox import refuse_if_readable
from arena.tournament.contest import read_contest
from arena.tournament.listener import Listener

_NO_CONTEST = """\
# The settings of every run in this league. For example:
# games = 200
# bots = ["house", "investor"]
"""


def new_league(
    folder: Path,
    contest: Path | None = None,
    roster: Path | None = None,
    teams: str | None = None,
    listener: Listener | None = None,
) -> League:
    """Make a league. If that is cut off, the same command can be given again."""
    needed = _files_named_in(contest) if contest else []
    if teams is not None and not roster:
        raise UsageError("--teams names a column of the roster, so it needs --roster.")
    class_list = read_roster(roster, teams) if roster else None
    draft = folder / f"{STORE}.new"
    if is_league(folder):
        raise ArenaError(f"{folder} is a league already, and is left alone.")
    if folder.exists() and not draft.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ArenaError(f"{folder} is not an empty folder, and is left alone. Choose another.")
    if layout.is_among_entries(folder):
        raise ArenaError(f"{folder} {layout.AMONG_ENTRIES}")
    refuse_if_readable(folder, PACKAGES, "Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    make_private(folder)
    draft.write_bytes(b"")
    layout.keep_line_ends(folder)
    (folder / RUNS).mkdir(exist_ok=True)
    (folder / CONTEST).write_bytes(contest.read_bytes() if contest else _NO_CONTEST.encode())
    for source, relative in needed:
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, folder / relative, dirs_exist_ok=True)
        else:
            shutil.copyfile(source, folder / relative)
    make_all_private(folder)
    with new_database(draft) as db:
        if class_list:
            enroll(db, class_list)
            (listener or Listener()).note(names_as_read(class_list))
    rename(draft, folder / STORE)
    return League(folder)


def _files_named_in(file: Path) -> list[tuple[Path, Path]]:
    """List the starter and the bots beside a contest file, each with its path from there."""
    contest, built_in = read_contest(file.absolute()), built_in_paths()
    home = file.absolute().parent
    paths = [Path(name) for name in contest.paths if name not in built_in]
    beside = [(path, path.relative_to(home)) for path in paths if path.is_relative_to(home)]
    for _, relative in beside:
        if ".." in relative.parts or not relative.parts:
            raise UsageError(
                f"{file} names {relative}, which cannot be copied into the league. "
                "Put it beside that file, and name it so."
            )
    return beside
