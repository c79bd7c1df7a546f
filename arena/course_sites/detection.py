"""Detect which course site a download comes from."""

from collections.abc import Iterable
from io import BytesIO

from arena.course_sites import blackboard, brightspace, canvas, github, gradescope, moodle
from arena.course_sites.download import Download
from arena.file_tree.nodes import File, Folder

# Canvas comes late: its pattern is loose enough to match the others' names.
_SITES = (moodle, blackboard, brightspace, gradescope, canvas, github)


def as_download(folder: Folder) -> Download | None:
    """Read a folder in the layout of the site that matches most of it. None if no site's does."""
    readings: list[Download] = [site.read(folder) for site in _SITES]
    matching = [download for download in readings if download.works]
    return max(matching, key=lambda download: len(download.claimed), default=None)


def are_named_by_a_site(names: Iterable[str]) -> bool:
    """Whether several bots are named like the files of a download, as after `arena run unpacked/*`.

    >>> are_named_by_a_site(["doejane_LATE_1234_98765_bot", "roerich_1235_98770_bot", "house"])
    True
    >>> are_named_by_a_site(["net_64_1024_final", "house"])
    False
    """
    files = [File(f"{name}.py", "", 0, BytesIO) for name in names]
    download = as_download(Folder("", "", lambda: files))
    return bool(download and len(download.works) > 1 and not download.may_be_chance)
