"""A bot's own modules, kept apart from everyone else's.

They live in `sys.modules` under a private package, and their `import` statements look there
first. So two bots can each have a `helpers.py`, and a `random.py` hides nothing from libraries.
A bot's own `engine`, `bots` or `arena` lies over ours: a name that it lacks is looked up in ours.
The built-in bots that it imports count as its own too, so that they are fresh for each game.
"""

from __future__ import annotations

import builtins
import os
import re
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
from arena.host.packages import ALWAYS_ALLOWED, checked_importlib, refusal
from arena.host.path_imports import OUR_PACKAGES, OUR_ROOT, TAKEN_NAMES, PathImports
from arena.host.tracebacks import within

_USES_FILES = re.compile(rb"(?i)open|path|file|save|dump|sqlite|csv|pickle|\bos\b")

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
        self._has_data = False
        self._import_library = import_library
        self._package = f"_bot{next(_numbers)}"
        self._sources: dict[str, str | None] = {}  # None: a folder with no __init__.py.
        self._packages: set[str] = set()
        self._code: dict[str, CodeType] = {}
        self._loaded: list[str] = []
        self._aliases: dict[str, ModuleType] = {}
        self._builtins: dict[str, object] = {}
        self._by_path = PathImports(folder, self._execute, _PlainNames(self))
        self.libraries: dict[object, dict[str, object]] = {}
        """The modules and classes that it has imported from outside, and what they held then."""
        self.names_used: set[str] = set()
        """The names and strings in its code."""
        self._main = Path(main).stem.replace(".", "_")
        self.is_plain_file = self._find_sources() == 1 and not _USES_FILES.search(
            Path(folder, main).read_bytes()
        )
        """It is one file, with no sign of reading or writing another."""
        self._add_built_in_bots()
        self._sources[self._main] = str(Path(folder, main))
        self._own = {name for name in self._sources if "." not in name}
        # A bot called random.py that says `import random` does not mean itself.
        self._own -= {
            name
            for name in self._own & TAKEN_NAMES
            if name == self._main or not (self._sources[name] or name in OUR_PACKAGES)
        }
        self.plain_names = {name for name in self._sources if self._hides_nothing(name)}
        """The modules that may also stand in `sys.modules` under their own names."""
        self._is_entered = False
        self._root = sys.modules[self._package] = ModuleType(self._package)
        self._root.__path__ = []
        sys.meta_path.insert(0, self)
        if self._has_data:
            allow_loose_paths(folder, lambda: self._is_entered)

    def _hides_nothing(self, name: str) -> bool:
        top = name.partition(".")[0]
        is_free = not _is_ours(name) if top in OUR_PACKAGES else top not in TAKEN_NAMES
        return top in self._own and is_free

    def _find_sources(self) -> int:
        """Record every module in the folder, and return the number of files of any kind."""
        files = 0
        for parent, _, names in os.walk(self.folder):
            parts = Path(parent).relative_to(self.folder).parts
            for name in names:
                files += not name.startswith(".")
                if not name.endswith(".py"):
                    self._has_data = True
                    continue
                for depth in range(1, len(parts) + 1):
                    self._packages.add(".".join(parts[:depth]))
                    self._sources.setdefault(".".join(parts[:depth]), None)
                dotted = parts if name == "__init__.py" else (*parts, name[:-3])
                self._sources[".".join(dotted)] = str(Path(parent, name))
        return files

    def _add_built_in_bots(self) -> None:
        own_package = self._sources.setdefault("bots", None)
        if own_package and "bots" not in self._packages:
            return
        # As in Python, a folder of bots with no __init__.py hides no built-in bot.
        hidden = set(self._sources) if own_package else set()
        for name, path in _built_in_modules().items():
            if ".".join(name.split(".")[:2]) not in hidden:
                self._sources[name] = path
                self._packages.add(name.rpartition(".")[0])

    def has_compiled_module(self) -> bool:
        """Whether it has loaded an extension module of its own, which cannot be loaded again."""
        return self._by_path.has_compiled_module()

    def run_afresh(self) -> ModuleType:
        """Forget all the bot's modules, and execute its main file again."""
        self.forget()
        self._builtins = {**vars(builtins), "__import__": self._import}
        main = ModuleType(f"{self._package}.{self._main}")
        main.__package__ = self._package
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
            if parent and parent not in self.plain_names and parent in sys.modules:
                vars(sys.modules[parent]).pop(child, None)

    def close(self) -> None:
        self.forget()
        del sys.modules[self._package]
        sys.meta_path.remove(self)
        stop_watching(self.folder)
        if self._has_data:
            end_loose_paths(self.folder)

    def enter(self) -> str:
        """Make the folder the working directory and first import path. Returns the old one."""
        before = os.getcwd()  # noqa: PTH109  (this runs for each decision of a trusted bot)
        os.chdir(self.folder)
        self._is_entered = True
        self._outer_main, sys.modules["__main__"] = sys.modules["__main__"], self._as_main
        self._by_path.enter()
        for name, module in self._aliases.items():
            sys.modules.setdefault(name, module)
        return before

    def leave(self, before: str) -> None:
        self._is_entered = False
        self._hide_aliases()
        self._by_path.leave()
        sys.modules["__main__"] = self._outer_main
        os.chdir(before)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, own = name.partition(".")
        is_alias = package in self._aliases and sys.modules.get(package) is self._aliases[package]
        if is_alias or (package in OUR_PACKAGES and self._is_entered):
            return _PlainNames(self).find_spec(name)
        if package != self._package or own not in self._sources:
            return None
        return ModuleSpec(name, self, is_package=own in self._packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._loaded.append(module.__name__)
        name = module.__name__.partition(".")[2]
        if name.partition(".")[0] in OUR_PACKAGES & self._own:
            vars(module)["__getattr__"] = partial(self._from_ours, module, name)
        if path := self._sources[name]:
            self._execute(module, path)

    def _execute(self, module: ModuleType, path: str) -> None:
        code = self._code.get(path)
        if code is None:
            code = compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)
            self.names_used.update(_names_and_strings(code))
            if path in self._sources.values():  # Any other was written during the game.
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
        if _is_ours(name) and f"{name}.{attribute}" not in self._sources:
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
            if own not in self._sources and _is_ours(own):
                return self._import_outside(own, fromlist)
            return __import__(name, globals, locals, fromlist, level)
        top = name.partition(".")[0]
        if top in self._own:
            if top in OUR_PACKAGES and name not in self._sources:
                module = self._import_outside(name, fromlist)
                return module if fromlist else import_module(f"{self._package}.{top}")
            module = __import__(f"{self._package}.{name}", None, None, fromlist)
            if name in self.plain_names and name not in sys.modules and self._is_entered:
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
        if not within(self.folder, self._sources.get(name) or ""):
            refuse_module(name, self._forbidden)
        top = name.partition(".")[0]
        if self._allowed is None or top in ALWAYS_ALLOWED or top in self._allowed:
            return
        if not (top in self._own or top == self._package or self._by_path.finds(name)):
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
        for own in self.plain_names:
            module = sys.modules.get(f"{self._package}.{own}")
            if module and own.partition(".")[0] == name.partition(".")[0]:
                self._aliases[own] = sys.modules[own] = module


