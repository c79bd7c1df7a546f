"""Says which of the packages that a bot asks for are missing here, or are not allowed."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from arena.source.imports import Files
from arena.source.requirements import requirements_in
from arena.system.installed import OUR_NAME, packages_with, plain_name, requirements_of, version_of
from arena.text.english import listed

if TYPE_CHECKING:
    from packaging.requirements import Requirement

_MOST_NAMED = 8
_LONGEST_LINE = 300


def requirement_notes(files: Files, allowed: Collection[str] | None) -> list[str]:
    """Return the notes on an entry's `requirement_files`. `allowed` is a contest's `packages`."""
    notes = []
    for file, content in sorted(files.items()):
        needs = {plain_name(need.name): need for need in _parsed(requirements_in(file, content))}
        needs.pop(OUR_NAME, None)
        refused = [] if allowed is None else sorted(needs.keys() - _brought_by(frozenset(allowed)))
        versions = {name: version_of(name) for name in sorted(needs) if name not in refused}
        missing = [name for name, version in versions.items() if not version]
        others = [
            f"{name}{needs[name].specifier} ({version} here)"
            for name, version in versions.items()
            if version and not _accepts(needs[name], version)
        ]
        for names, what in (
            (refused, "names what this contest does not allow"),
            (missing, "names what is not installed here"),
            (others, "asks for other versions"),
        ):
            if names:
                notes.append(f"{file} {what}: {listed(names, _MOST_NAMED)}")
    return notes


def _parsed(lines: Iterable[str]) -> Iterator["Requirement"]:
    """Parse requirements, except those for another system and those that name no package."""
    for line in (line for line in lines if len(line) <= _LONGEST_LINE):
        from packaging.requirements import Requirement  # Late, since most bots have no line.

        with suppress(ValueError, LookupError, RecursionError):
            need = Requirement(line)
            if need.marker is None or need.marker.evaluate({"extra": ""}):
                yield need


def _accepts(need: "Requirement", version: str) -> bool:
    with suppress(ValueError):  # A system's own build may have a version of another form.
        return need.specifier.contains(version, prereleases=True)
    return True


@cache
def _brought_by(modules: frozenset[str]) -> set[str]:
    """The packages of these modules, and all that those need."""
    found = set(map(plain_name, modules)) | packages_with(modules)
    unread = list(found)
    while unread:
        new = {plain_name(need.name) for need in _parsed(requirements_of(unread.pop()))} - found
        found |= new
        unread += new
    return found
