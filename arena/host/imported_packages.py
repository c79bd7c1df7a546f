"""Names the installed packages that a bot has imported, so that a run can record their versions."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path

from arena.host.packages import ALWAYS_ALLOWED
from arena.host.tracebacks import within

MOST_PACKAGES = 300
_NAME = re.compile(r"\w{1,100}", re.ASCII)


def installed_among(modules: Iterable[str], folder: str) -> tuple[str, ...]:
    """The top-level names of those modules that are not Python's, ours, or in the bot's folder."""
    names = {module.partition(".")[0] for module in modules} - ALWAYS_ALLOWED
    return valid_packages(name for name in names if _is_installed(name, folder))


def valid_packages(names: Iterable[object]) -> tuple[str, ...]:
    """Keep what could be a package's name, up to a limit. A bot's process may send anything.

    >>> valid_packages(["scipy", "numpy", "numpy", "os", "../x", 7])
    ('numpy', 'scipy')
    """
    valid = {name for name in names if isinstance(name, str) and _NAME.fullmatch(name)}
    return tuple(sorted(valid - ALWAYS_ALLOWED)[:MOST_PACKAGES])


def _is_installed(name: str, folder: str) -> bool:
    spec = _spec_of(name)
    if spec is None or spec.name != name:  # Compiled code registers some modules under two names.
        return False
    places = [spec.origin] if spec.has_location else list(spec.submodule_search_locations or ())
    # `sys.stdlib_module_names` lacks the modules that are made as Python is built.
    standard = Path(os.__file__).parent
    return any(
        place and not within(folder, place) and Path(place).parent != standard for place in places
    )


def _spec_of(name: str) -> ModuleSpec | None:
    """A loaded module's spec, read without waking a lazy module, or else that of an import."""
    module = sys.modules.get(name)
    with suppress(AttributeError, ImportError):
        if module is None:
            return find_spec(name)
        if isinstance(spec := object.__getattribute__(module, "__spec__"), ModuleSpec):
            return spec
    return PathFinder.find_spec(name)  # A package may put any object in its own place.
