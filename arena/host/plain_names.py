"""What a bot has in `sys.modules` under plain names, such as `helpers`, and its own `sys.path`.

Another bot may use the same names, so they are in place only from `enter` to `leave`.
"""

import os
import sys
from collections.abc import Callable
from importlib import machinery
from pathlib import Path
from types import ModuleType
from typing import Any

from arena.host.our_packages import BUILT_IN_FOLDER, TAKEN_NAMES
from arena.host.tracebacks import within

PRIVATE_PREFIX = "_bot"
"""The start of the name of each bot's private package."""


class PlainNames:
    """Holds the modules that a bot gets through `sys.path`, and the aliases of its private ones."""

    def __init__(self, folder: str, execute: Callable[[ModuleType, str], None]) -> None:
        self._folder = folder
        self.is_entered = False
        self._path: list[str] | None = None
        self._finders: dict[str, Any] = {}
        self._modules: dict[str, ModuleType] = {}
        self._module_count = 0

        class Loader(machinery.SourceFileLoader):
            def exec_module(self, module: ModuleType) -> None:
                execute(module, self.path)

        self._loaders: list[Any] = [
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (Loader, machinery.SOURCE_SUFFIXES),
        ]

    def enter(self) -> None:
        self._outer_path, sys.path = sys.path, self._path or [self._folder, *sys.path]
        sys.path_hooks.insert(0, self._finder_for)
        sys.path_importer_cache.update(self._finders)
        for name, module in self._modules.items():
            sys.modules.setdefault(name, module)
        self._module_count = len(sys.modules)
        self.is_entered = True

    def leave(self) -> None:
        self._hide()
        sys.path_hooks.remove(self._finder_for)
        self._path, sys.path = sys.path, self._outer_path
        self.is_entered = False

    def add(self, name: str, module: ModuleType) -> None:
        self._modules[name] = sys.modules[name] = module

    def forget(self) -> None:
        self._hide()
        for module in self._modules.values():
            # A built-in bot is left whole, since the arena may have started to use it too.
            if self._is_in_folder(_attribute(module, "__file__") or os.sep):
                vars(module).clear()
        self._modules.clear()
        self._finders.clear()
        self._path = None
        self._module_count = len(sys.modules)

    def owns(self, name: str) -> bool:
        """Whether `sys.modules[name]` comes from the bot's folder or from a built-in bot."""
        if type(module := sys.modules.get(name)) is not ModuleType:
            return False
        file, search_path = vars(module).get("__file__"), vars(module).get("__path__")
        # A folder with no __init__.py has no file, and iterating its path would search again.
        paths = [file] if file else getattr(search_path, "_path", ())
        built_in = str(BUILT_IN_FOLDER)
        return any(self._is_in_folder(path) or within(built_in, str(path)) for path in paths)

    def finds(self, name: str) -> bool:
        """Whether `import name` will load one of the bot's own files."""
        top = name.partition(".")[0]
        if top in sys.modules:
            return self.owns(top)
        if not (self.is_entered and (spec := machinery.PathFinder.find_spec(top))):
            return False
        paths = spec.submodule_search_locations or [spec.origin or os.sep]
        return any(map(self._is_in_folder, paths))

    def has_compiled_module(self) -> bool:
        """Whether the bot has loaded an extension module of its own, which cannot be run again."""
        self._notice_new_modules()
        loaders = (_attribute(module, "__loader__") for module in self._modules.values())
        return any(isinstance(loader, machinery.ExtensionFileLoader) for loader in loaders)

    def _hide(self) -> None:
        self._notice_new_modules()
        for name, module in self._modules.items():
            if sys.modules.get(name) is module:
                del sys.modules[name]
                # `import_module("engine.odds")` has also made it an attribute of our `engine`.
                parent, _, child = name.rpartition(".")
                if parent in sys.modules and parent not in self._modules:
                    vars(sys.modules[parent]).pop(child, None)
        for place in self._finders:
            sys.path_importer_cache.pop(place, None)

    def _notice_new_modules(self) -> None:
        """Record the bot's modules that have joined `sys.modules`, even those put there by hand."""
        if self.is_entered and len(sys.modules) != self._module_count:
            for name, module in list(sys.modules.items())[self._module_count :]:
                if not name.startswith(PRIVATE_PREFIX) and self.owns(name):
                    self._modules[name] = module

    def _is_in_folder(self, path: str) -> bool:
        return (os.path.abspath(path) + os.sep).startswith(self._folder + os.sep)  # noqa: PTH100

    def _finder_for(self, place: str) -> Any:
        """The hook that Python calls for each new place on an import path."""
        path = os.path.abspath(place)  # noqa: PTH100  (it also resolves "..")
        if not (self._is_in_folder(path) and Path(path).is_dir()):
            raise ImportError
        finder_class = _TopFinder if path == self._folder else machinery.FileFinder
        self._finders[place] = finder_class(path, *self._loaders)
        return self._finders[place]


def _attribute(module: object, name: str) -> Any:
    """Read an attribute without running the bot's code. Any object may stand in for a module."""
    return getattr(module, "__dict__", {}).get(name)


class _TopFinder(machinery.FileFinder):
    """Finds modules at the top of a bot's folder, except those that would hide a library."""

    def find_spec(self, name: str, target: ModuleType | None = None) -> machinery.ModuleSpec | None:
        return None if name in TAKEN_NAMES else super().find_spec(name, target)
