"""A bot's own modules, kept apart from everyone else's.

They live in a private package, such as `_bot1`, where the bot's `import` statements look first.
So two bots can each have a `helpers.py`, and a `random.py` hides nothing from libraries.
The built-in bots that it imports live there too, and are executed again with its own modules.
A bot's own `engine`, `bots` or `arena` lies over ours: a name that it lacks is looked up in ours.

`import_module` and `pickle` look for `helpers`, not `_bot1.helpers`, so they get an alias. Plain
names alone would not do: dataclasses and pickles find a class's module in `sys.modules`, even if it
is called `random`, and even if its bot is never entered.
"""

import builtins
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import resolve_name
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from arena.host.forbidden import refuse_module, stop_watching, watch
from arena.host.late_imports import late_imports
from arena.host.loose_paths import allow_loose_paths, end_loose_paths
from arena.host.module_index import ModuleIndex
from arena.host.our_packages import BUILT_IN_FOLDER, OUR_PACKAGES, is_our_module, own_sources
from arena.host.packages import ALWAYS_ALLOWED, checked_importlib, refusal
from arena.host.plain_names import PRIVATE_PREFIX, PlainNames
from arena.host.tracebacks import within
from arena.system.thread_lock import ThreadLock

_numbers = count(1)
_changing_finders = ThreadLock()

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
        is_ours: bool = False,
    ) -> None:
        """`allowed` holds the only packages that the bot may import. None allows any."""
        self.folder, self._is_ours = folder, is_ours
        self._allowed, self._forbidden = allowed, forbidden
        watch(folder, forbidden)
        self._importlib = checked_importlib(self._require_allowed)
        self._as_main = ModuleType("__main__")
        vars(self._as_main)["__getattr__"] = self._from_main
        self._import_library = import_library
        self._package = f"{PRIVATE_PREFIX}{next(_numbers)}"
        self._code: dict[str, CodeType] = {}
        self._loaded: list[str] = []
        self._builtins: dict[str, object] = {}
        self.libraries: dict[object, dict[str, object]] = {}
        """The modules and classes that the bot has imported, with their attributes at import."""
        self._imported: set[str] = set()
        self.names_used: set[str] = set()
        """The names and strings in the bot's code."""
        self._index = ModuleIndex(folder, main)
        # The main file's `__package__` is the private one, whose data lies beside that file.
        self._root_file = str(Path(folder, main).with_name("__init__.py"))
        self.is_plain_file = self._index.is_plain_file
        self._plain = PlainNames(folder, self._execute)
        self.has_compiled_module = self._plain.has_compiled_module
        with _changing_finders.held():
            sys.meta_path.insert(0, self)

    def run_afresh(self) -> ModuleType:
        """Forget all the bot's modules, and execute its main file again."""
        self.forget()
        self._builtins = {**vars(builtins), "__import__": self._import}
        root = self._new_module(self._package, is_package=True)
        root.__path__, root.__file__ = [], self._root_file
        main = self._new_module(f"{self._package}.{self._index.main}")
        self.exec_module(main)
        return main

    def _new_module(self, name: str, is_package: bool = False) -> ModuleType:
        module = sys.modules[name] = ModuleType(name)
        spec = module.__spec__ = ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        module.__package__ = spec.parent
        return module

    def run_again(self, main: ModuleType) -> ModuleType:
        """Execute the main file again, and keep the modules that it has imported."""
        self._execute(main, vars(main)["__file__"])
        return main

    def import_ahead(self) -> None:
        """Import the libraries that the bot's functions import. A failure shows when they do."""
        for name, fromlist in self._late_imports:
            with suppress(Exception, SystemExit):
                self._import(name, fromlist=fromlist)

    def imported(self) -> set[str]:
        """The modules that the bot's own code imports, whether or not they were loaded before."""
        namespaces = (getattr(sys.modules.get(name), "__dict__", {}) for name in self._loaded)
        # `import_module` goes round our `__import__`, but its result is mostly kept in a global.
        kept = (value for names in namespaces for value in names.values())
        return {
            *self._imported,
            *(name for name, _ in self._late_imports if self._may_import(name)),
            *(str(vars(value).get("__name__")) for value in kept if type(value) is ModuleType),
        }

    @cached_property
    def _late_imports(self) -> list[tuple[str, tuple[str, ...]]]:
        own = {
            name: path
            for name, path in self._index.sources.items()
            if path and within(self.folder, path)
        }
        found = late_imports(own, self._code.keys() & own.values())
        return [late for late in found if late[0].partition(".")[0] not in self._index.own]

    def _may_import(self, name: str) -> bool:
        return self._allowed is None or name.partition(".")[0] in self._allowed

    def forget(self) -> None:
        for name in self._loaded:
            if isinstance(module := sys.modules.pop(name, None), ModuleType):
                vars(module).clear()  # Breaks reference cycles, so memory is freed at once.
        self._loaded.clear()
        sys.modules.pop(self._package, None)
        self._plain.forget()

    def close(self) -> None:
        self.forget()
        # A new list, or another thread's import that is walking the old one would skip a finder.
        with _changing_finders.held():
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        stop_watching(self.folder)

    def enter(self) -> None:
        """Make the folder the working directory and the first import path, until `leave`."""
        self._outer_folder = os.getcwd()  # noqa: PTH109  (this runs for each decision)
        os.chdir(self.folder)
        if self._index.has_data:
            allow_loose_paths(self.folder)
        self._outer_main, sys.modules["__main__"] = sys.modules["__main__"], self._as_main
        self._plain.enter()

    def leave(self) -> None:
        if self._index.has_data:
            end_loose_paths()
        self._plain.leave()
        sys.modules["__main__"] = self._outer_main
        os.chdir(self._outer_folder)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, own = name.partition(".")
        is_in_library = path and package not in OUR_PACKAGES  # The bot's packages have no path.
        if self._plain.is_entered and name in self._index.plain_names and not is_in_library:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        if package != self._package or own not in self._index.sources:
            return None
        return ModuleSpec(name, self, is_package=own in self._index.packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        package, _, name = module.__name__.partition(".")
        if package != self._package:
            self._alias(module.__name__)  # Python returns whatever is in `sys.modules` afterwards.
            return
        self._loaded.append(module.__name__)
        if name.partition(".")[0] in OUR_PACKAGES & self._index.own:
            vars(module)["__getattr__"] = partial(self._from_ours, module, name)
        if path := self._index.sources[name]:
            self._execute(module, path)

    def get_resource_reader(self, name: str) -> object:
        """Show `importlib.resources` the folder of a module, or of a package with no file."""
        folder = Path(self.folder, *name.split(".")[1:])
        # Only `__file__` knows where the real module of a stand-in lies.
        file = vars(sys.modules[name]).get("__file__") or str(folder / "__init__.py")
        return SourceFileLoader(name, file).get_resource_reader(name)

    def get_data(self, path: str) -> bytes:
        """Read a file for `pkgutil.get_data`."""
        return Path(path).read_bytes()

    def _alias(self, name: str) -> None:
        """Import a module, and put it and its package's loaded modules under their plain names."""
        import_module(f"{self._package}.{name}")
        for own in self._index.plain_names:
            module = sys.modules.get(f"{self._package}.{own}")
            if module and own.partition(".")[0] == name.partition(".")[0]:
                self._plain.add(own, module)

    def _execute(self, module: ModuleType, path: str) -> None:
        code = self._code.get(path)
        if code is None:
            code = self._compile(path)
            self.names_used.update(_names_and_strings(code))
            if path in self._index.sources.values():  # Other files may change between games.
                self._code[path] = code
        vars(module).update(__file__=path, __builtins__=self._builtins)
        exec(code, vars(module))

    def _compile(self, path: str) -> CodeType:
        # A built-in bot is read even if its code is cached, because `forbid` acts on the read.
        source = Path(path).read_bytes()
        if within(str(BUILT_IN_FOLDER), path):
            return _compile_once(source, path)
        # Copies of our bots share code that has the original's file name. Under `forbid` they
        # need their own, because a refused import is traced to the bot by its file's folder.
        if self._is_ours and not self._forbidden:
            return _compile_once(source, own_sources().get(source, path))
        return _compile(source, path)

    def _from_main(self, attribute: str) -> object:
        """Look up a name of `__main__`, as a pickle does, in the main file and then the others."""
        for name in () if attribute.startswith("__") else self._loaded:
            if attribute in (namespace := getattr(sys.modules.get(name), "__dict__", {})):
                return namespace[attribute]
        raise AttributeError(f"module '__main__' has no attribute {attribute!r}")

    def _from_ours(self, module: ModuleType, name: str, attribute: str) -> object:
        """Look up an attribute that the bot's module lacks in our module of the same name."""
        if is_our_module(name) and f"{name}.{attribute}" not in self._index.sources:
            ours = self._import_outside(name, [attribute])
            if attribute == "__all__":
                exports = (*getattr(ours, "__all__", vars(ours)), *vars(module))
                return [export for export in exports if not export.startswith("_")]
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
        """The `__import__` of the bot's modules."""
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
            is_free = name in self._index.plain_names and name not in sys.modules
            if is_free and self._plain.is_entered:
                self._alias(name)  # `pickle` calls `__import__`, and then looks in `sys.modules`.
            return module if fromlist else sys.modules[f"{self._package}.{top}"]
        if top == self._package:
            return __import__(name, None, None, fromlist)
        if self._allowed is None and not self._forbidden:
            return self._import_outside(name, fromlist)
        # An allowed package's compiled code imports what it needs through here too. Unlike an
        # `import` statement, it passes a list.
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
        if not (top in self._index.own or top == self._package or self._plain.finds(name)):
            raise refusal(name, self._allowed)

    def _import_outside(self, name: str, fromlist: Sequence[str]) -> ModuleType:
        """Import a module that is not the bot's."""
        for part in (fromlist or [""]) if self._forbidden else ():
            refuse_module(f"{name}.{part}", self._forbidden)
        do_import = partial(__import__, name, None, None, fromlist)
        is_loaded = _is_loaded(name, fromlist)
        if not is_loaded and self._plain.finds(name):
            return do_import()
        try:
            module = do_import() if is_loaded else self._import_library(do_import)
        except ModuleNotFoundError as error:
            # The hint for Colab needs the full name, and Python gives only the first missing part.
            if error.name == "google" and "colab" in (*name.split("."), *(fromlist or ())):
                error.name, error.msg = "google.colab", "No module named 'google.colab'"
            raise
        self._imported.add(name)
        parts = (vars(module).get(part) for part in fromlist or ())
        for library in (module, sys.modules.get(name), *parts):
            is_new = isinstance(library, ModuleType | type) and library not in self.libraries
            if is_new and not self._plain.owns(name):
                self.libraries[library] = dict(vars(library))
        return module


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
