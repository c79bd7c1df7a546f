"""Explains the exceptions of a bot that has met a limit: on processes, threads or its stack."""

import linecache
import re
from types import CodeType

from arena.host.recursion import DEEP, depth_hint, overflow_hint, recursing
from arena.host.tracebacks import Call, within
from arena.system import IN_A_BROWSER
from arena.system.refusals import is_refusal

GO_ON_AT_HOME = (
    " Do without it, or go on at home: press Save, install the arena and what the bot needs on a "
    "computer, and run `arena check bot.py`."
)
_NO_PROCESSES = (
    " A bot may use threads, but no processes, nor the locks and queues that processes share. Use "
    "a plain loop: a ThreadPool works too, but is no faster, as the time of all threads counts."
)
_NO_PROGRAMS = " A bot may use threads, but no processes, so it cannot start another program."
_NO_ROOM = (
    " All of each thread's stack counts towards --memory. Start fewer threads, or ask "
    "threading.stack_size for less."
)
_MULTIPROCESSING = re.compile(
    r"[/\\](?:multiprocess(?:ing)?[/\\](?!pool\.py|dummy)|loky[/\\]|futures[/\\]process\.py)"
)
"""Matches the files that work with processes. A pool of threads uses `pool.py` too."""
_SUBPROCESS = re.compile(r"[/\\]subprocess\.py$")
_FORK = re.compile(r"\bfork(?:pty)?\(")
_SPAWN = re.compile(r"\b(?:posix_spawn|spawn[lv]|exec[lv])p?e?\(")


def limit_hint(error: BaseException, calls: list[Call], folder: str) -> str:
    """Return a hint if the error comes from one of these limits. `calls` is its traceback."""
    if isinstance(error, RecursionError | MemoryError):
        innermost = (code for code, _ in calls[-DEEP:])
        functions = recursing((code.co_name, _is_own(code, folder)) for code in innermost)
        if functions and isinstance(error, RecursionError):
            return overflow_hint(functions)
        return depth_hint(functions) if functions and len(calls) >= DEEP else ""
    if type(error) is RuntimeError and error.args == ("can't start new thread",):
        return f" The browser's Python has no threads.{GO_ON_AT_HOME}" if IN_A_BROWSER else _NO_ROOM
    return _process_hint(calls, folder) if calls and is_refusal(error) else ""


def _process_hint(calls: list[Call], folder: str) -> str:
    for code, _ in reversed(calls):
        if _is_own(code, folder):
            break
        if _MULTIPROCESSING.search(code.co_filename):
            return _NO_PROCESSES
        if _SUBPROCESS.search(code.co_filename):
            return _NO_PROGRAMS
    code, line = calls[-1]  # The functions of `os` have no frame of their own.
    text = linecache.getline(code.co_filename, line or 0)
    return _NO_PROCESSES if _FORK.search(text) else _NO_PROGRAMS if _SPAWN.search(text) else ""


def _is_own(code: CodeType, folder: str) -> bool:
    return bool(within(folder, code.co_filename))
