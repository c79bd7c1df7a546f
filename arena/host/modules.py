"""A bot's own modules, kept apart from everyone else's.

They live in `sys.modules` under a private package, and their `import` statements look there
first. So two bots can each have a `helpers.py`, and a `random.py` hides nothing from libraries.
A bot's own `engine`, `bots` or `arena` lies over ours: a name that it lacks is looked up in ours.
The built-in bots that it imports count as its own too, so that they are fresh for each game.
"""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import resolve_name
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from arena.host.forbidden import refuse_module, stop_watching, watch
from arena.host.loose_paths import allow_loose_paths, end_loose_paths
from arena.host.module_index import ModuleIndex
from arena.host.our_packages import BUILT_IN_FOLDER, OUR_PACKAGES, is_our_module
from arena.host.packages import ALWAYS_ALLOWED, checked_importlib, refusal
from arena.host.path_imports import PathImports
from arena.host.tracebacks import within

_numbers = count(1)

Importer = Callable[[Callable[[], ModuleType]], ModuleType]
"""Wraps the first import of a library."""


class OwnModules:
    """A finder and loader for one bot's folder."""

    def __init__(
        self,
        folder: str,
        main: str,
        import_library: Importer,
        allowed: frozenset[str] | None = None,
        forbidden: frozenset[str] = frozenset(),
    ) -> None:
        """`allowed` holds the only packages that it may import, if its contest names them."""
        self.folder = folder
        self._allowed, self._forbidden = allowed, forbidden
        watch(folder, forbidden)
        self._importlib = checked_importlib(self._require_allowed)
        self._as_main = self._outer_main = ModuleType("__main__")
        vars(self._as_main)["__getattr__"] = self._from_main
        self._import_library = import_library
        self._package = f"_bot{next(_numbers)}"
        self._code: dict[str, CodeType] = {}
        self._loaded: list[str] = []
        self._aliases: dict[str, ModuleType] = {}
        self._builtins: dict[str, object] = {}
        self.libraries: dict[object, dict[str, object]] = {}
        """The modules and classes that it has imported from outside, and what they held then."""
        self.names_used: set[str] = set()
        """The names and strings in its code."""
        self._index = ModuleIndex(folder, main)
        self.is_plain_file = self._index.is_plain_file
        self._plain = _PlainNames(self, self._index.plain_names)
        self._by_path = PathImports(folder, self._execute, self._plain)
        self._is_entered = False
        self._root = sys.modules[self._package] = ModuleType(self._package)
        self._root.__path__ = []
        sys.meta_path.insert(0, self)

    def has_compiled_module(self) -> bool:
        """Whether it has loaded an extension module of its own, which cannot be loaded again."""
        return self._by_path.has_compiled_module()

    def run_afresh(self) -> ModuleType:
        """Forget all the bot's modules, and execute its main file again."""
        self.forget()
        self._builtins = {**vars(builtins), "__import__": self._import}
        main = ModuleType(f"{self._package}.{self._index.main}")
        main.__package__ = main.__name__.rpartition(".")[0]
        sys.modules[main.__name__] = main
        self.exec_module(main)
        return main

    def forget(self) -> None:
        for name in self._loaded:
            if isinstance(module := sys.modules.pop(name, None), ModuleType):
                vars(module).clear()  # Breaks reference cycles, so memory is freed at once.
            vars(self._root).pop(name.split(".")[1], None)
        self._loaded.clear()
        self._hide_aliases()
        self._aliases.clear()
        self._by_path.forget()

    def _hide_aliases(self) -> None:
        for name, module in self._aliases.items():
            if sys.modules.get(name) is module:
                del sys.modules[name]
            parent, _, child = name.rpartition(".")
            # `import_module("engine.odds")` has made it an attribute of our `engine`.
            if parent and parent not in self._index.plain_names and parent in sys.modules:
                vars(sys.modules[parent]).pop(child, None)

    def close(self) -> None:
        self.forget()
        sys.modules.pop(self._package, None)
        if self in sys.meta_path:  # A bot that loaded this one has had the list reset.
            sys.meta_path.remove(self)
        stop_watching(self.folder)

    def enter(self) -> None:
        """Make the folder the working directory and the first import path, until `leave`."""
        self._outer_folder = os.getcwd()  # noqa: PTH109  (this runs for each decision)
        os.chdir(self.folder)
        if self._index.has_data:
            allow_loose_paths(self.folder)
        self._is_entered = True
        self._outer_main, sys.modules["__main__"] = sys.modules["__main__"], self._as_main
        self._by_path.enter()
        for name, module in self._aliases.items():
            sys.modules.setdefault(name, module)

    def leave(self) -> None:
        if self._index.has_data:
            end_loose_paths()
        self._is_entered = False
        self._hide_aliases()
        self._by_path.leave()
        sys.modules["__main__"] = self._outer_main
        os.chdir(self._outer_folder)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, own = name.partition(".")
        is_alias = package in self._aliases and sys.modules.get(package) is self._aliases[package]
        if is_alias or (package in OUR_PACKAGES and self._is_entered):
            return self._plain.find_spec(name)
        if package != self._package or own not in self._index.sources:
            return None
        return ModuleSpec(name, self, is_package=own in self._index.packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.append(module.__name__)
        name = module.__name__.partition(".")[2]
        if name.partition(".")[0] in OUR_PACKAGES & self._index.own:
            vars(module)["__getattr__"] = partial(self._from_ours, module, name)
        if path := self._index.sources[name]:
            self._execute(module, path)

    def _execute(self, module: ModuleType, path: str) -> None:
        code = self._code.get(path)
        if code is None:
            # A built-in bot is read even if it is compiled: that is where `forbid` steps in.
            is_built_in = within(str(BUILT_IN_FOLDER), path)
            code = (_compile_once if is_built_in else _compile)(Path(path).read_bytes(), path)
            self.names_used.update(_names_and_strings(code))
            if path in self._index.sources.values():  # Any other was written during the game.
                self._code[path] = code
        vars(module).update(__file__=path, __builtins__=self._builtins)
        exec(code, vars(module))

    def _from_main(self, attribute: str) -> object:
        """Look up a name of `__main__`, as a pickle does, in the main file and then the others."""
        for name in () if attribute.startswith("__") else self._loaded:
            if attribute in (held := getattr(sys.modules.get(name), "__dict__", {})):
                return held[attribute]
        raise AttributeError(f"module '__main__' has no attribute {attribute!r}")

    def _from_ours(self, module: ModuleType, name: str, attribute: str) -> object:
        """Look up an attribute that the bot's module lacks in our module of the same name."""
        if is_our_module(name) and f"{name}.{attribute}" not in self._index.sources:
            ours = self._import_outside(name, [attribute])
            if attribute == "__all__":
                names = (*getattr(ours, "__all__", vars(ours)), *vars(module))
                return [one for one in names if not one.startswith("_")]
            if not attribute.startswith("__") and hasattr(ours, attribute):
                return getattr(ours, attribute)
        message = f"module {name!r} has no attribute {attribute!r}"
        raise AttributeError(message, name=attribute, obj=module)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            absolute = resolve_name("." * level + name, (globals or {}).get("__package__"))
            own = absolute.partition(".")[2]
            if own not in self._index.sources and is_our_module(own):
                return self._import_outside(own, fromlist)
            return __import__(name, globals, locals, fromlist, level)
        top = name.partition(".")[0]
        if top in self._index.own:
            if top in OUR_PACKAGES and name not in self._index.sources:
                module = self._import_outside(name, fromlist)
                return module if fromlist else import_module(f"{self._package}.{top}")
            module = __import__(f"{self._package}.{name}", None, None, fromlist)
            if name in self._index.plain_names and name not in sys.modules and self._is_entered:
                self.alias(name)  # `pickle` calls us, and then looks in sys.modules.
            return module if fromlist else sys.modules[f"{self._package}.{top}"]
        if top == self._package:
            return __import__(name, None, None, fromlist)
        if self._allowed is None and not self._forbidden:
            return self._import_outside(name, fromlist)
        # Compiled code passes a list. So an allowed package asks for what it has imported itself.
        if not (type(fromlist) is list and top in sys.modules):
            self._require_allowed(name)
        module = self._import_outside(name, fromlist)
        return self._importlib if module is sys.modules["importlib"] else module

    def _require_allowed(self, name: str) -> None:
        if not within(self.folder, self._index.sources.get(name) or ""):
            refuse_module(name, self._forbidden)
        top = name.partition(".")[0]
        if self._allowed is None or top in ALWAYS_ALLOWED or top in self._allowed:
            return
        if not (top in self._index.own or top == self._package or self._by_path.finds(name)):
            raise refusal(name, self._allowed)

    def _import_outside(self, name: str, fromlist: Sequence[str]) -> ModuleType:
        """Import a module that is not the bot's."""
        for part in (fromlist or [""]) if self._forbidden else ():
            refuse_module(f"{name}.{part}", self._forbidden)
        do_import = partial(__import__, name, None, None, fromlist)
        is_loaded = _is_loaded(name, fromlist)
        if not is_loaded and self._by_path.finds(name):
            return do_import()
        try:
            module = do_import() if is_loaded else self._import_library(do_import)
        except ModuleNotFoundError as error:
            if error.name == "google" and "colab" in (*name.split("."), *(fromlist or ())):
                error.name, error.msg = "google.colab", "No module named 'google.colab'"
            raise
        parts = (vars(module).get(part) for part in fromlist or ())
        for one in (module, sys.modules.get(name), *parts):
            is_new = isinstance(one, ModuleType | type) and one not in self.libraries
            if is_new and not self._by_path.owns(name):
                self.libraries[one] = dict(vars(one))
        return module

    def alias(self, name: str) -> None:
        """Import a module, and put it and its package's loaded modules under their plain names."""
        import_module(f"{self._package}.{name}")
        for own in self._index.plain_names:
            module = sys.modules.get(f"{self._package}.{own}")
            if module and own.partition(".")[0] == name.partition(".")[0]:
                self._aliases[own] = sys.modules[own] = module


def _compile(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


_compile_once = cache(_compile)


def _names_and_strings(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_and_strings(constant)
        elif isinstance(constant, str) and constant.isidentifier():
            yield constant


def _is_loaded(name: str, fromlist: Sequence[str] | None) -> bool:
    module = sys.modules.get(name)
    return module is not None and all(
        part == "*" or part in vars(module) for part in fromlist or ()
    )


class _PlainNames:
    """Finds the bot's modules under their plain names, for `import_module` and `pickle`."""

    def __init__(self, modules: OwnModules, names: set[str]) -> None:
        self._modules, self._names = modules, names

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._modules.alias(module.__name__)