@cache
def _built_in_modules() -> dict[str, str]:
    found = {}
    for path in (OUR_ROOT / "bots").rglob("*.py"):
        name = ".".join(path.relative_to(OUR_ROOT).with_suffix("").parts)
        found[name.removesuffix(".__init__")] = str(path)
    del found["bots"]
    return found


def _names_and_strings(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_and_strings(constant)
        elif isinstance(constant, str) and constant.isidentifier():
            yield constant


def is_built_in_bot(name: str) -> bool:
    return name.startswith("bots.") and _is_ours(name)


def _is_ours(name: str) -> bool:
    """Whether the dotted name is a module or package that comes with the arena."""
    parts = name.split(".")
    path = OUR_ROOT.joinpath(*parts)
    return parts[0] in OUR_PACKAGES and (path.is_dir() or path.with_suffix(".py").is_file())


def _is_loaded(name: str, fromlist: Sequence[str] | None) -> bool:
    module = sys.modules.get(name)
    return module is not None and all(
        part == "*" or part in vars(module) for part in fromlist or ()
    )


class _PlainNames:
    """Finds the bot's modules under their plain names, for `import_module` and `pickle`."""

    def __init__(self, modules: OwnModules) -> None:
        self._modules = modules

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        if name not in self._modules.plain_names:
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._modules.alias(module.__name__)
