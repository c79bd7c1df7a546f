"""Adapts a standard module when a bot first imports it, so that other bots do not wait for it."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


def after_import(name: str, adapt: Callable[[Any], None]) -> None:
    """Call `adapt` with the module, now if it is loaded, or else as soon as it is."""
    if name in sys.modules:
        adapt(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Finder(name, adapt))


class _Finder:
    def __init__(self, name: str, adapt: Callable[[Any], None]) -> None:
        self._name, self._adapt = name, adapt

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self._name else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                if module.__name__ == name:  # The modules in a zip share one loader.
                    self._adapt(module)

            vars(spec.loader)["exec_module"] = execute_and_adapt
        return spec
