"""Starts a bot's process: a new Python that has never held a seed, a game or another bot."""

import os
import site
import sys
from pathlib import Path
from subprocess import PIPE, Popen

from arena.errors import ArenaError
from arena.system import PORTABLE_SWITCH

_ROOT = Path(__file__).resolve().parents[2]

PACKAGES = tuple(_ROOT / name for name in ("arena", "bots", "engine"))

# Only these packages come from the root: in a checkout, results/ lies beside them.
_BOOTSTRAP = """
import sys
sys.path[:] = [sys.argv.pop(), *filter(None, sys.path)]
import bots, arena.host.serve
del sys.path[0]
arena.host.serve.main()
"""

# What Python needs to start and to find its libraries. All else could be a secret.
_PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_ONE_THREAD = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMEXPR", "NUMBA", "RAYON")


def _environment(home: str, temp: str) -> dict[str, str]:
    libraries = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return {
        **{name: os.environ[name] for name in (*_PASSED_ON, PORTABLE_SWITCH) if name in os.environ},
        **{f"{library}_NUM_THREADS": "1" for library in _ONE_THREAD},
        **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), home),
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), temp),
        "NUMBA_CACHE_DIR": home,  # Beside the source, its cache would be lost after each game.
        "MPLBACKEND": "Agg",  # No window opens.
        "VECLIB_MAXIMUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",  # Or each thread would reserve 64 MB.
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONPATH": os.pathsep.join(str(Path(path).resolve()) for path in libraries if path),
        "PYTHONUSERBASE": site.getuserbase(),
    }


def launch(inherited: int | None, home: str, temp: str) -> "Popen[bytes]":
    try:
        return Popen(
            [sys.executable, "-c", _BOOTSTRAP, str(_ROOT)],
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            bufsize=0,
            env=_environment(home, temp),
            pass_fds=() if inherited is None else (inherited,),
        )
    except OSError as error:
        raise ArenaError(f"A bot's process cannot start: {error.strerror}. Lower --jobs.") from None
