"""The stacks of a bot's process: how large it may make them, and the report if one overflows."""

import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from arena.system import LINUX
from arena.system.after_import import after_import

_SIGNAL_STACK_BYTES = 1 << 16
_SS_DISABLE = 2


def allow_large_stacks(memory: int) -> None:
    """From now on, a request for more stack than `memory` bytes allow gets as much as they do."""
    after_import("threading", partial(_adapt_threads, memory))
    if sys.platform == "win32":
        return
    import resource

    set_limit = resource.setrlimit

    def at_most(limit: int, most: int) -> int:
        return limit if 0 <= limit < most else most  # Infinity is -1 on Linux.

    usual, hard = resource.getrlimit(resource.RLIMIT_STACK)
    most = at_most(hard, memory)

    def setrlimit(which: int, limits: tuple[int, int], /) -> None:
        if which != resource.RLIMIT_STACK:
            return set_limit(which, limits)
        soft, _ = limits  # The hard limit stays, since the next game could not raise it again.
        with suppress(ValueError, OSError):  # macOS may refuse any change.
            set_limit(which, (at_most(int(soft), most), most))
        return None

    setrlimit(resource.RLIMIT_STACK, (usual, most))
    vars(resource)["setrlimit"] = setrlimit


def _adapt_threads(memory: int, threading: Any) -> None:
    set_size, run = threading.stack_size, threading.Thread._bootstrap_inner

    def stack_size(size: int = 0, /) -> object:
        # All of a thread's stack counts as memory, used or not. A sixth leaves room for the bot's
        # data, and for the stacks of threads that are still ending as the next one starts.
        return set_size(min(size, memory // 6))

    threading.stack_size = stack_size
    if LINUX:
        threading.Thread._bootstrap_inner = lambda thread: _with_signal_stack(partial(run, thread))


def _with_signal_stack(run: Callable[[], None]) -> None:
    """Run a new thread with the spare stack that `faulthandler` needs to report an overflow."""
    import ctypes

    spare = ctypes.create_string_buffer(_SIGNAL_STACK_BYTES)
    sigaltstack = ctypes.CDLL(None).sigaltstack
    sigaltstack(struct.pack("PiN", ctypes.addressof(spare), 0, len(spare)), None)
    try:
        run()
    finally:
        sigaltstack(struct.pack("PiN", 0, _SS_DISABLE, 0), None)
