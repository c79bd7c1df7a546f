"""The modules that a bot reaches through `sys.path`, as after `sys.path.append("lib")`.

Python keeps them under their plain names, so they are hidden while another bot thinks, and
forgotten after each game.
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


class PathImports:
    def __init__(
        self, folder: str, execute: Callable[[ModuleType, str], None], top_finder: Any
    ) -> None:
        """`top_finder` is asked first about the folder itself."""
        self._folder, self._top_finder = folder, top_finder
        self._path: list[str] | None = None  # The bot's own, while it is not entered.
        self._outer_path: list[str] | None = None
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

    def leave(self) -> None:
        assert self._outer_path is not None
        self._hide()
        sys.path_hooks.remove(self._finder_for)
        self._path, sys.path, self._outer_path = sys.path, self._outer_path, None

    def forget(self) -> None:
        self._hide()
        for module in self._modules.values():
            if self._holds(vars(module).get("__file__") or os.sep):  # Ours may be in use here.
                vars(module).clear()
        self._modules.clear()
        self._finders.clear()
        self._path = None
        self._module_count = len(sys.modules)

    def _hide(self) -> None:
        self._notice_new_modules()
        for name, module in self._modules.items():
            if sys.modules.get(name) is module:
                del sys.modules[name]
                parent, _, child = name.rpartition(".")
                if parent in sys.modules and parent not in self._modules:
                    vars(sys.modules[parent]).pop(child, None)
        for entry in self._finders:
            sys.path_importer_cache.pop(entry, None)

    def _notice_new_modules(self) -> None:
        """Look through what has joined `sys.modules` since we were entered, by whatever way."""
        if self._outer_path is None or len(sys.modules) == self._module_count:
            return
        for name, module in list(sys.modules.items())[self._module_count :]:
            if not name.startswith("_bot") and self._is_own(module):
                self._modules[name] = module

    def _is_own(self, module: object) -> bool:
        if type(module) is not ModuleType:
            return False
        held = vars(module)
        # A folder with no __init__.py has no file, and its path must not be searched for again.
        paths = (
            [held["__file__"]]
            if held.get("__file__")
            else getattr(held.get("__path__"), "_path", ())
        )
        return any(self._holds(path) or within(str(BUILT_IN_FOLDER), str(path)) for path in paths)

    def _holds(self, path: str) -> bool:
        return bool(within(self._folder, os.path.abspath(path) + os.sep + "."))  # noqa: PTH100

    def owns(self, name: str) -> bool:
        return self._is_own(sys.modules.get(name))

    def finds(self, name: str) -> bool:
        """Whether `import name` will load one of the bot's own files."""
        top = name.partition(".")[0]
        if top in sys.modules:
            return self.owns(top)
        spec = machinery.PathFinder.find_spec(top) if self._outer_path is not None else None
        if spec is None:
            return False
        return any(map(self._holds, spec.submodule_search_locations or [spec.origin or os.sep]))

    def has_compiled_module(self) -> bool:
        self._notice_new_modules()
        loaders = (vars(module).get("__loader__") for module in self._modules.values())
        return any(isinstance(loader, machinery.ExtensionFileLoader) for loader in loaders)

    def _finder_for(self, entry: str) -> Any:
        """The hook that Python calls for each new entry of a path."""
        path = os.path.abspath(entry)  # noqa: PTH100  (it also resolves "..")
        if not (self._holds(path) and Path(path).is_dir()):
            raise ImportError
        finder: Any = machinery.FileFinder(path, *self._loaders)
        if path == self._folder:
            finder = _TopFinder(self._top_finder, finder)
        self._finders[entry] = finder
        return finder


class _TopFinder:
    """The folder's known modules, and then any that the bot has compiled or written there."""

    def __init__(self, known: Any, on_disk: machinery.FileFinder) -> None:
        self._known, self._on_disk = known, on_disk
        self.invalidate_caches = on_disk.invalidate_caches

    def find_spec(self, name: str, target: object = None) -> Any:
        is_free = name not in TAKEN_NAMES
        return self._known.find_spec(name) or (self._on_disk.find_spec(name) if is_free else None)
