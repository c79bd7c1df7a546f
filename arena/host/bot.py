"""Loads a bot, makes it afresh for each game, and asks it for its decisions."""

import random
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from signal import SIGINT, SIGTERM, getsignal
from time import perf_counter, process_time
from types import CoroutineType, ModuleType
from typing import TYPE_CHECKING, NamedTuple

from arena.host.answerers import Answerer, NoAnswers, answerer, answering_names, find_bot
from arena.host.imported_packages import installed_among
from arena.host.modules import OwnModules
from arena.host.tracebacks import fault_from, within
from arena.records.faults import BotFault, Fault
from arena.records.load_time import LoadTime
from arena.records.role import Role
from engine import KINDS, Decision, IllegalChoice, View

if TYPE_CHECKING:
    from arena.host.timings import GameProfile

IMPORT_SEED = 0
SLOW_CPU, SLOW_WALL = 0.05, 0.25
"""A bot whose own top-level code takes more seconds than this is slow to load."""
PROFILED_TIME = 5
"""A profiled bot gives up a game after this many times its limit, while it can still report."""

_GENERATORS: dict[str, Callable[[ModuleType, int], object]] = {
    "numpy": lambda numpy, seed: numpy.random.seed(seed),
    "torch": lambda torch, seed: torch.default_generator.manual_seed(seed),
}


class BotSource(NamedTuple):
    """Where a bot comes from: a folder and its main file, or a factory."""

    folder: str = ""
    main: str = ""
    load_time: LoadTime = LoadTime()
    factory: Callable[[], object] | None = None
    is_ours: bool = False
    """Whether the bot plays with no guards and no private copy, as a built-in one may."""
    keeps_helpers: bool = False
    """Whether only the main file runs again for each game, as the others remember nothing.

    That holds for `OWN_BOTS`, even where they are given a process and so `is_ours` is false. It
    does not hold for a bot that a user has put among the built-in ones.
    """
    stays_loaded: bool = False
    """Whether not even the main file runs again, as that remembers nothing either."""
    role: Role = Role.STUDENT
    packages: frozenset[str] | None = None
    """The only packages that the bot may import. None allows any."""
    forbidden: frozenset[str] = frozenset()
    """The built-in bots that the bot may not use."""
    is_profiled: bool = False


