"""All the files of a workshop, for a folder or for a server."""

import re
from functools import cache
from itertools import chain
from os.path import normpath
from pathlib import Path
from typing import NamedTuple

from arena.errors import UsageError
from arena.host.our_packages import OUR_ROOT
from arena.options import StrPath
from arena.saving.kinds import Kind, is_workshop_index
from arena.saving.output import Output, save
from arena.saving.private_files import must_not_be_posted, private_files_in
from arena.source.imports import Files
from arena.tournament.contest import Contest, read_contest
from arena.workshop import pinned_files
from arena.workshop.handout import Handout, handout_of
from arena.workshop.packing import packages_zip
from arena.workshop.page import (
    HANDOUT,
    MAIN_SCRIPT,
    ON_ITS_OWN,
    PACKAGES,
    STARTER,
    WORKER,
    Place,
    page_of,
)

INDEX = "index.html"

_OURS = OUR_ROOT / "arena"
_IMPORTED = re.compile(r'(?:from |import\()"(\.[^"]+)"')


class Site(NamedTuple):
    files: Files
    """Each file's content, by its address below the site's own."""
    policy: str


def site_of(handout: Handout, offline: bool, place: Place = ON_ITS_OWN) -> Site:
    zips = {HANDOUT: handout.contest_zip(), STARTER: handout.starter_zip()}
    files = {**_lasting_files(offline), **zips}
    page = page_of(handout, files, offline, place)
    return Site({**files, INDEX: page.text.encode()}, page.policy)


@cache
def _lasting_files(offline: bool) -> Files:
    """The files that no contest changes. Scripts keep their paths, so that their imports work."""
    scripts = _with_imports({_OURS / MAIN_SCRIPT, _OURS / WORKER})
    styles = [
        path for part in ("report", "workshop") for path in (_OURS / part).glob("styles/*.css")
    ]
    pinned = pinned_files.offline_copy() if offline else {}
    return {
        **{
            path.relative_to(_OURS).as_posix(): path.read_bytes()
            for path in sorted([*scripts, *styles])
        },
        **{f"{pinned_files.OFFLINE_FOLDER}/{pin}": content for pin, content in pinned.items()},
        PACKAGES: packages_zip(),
    }


def _with_imports(scripts: set[Path]) -> set[Path]:
    found = {
        Path(normpath(script.parent / name))
        for script in scripts
        for name in _IMPORTED.findall(script.read_text(encoding="utf-8"))
    }
    return scripts if found <= scripts else _with_imports(scripts | found)


def write_site(folder: Path, contest_file: StrPath | None, offline: bool) -> Handout:
    """Write the workshop as a static site."""
    contest = read_contest(contest_file)
    if private := next(private_files_in(folder), None):
        raise must_not_be_posted(folder, private)
    _refuse_if_near_bots(folder, contest_file, contest)
    is_ours = is_workshop_index(folder / INDEX)
    kind = Kind("a workshop's file", lambda _: is_ours)
    handout = handout_of(contest)
    files = site_of(handout, offline).files
    save(
        [
            (Output(folder / name, kind, is_our_name=True, makes_folders=True), [content])
            for name, content in files.items()
        ]
    )
    return handout


def _refuse_if_near_bots(folder: Path, contest_file: StrPath | None, contest: Contest) -> None:
    """Refuse a folder that holds bots or lies among them: all of it will be posted."""
    inside = folder.resolve()
    named = [
        path for path in map(Path, filter(None, (contest_file, *contest.paths))) if path.exists()
    ]
    code = (path for path in folder.rglob("*") if path.suffix in (".py", ".ipynb"))
    for path in chain(named, code):
        if path.resolve().is_relative_to(inside):
            raise UsageError(f"{folder} would be posted with {path} in it. Choose a new folder.")
        if inside.is_relative_to(path.resolve()):
            raise UsageError(f"{folder} lies in the contest's {path}. Choose a folder outside it.")
