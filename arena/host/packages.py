"""Holds a bot to the packages that its contest allows."""

import importlib
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType

from arena.host.our_packages import OUR_PACKAGES

ALWAYS_ALLOWED = sys.stdlib_module_names | OUR_PACKAGES | {"__main__"}


class PackageNotAllowed(ModuleNotFoundError):
    """A refused package looks like a missing one, so that a bot's `except ImportError` works."""


def refusal(name: str, allowed: frozenset[str]) -> PackageNotAllowed:
    others = f"only {', '.join(sorted(allowed))}" if allowed else "no package"
    return PackageNotAllowed(
        f"{name.partition('.')[0]} is not one of the bot's files, and this contest allows "
        f"{others} besides the standard library.",
        name=name,
    )


def checked_importlib(require_allowed: Callable[[str], None]) -> ModuleType:
    """Make a stand-in for `importlib`, since the real `import_module` would skip the check."""

    def import_module(name: str, package: str | None = None) -> ModuleType:
        if not name.startswith("."):
            require_allowed(name)
        return importlib.import_module(name, package)

    stand_in = ModuleType("importlib")
    vars(stand_in).update(import_module=import_module, __getattr__=partial(getattr, importlib))
    return stand_in