class Loaded(NamedTuple):
    """What was learned about a bot by loading it once."""

    answering: tuple[str, ...]
    """The names of the functions that the bot answers with. There may be none."""
    slowness: float
    """The time of the bot's top-level code, as a multiple of what counts as slow."""
    seconds: float = LoadTime().seconds
    """The time of the whole load, libraries included, if it was measured from outside."""
    packages: tuple[str, ...] = ()
    """The top-level names of the installed packages that loading it imported, sorted."""

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of decision that the bot answers."""
        return KINDS if "choose" in self.answering else self.answering

    @property
    def time(self) -> LoadTime:
        return LoadTime(self.slowness > 1, self.seconds)


def skip_breakpoint(*_: object, **__: object) -> None:
    print(
        "breakpoint() is skipped here. It works in `arena play --trusted` and `arena why --debug`."
    )


class Bot:
    """A bot in this process. A method that runs its code raises `BotFault` if that fails."""

    def __init__(
        self,
        source: BotSource,
        around_import: Callable[[], AbstractContextManager[None]] = nullcontext,
        seeds_libraries: bool = True,
    ) -> None:
        self.source = source
        self.modules = None
        if source.factory is None:
            self.modules = OwnModules(
                source.folder,
                source.main,
                self._import_library,
                source.packages,
                source.forbidden,
                source.is_ours,
            )
        self._around_import = around_import
        self._module: ModuleType | None = None
        self._maker: object = source.factory
        self._answerers: dict[str, tuple[str, Answerer]] = {}
        self._seed = IMPORT_SEED
        self._generators = _GENERATORS if seeds_libraries else {}
        self._unseeded = dict(self._generators)
        self._library_cpu = self._library_wall = 0.0
        self._profiler = None
        if source.is_profiled:
            from arena.host.profiler import Profiler  # Other bots need not wait for this import.

            self._profiler = Profiler()

    @property
    def may_use_random(self) -> bool:
        """False if the bot is known to leave Python's `random` alone."""
        return not self.source.is_ours and (not self.modules or "random" in self.modules.names_used)

    def load_once(self, imports_ahead: bool = False) -> Loaded:
        """Load the bot to learn about it. `imports_ahead` also imports what its functions do."""
        known = set(sys.modules)
        try:
            slowness = self._time_top_level()
        except NoAnswers:
            return Loaded((), 0.0)  # The linter, which reads the source, can say why.
        self.start_game(IMPORT_SEED)
        answering = tuple(dict.fromkeys(name for name, _ in self._answerers.values()))
        if self.modules is None or self.source.is_ours:
            return Loaded(answering, slowness)
        if imports_ahead:
            self.modules.import_ahead()
        imported = (sys.modules.keys() - known) | self.modules.imported()
        return Loaded(answering, slowness, packages=installed_among(imported, self.source.folder))

    def _time_top_level(self) -> float:
        """Load the bot, and return the time taken as a multiple of what counts as slow."""
        cpu, wall = process_time(), perf_counter()
        self._library_cpu = self._library_wall = 0.0
        self.load()
        cpu = process_time() - cpu - self._library_cpu
        wall = perf_counter() - wall - self._library_wall
        if cpu < SLOW_CPU and wall > SLOW_WALL:
            wall -= _wall_time_for(cpu)  # On a busy machine, waiting for a core is not sleep.
        return max(cpu / SLOW_CPU, wall / SLOW_WALL)

    def unload(self) -> None:
        """Let go of the last game's bot, so that its memory is free for the next."""
        self._answerers = {}
        if self.modules and not (self.source.stays_loaded or self.source.keeps_helpers):
            self._module = self._maker = None
            self.modules.forget()

    def load(self) -> None:
        """Execute the bot's own modules again, but for those that it keeps loaded."""
        self.unload()
        if self.modules is None or (self._module and self.source.stays_loaded):
            return
        self._reseed(IMPORT_SEED)
        try:
            module = (
                self.modules.run_again(self._module) if self._module else self.modules.run_afresh()
            )
            self._maker = find_bot(module, self.source.main)
            self._module = module
        except BotFault:
            raise
        except BaseException as error:
            raise BotFault(self._fault(error, "load")) from None

    def start_game(self, seed: int) -> tuple[str, ...]:
        """Make the player for a game. Returns the kinds of decision that it answers."""
        self._reseed(seed + 1)  # Plus one, so that `random` does not repeat `view.rng`.
        try:
            maker = self._maker
            if self._profiler and callable(maker):
                maker = partial(self._profiler.run, maker)
            player = maker() if callable(maker) else maker
            named = {
                name: answerer(getattr(player, name), name) for name in answering_names(player)
            }
        except BaseException as error:
            raise BotFault(self._fault(error, "load")) from None
        if not named:
            raise BotFault(Fault("load", "It has no method that answers a decision."))
        by_kind = {kind: kind if kind in named else "choose" for kind in KINDS}
        self._answerers = {
            kind: (name, named[name]) for kind, name in by_kind.items() if name in named
        }
        return tuple(self._answerers)

    def take_profile(self) -> "GameProfile":
        """Where the time of a profiled bot has gone in this game."""
        assert self._profiler
        return self._profiler.finish(self._folder(), self.source.is_ours)

    def function_for(self, kind: str) -> Callable[..., object]:
        return self._answerers[kind][1][0]

    def answer(self, view: View, decision: Decision) -> int:
        """Ask the bot, and return the index of its choice."""
        name, (function, arguments) = self._answerers[decision.kind]
        if not 1 <= arguments <= 2:
            form = "(view, decision)" if name == "choose" else "(view) or (view, choices)"
            raise BotFault(self._blame(function, "error", f"{name}() must take {form}."))
        call = partial(self._profiler.run, function) if self._profiler else function
        try:
            if arguments == 1:
                answer = call(view)
            else:
                answer = call(view, decision if name == "choose" else decision.choices)
            try:
                return decision.read(answer)
            except IllegalChoice as error:
                complaint = f"{name}(): {error}."
        except BaseException as error:
            raise BotFault(self._fault(error, "error")) from None
        if answer is None:
            complaint = f"{name}() answered None. Is a `return` missing?"
        elif isinstance(answer, CoroutineType):
            answer.close()
            complaint = f"{name}() must be a plain function: leave out the `async`."
        raise BotFault(self._blame(function, "illegal", complaint))

    def _fault(self, error: BaseException, cause: str) -> Fault:
        hears_signals = callable(getsignal(SIGINT)) or callable(getsignal(SIGTERM))
        if isinstance(error, KeyboardInterrupt) and hears_signals:
            raise error  # This is the user's Ctrl-C, and no fault of the bot's.
        fault = fault_from(error, self._folder(), cause)
        return fault if fault.file else fault._replace(file=self.source.main)

    def _blame(self, function: object, cause: str, message: str) -> Fault:
        """Make a fault that points at the function's first line."""
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        file = within(self._folder(), code.co_filename) if code else ""
        line = code.co_firstlineno if code and file else 0
        return Fault(cause, message, file or self.source.main, line).tidied()

    def _folder(self) -> str:
        if self.modules:
            return self.source.folder
        import inspect
        from pathlib import Path

        # A notebook's class has no file, but its methods have one.
        for part in (self._maker, *(function for _, (function, _) in self._answerers.values())):
            with suppress(OSError, TypeError):
                return str(Path(inspect.getfile(getattr(part, "func", part))).parent)  # type: ignore[arg-type]
        return "<unknown>"

    def _reseed(self, seed: int) -> None:
        if self.source.is_ours:  # Our bots use only `view.rng`, and may share the user's process.
            return
        self._seed = seed
        random.seed(seed)
        self._unseeded = dict(self._generators)
        self._seed_libraries()

    def _seed_libraries(self) -> None:
        for name in self._unseeded.keys() & sys.modules.keys():
            self._unseeded.pop(name)(sys.modules[name], self._seed % 2**32)

    def _import_library(self, do_import: Callable[[], ModuleType]) -> ModuleType:
        """Import a library without using a game's random numbers: it happens only once."""
        cpu, wall, state = process_time(), perf_counter(), random.getstate()
        try:
            with self._around_import():
                module = do_import()
                self._seed_libraries()
            return module
        finally:
            random.setstate(state)
            self._library_cpu += process_time() - cpu
            self._library_wall += perf_counter() - wall


def _wall_time_for(cpu: float) -> float:
    """Measure how long this machine now takes to give a process `cpu` seconds of CPU time."""
    started, end = perf_counter(), process_time() + cpu
    while process_time() < end:
        pass
    return perf_counter() - started
