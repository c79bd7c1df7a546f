"""Starts a bot's process: a new Python that has never held a seed, a game or another bot."""

import os
import site
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Lock

from arena.errors import ArenaError
from arena.host.our_packages import OUR_PACKAGES, OUR_ROOT
from arena.system import LINUX, PORTABLE_SWITCH
from arena.system.fork_server import ForkedProcess, ForkServer

_ROOT = OUR_ROOT.resolve()
PACKAGES = tuple(_ROOT / name for name in sorted(OUR_PACKAGES))

# Only these packages come from the root: in a checkout, results/ lies beside them.
_BOOTSTRAP = """
import sys
sys.path[:] = [sys.argv.pop(), *filter(None, sys.path)]
import bots, arena.host.serve
del sys.path[0]
if sys.argv.pop() == "fork":
    from arena.system.fork_loop import fork_on_request
    fork_on_request()
arena.host.serve.main()
"""

# What Python needs to start and to find its libraries. All else could be a secret.
_PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMEXPR", "NUMBA", "RAYON")


def _environment() -> dict[str, str]:
    libraries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return {
        **{name: os.environ[name] for name in (*_PASSED_ON, PORTABLE_SWITCH) if name in os.environ},
        **{f"{library}_NUM_THREADS": "1" for library in _ONE_THREAD},
        "NUMBA_THREADING_LAYER": "forksafe",  # OpenMP would kill a fork of a warmed-up bot.
        "MPLBACKEND": "Agg",  # No window opens.
        "VECLIB_MAXIMUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",  # Or each thread would reserve 64 MB.
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONPATH": os.pathsep.join(str(Path(path).resolve()) for path in libraries if path),
        "PYTHONUSERBASE": site.getuserbase(),
    }


class Launcher:
    """Starts bots' processes, from any thread. Those that it has forked end when it is closed."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._server: ForkServer | None = None
        self._second: Launcher | None = None

    @property
    def second(self) -> "Launcher":
        """A launcher that ends with this one. Its bots have their objects at other addresses."""
        self._second = self._second or Launcher()
        return self._second

    def launch(self, inherited: list[int], home: str, temp: str) -> "Popen[bytes] | ForkedProcess":
        folders = {
            **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), home),
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), temp),
            "NUMBA_CACHE_DIR": home,  # Beside the source, its cache would be lost after each game.
        }
        command = [sys.executable, "-c", _BOOTSTRAP, "fork" if LINUX else "alone", str(_ROOT)]
        try:
            if not LINUX:
                environment = _environment() | folders
                return Popen(command, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment)
            with self._lock:
                if self._server is None or not self._server.is_alive:
                    self._server = ForkServer(command, _environment())
                return ForkedProcess(self._server, folders, inherited)
        except OSError as error:
            raise ArenaError(
                f"A bot's process cannot start: {error.strerror}. Lower --jobs."
            ) from None

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
        if self._second:
            self._second.close()


_shared: ContextVar[Launcher] = ContextVar("launcher")


@contextmanager
def one_launcher() -> Iterator[Launcher]:
    """A launcher that ends with the block. Blocks inside it share it, which saves them a start."""
    if outer := _shared.get(None):
        yield outer
        return
    with closing(Launcher()) as launcher:
        token = _shared.set(launcher)
        try:
            yield launcher
        finally:
            _shared.reset(token)
