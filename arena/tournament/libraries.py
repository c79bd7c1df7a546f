"""The packages that are installed here: whether a bot's needs are met, and a run's versions."""

import platform
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from arena.source.imports import Files
from arena.source.requirements import REQUIREMENT_FILES, requirements_in
from arena.text.english import listed

if TYPE_CHECKING:
    from packaging.requirements import Requirement

PYTHON = "Python"
_OURS = "quacks-arena"
_MOST_NAMED = 8


def requirement_notes(files: Files, allowed: Collection[str] | None) -> list[str]:
    """Say which of a bot's stated needs are not met. `allowed` is the contest's `packages`."""
    notes = []
    for file in filter(files.__contains__, REQUIREMENT_FILES):
        needs = {_plain(need.name): need for need in _parsed(requirements_in(file, files[file]))}
        needs.pop(_OURS, None)
        refused = [] if allowed is None else sorted(needs.keys() - _brought_by(allowed))
        versions = {name: _version(name) for name in sorted(needs) if name not in refused}
        missing = [name for name, version in versions.items() if not version]
        others = [
            f"{name}{needs[name].specifier} ({version} here)"
            for name, version in versions.items()
            if version and not needs[name].specifier.contains(version, prereleases=True)
        ]
        for names, what in (
            (refused, "names what this contest does not allow"),
            (missing, "names what is not installed here"),
            (others, "asks for other versions"),
        ):
            if names:
                notes.append(f"{file} {what}: {listed(names, _MOST_NAMED)}")
    return notes


def versions_of(modules: Iterable[str]) -> dict[str, str]:
    """The versions of Python, and of the installed packages that these top-level modules are in."""
    names = {name for module in modules for name in _packages_by_module().get(module, ())}
    versions = {name: _version(name) for name in sorted(set(map(_plain, names)) - {_OURS})}
    return {PYTHON: platform.python_version(), **versions}


def changes_since(versions: Mapping[str, str]) -> list[str]:
    """How this computer differs from what `versions_of` once returned."""
    now = {name: _version(name) for name in versions} | versions_of(())
    return [
        f"{name} was {old}, and is {now[name] or 'not installed'}"
        for name, old in versions.items()
        if now[name] != old
    ]


def _parsed(lines: Iterable[str]) -> Iterator["Requirement"]:
    """Skip what is for another system, and what is no package's name, such as a path."""
    for line in lines:
        from packaging.requirements import Requirement

        with suppress(ValueError, LookupError, RecursionError):
            need = Requirement(line)
            if need.marker is None or need.marker.evaluate({"extra": ""}):
                yield need


def _brought_by(modules: Collection[str]) -> set[str]:
    """The packages of these modules, and all that those need."""
    found = {_plain(module) for module in modules}
    found |= {_plain(name) for module in modules for name in _packages_by_module().get(module, ())}
    unread = list(found)
    while unread:
        with suppress(_metadata().PackageNotFoundError):
            needs = _parsed(_metadata().requires(unread.pop()) or ())
            new = {_plain(need.name) for need in needs} - found
            found |= new
            unread += new
    return found


def _plain(name: str) -> str:
    """A package's name as PyPI compares it."""
    return re.sub(r"[-_.]+", "-", name).lower()


def _version(name: str) -> str:
    try:
        return str(_metadata().version(name))
    except (_metadata().PackageNotFoundError, ValueError):
        return ""


@cache
def _packages_by_module() -> Mapping[str, list[str]]:
    return dict(_metadata().packages_distributions())


def _metadata() -> Any:
    """It is slow to import, and most bots need no package."""
    if sys.version_info >= (3, 11):
        from importlib import metadata
    else:  # This one's own finds no modules for many packages, numpy among them.
        import importlib_metadata as metadata
    return metadata
