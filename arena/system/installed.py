"""The packages that are installed beside the arena. Names are as PyPI compares them."""

import platform
import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

OUR_NAME = "quacks-arena"


def plain_name(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()


def version_of(package: str) -> str:
    """Return a package's version, or "" if it is not installed."""
    try:
        return str(_metadata().version(package))
    except (_metadata().PackageNotFoundError, ValueError):
        return ""


def requirements_of(package: str) -> list[str]:
    return list(_metadata().requires(package) or ()) if version_of(package) else []


def packages_with(modules: Iterable[str]) -> set[str]:
    """The packages that hold these top-level modules, such as `pyyaml` for `yaml`."""
    return {plain_name(name) for module in modules for name in _by_module().get(module, ())}


def versions_of(modules: Iterable[str]) -> dict[str, str]:
    """The versions of Python, and of the packages that hold these top-level modules."""
    versions = {name: version_of(name) for name in sorted(packages_with(modules) - {OUR_NAME})}
    return {"Python": platform.python_version(), **versions}


def changes_since(versions: Mapping[str, str]) -> list[str]:
    """How this computer differs from what `versions_of` once returned."""
    now = {name: version_of(name) for name in versions} | versions_of(())
    return [
        f"{name} was {old}, and is {now[name] or 'not installed'}"
        for name, old in versions.items()
        if now[name] != old
    ]


@cache
def _by_module() -> Mapping[str, list[str]]:
    return dict(_metadata().packages_distributions())


def _metadata() -> Any:
    """Import `importlib.metadata` late: that is slow, and most bots need no package."""
    if sys.version_info >= (3, 11):
        from importlib import metadata
    else:  # Python 3.10 cannot tell which package many modules are in, numpy among them.
        import importlib_metadata as metadata
    return metadata
