"""A bot's own modules, kept apart from everyone else's.

They live in `sys.modules` under a private package, and their `import` statements look there
first. So two bots can each have a `helpers.py`, and a `random.py` hides nothing from libraries.
"""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

TAKEN_NAMES = sys.stdlib_module_names | {"arena", "bots", "engine", "numpy"}

_numbers = count(1)

Importer = Callable[[Callable[[], ModuleType]], ModuleType]
"""Wraps the first import of a library."""


class OwnModules:
    """A finder and loader for one bot's folder."""

    def __init__(self, folder: str, main: str, import_library: Importer) -> None:
        self.folder = folder
        self._import_library = import_library
        self._package = f"_bot{next(_numbers)}"
        self._sources: dict[str, str | None] = {}  # None: a folder with no __init__.py.
        self._packages: set[str] = set()
        self._code: dict[str, CodeType] = {}
        self._loaded: list[str] = []
        self._aliases: dict[str, ModuleType] = {}
        self._builtins = {**vars(builtins), "__import__": self._import}
        self._main = Path(main).stem.replace(".", "_")
        self.is_one_file = self._survey() == 1
        self._sources[self._main] = str(Path(folder, main))
        self._own = {name for name in self._sources if "." not in name}
        # A bot called random.py that says `import random` does not mean itself.
        self._own -= {
            name
            for name in self._own & TAKEN_NAMES
            if name == self._main or not self._sources[name]
        }
        self._root = sys.modules[self._package] = ModuleType(self._package)
        self._root.__path__ = []
        sys.meta_path.insert(0, self)

    def _survey(self) -> int:
        files = 0
        for parent, _, names in os.walk(self.folder):
            parts = Path(parent).relative_to(self.folder).parts
            for name in names:
                files += not name.startswith(".")
                if not name.endswith(".py"):
                    continue
                for depth in range(1, len(parts) + 1):
                    self._packages.add(".".join(parts[:depth]))
                    self._sources.setdefault(".".join(parts[:depth]), None)
                dotted = parts if name == "__init__.py" else (*parts, name[:-3])
                self._sources[".".join(dotted)] = str(Path(parent, name))
        return files

    def run_afresh(self) -> ModuleType:
        """Forget every module of the bot's, and execute its main file again."""
        self.forget()
        main = ModuleType(f"{self._package}.{self._main}")
        main.__package__ = self._package
        sys.modules[main.__name__] = main
        self.exec_module(main)
        return main

    def forget(self) -> None:
        for name in self._loaded:
            if isinstance(module := sys.modules.pop(name, None), ModuleType):
                vars(module).clear()  # Its functions and globals hold each other, and much else.
            vars(self._root).pop(name.split(".")[1], None)
        self._loaded.clear()
        self._hide_aliases()
        self._aliases.clear()

    def _hide_aliases(self) -> None:
        for name, module in self._aliases.items():
            if sys.modules.get(name) is module:
                del sys.modules[name]

    def close(self) -> None:
        self.forget()
        del sys.modules[self._package]
        sys.meta_path.remove(self)

    def enter(self) -> str:
        """Make the folder the working directory and first import path. Returns the way back."""
        before = os.getcwd()  # noqa: PTH109  (this runs for each decision of a trusted bot)
        os.chdir(self.folder)
        sys.path.insert(0, self.folder)
        sys.path_importer_cache[self.folder] = _PlainNames(self)
        for name, module in self._aliases.items():
            sys.modules.setdefault(name, module)
        return before

    def leave(self, before: str) -> None:
        self._hide_aliases()
        sys.path_importer_cache.pop(self.folder, None)
        sys.path[:] = [path for path in sys.path if path != self.folder]
        os.chdir(before)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, own = name.partition(".")
        if package in self._aliases and sys.modules.get(package) is self._aliases[package]:
            return ModuleSpec(name, _PlainNames(self)) if name in self._sources else None  # type: ignore[arg-type]
        if package != self._package or own not in self._sources:
            return None
        return ModuleSpec(name, self, is_package=own in self._packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.append(module.__name__)
        path = self._sources[module.__name__.partition(".")[2]]
        if path is None:
            return
        if path not in self._code:
            self._code[path] = compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)
        vars(module).update(__file__=path, __builtins__=self._builtins)
        exec(self._code[path], vars(module))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level == 0 and top in self._own:
            module = __import__(f"{self._package}.{name}", None, None, fromlist)
            if self.offers(top) and name not in sys.modules and self.folder in sys.path:
                self.alias(name)  # `pickle` calls us, and then looks in sys.modules.
            return module if fromlist else sys.modules[f"{self._package}.{top}"]
        if level or top == self._package or _is_loaded(name, fromlist):
            return __import__(name, globals, locals, fromlist, level)
        return self._import_library(lambda: __import__(name, globals, locals, fromlist))

    def alias(self, name: str) -> None:
        import_module(f"{self._package}.{name}")
        for own in self._sources:
            module = sys.modules.get(f"{self._package}.{own}")
            if module and own.partition(".")[0] == name.partition(".")[0]:
                self._aliases[own] = sys.modules[own] = module

    def offers(self, name: str) -> bool:
        return name in self._own and name not in TAKEN_NAMES


def _is_loaded(name: str, fromlist: Sequence[str] | None) -> bool:
    module = sys.modules.get(name)
    return module is not None and all(
        part == "*" or part in vars(module) for part in fromlist or ()
    )


class _PlainNames:
    """Stands for the folder in `sys.path`, for `importlib.import_module` and `pickle`."""

    def __init__(self, modules: OwnModules) -> None:
        self._modules = modules

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        if not self._modules.offers(name):
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._modules.alias(module.__name__)
