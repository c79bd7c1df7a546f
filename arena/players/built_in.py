"""Runs a built-in bot's files privately, with nothing that a bot's sandbox lacks.

The files are read on each load, even if Python has imported them. That is where a contest's
`forbid` steps in.
"""

import builtins
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from arena.host.bot import BotSource
from arena.host.modules import is_built_in_bot
from arena.host.path_imports import OUR_ROOT
from arena.players.seated import SeatedBot
from engine.game import Chooser


def is_built_in(name: str) -> bool:
    is_a_name = name.isidentifier() and name.islower() and not name.startswith("_")
    return is_a_name and is_built_in_bot(f"bots.{name}")


def copy_maker(name: str) -> Callable[[], SeatedBot]:
    """Load a built-in bot, and return a function that gives a copy of it for a seat."""
    modules = _PrivateModules()
    module = modules[f"bots.{name}"]
    if module.__package__ == module.__name__:  # A folder, whose main file holds a game's state.
        run_main = partial(modules.execute, f"bots.{name}.bot")
        return partial(SeatedBot, BotSource(factory=run_main, is_ours=True))
    shared = _Stateless(BotSource(factory=lambda: module, is_ours=True))
    return lambda: shared


@cache
def house() -> Chooser:
    """The `choose` of `house`. It is loaded when first needed, since a contest may forbid it."""
    choose: Chooser = _PrivateModules()["bots.house"].choose
    return choose


class _Stateless(SeatedBot):
    """A built-in bot of one file. These keep only caches, so one start serves all games."""

    def begin(self, seed: int) -> None:
        if not self.kinds:
            super().begin(seed)


class _PrivateModules(dict[str, ModuleType]):
    """Modules of the `bots` package by name, which import each other and are in no sys.modules."""

    def __missing__(self, name: str) -> ModuleType:
        module = self[name] = self.execute(name)
        return module

    def execute(self, name: str) -> ModuleType:
        path = OUR_ROOT.joinpath(*name.split("."))
        is_package = path.is_dir()
        path = path / "__init__.py" if is_package else path.with_suffix(".py")
        module = ModuleType(name)
        vars(module).update(
            __file__=str(path),
            __package__=name if is_package else name.rpartition(".")[0],
            __builtins__={**vars(builtins), "__import__": self._import},
        )
        exec(_compile(path.read_bytes(), path), vars(module))
        return module

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        if name.partition(".")[0] != "bots" or not fromlist:
            return __import__(name, None, None, fromlist)
        module = self[name]
        for part in fromlist:
            if part not in vars(module) and is_built_in_bot(f"{name}.{part}"):
                vars(module)[part] = self[f"{name}.{part}"]
        return module


@cache
def _compile(source: bytes, path: Path) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)
