"""Ctrl-C, and the signals that end a command as it does: SIGTERM and SIGHUP."""

import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import monotonic

_TERMINATIONS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
_STOPS = [signal.SIGINT, *_TERMINATIONS]
_ECHO_SECONDS = 2


@contextmanager
def _handled(numbers: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    """Handle these signals inside the block. Outside the main thread it does nothing."""
    is_main = threading.current_thread() is threading.main_thread()
    usual = {number: signal.signal(number, handler) for number in numbers if is_main}
    try:
        yield
    finally:
        for number, earlier in usual.items():
            signal.signal(number, earlier)


@contextmanager
def terminated_as_by_ctrl_c() -> Iterator[None]:
    """Let SIGTERM and SIGHUP raise KeyboardInterrupt, unless they are ignored, as under nohup."""
    quiet_until = 0.0

    def interrupt(*_: object) -> None:
        # `timeout` and a closing terminal signal twice, and the second must not stop the clean-up.
        nonlocal quiet_until
        if monotonic() > quiet_until:
            quiet_until = monotonic() + _ECHO_SECONDS
            raise KeyboardInterrupt

    fatal = [number for number in _TERMINATIONS if signal.getsignal(number) is signal.SIG_DFL]
    with _handled(fatal, interrupt):
        yield


@contextmanager
def ctrl_c_postponed() -> Iterator[None]:
    """Act on a Ctrl-C, or a signal that is handled like it, only at the end of the block.

    Python drops an exception that is raised in a fork's hooks, and their locks then stay held.
    """
    numbers = [number for number in _STOPS if callable(signal.getsignal(number))]
    received: list[int] = []
    try:
        with _handled(numbers, lambda number, _: received.append(number)), _blocked(numbers):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _blocked(numbers: Iterable[int]) -> Iterator[None]:
    """Hold signals back. A worker that is not forked inherits this, but no handler."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows and browsers lack it.
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, numbers)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def ignore_ctrl_c() -> None:
    """Leave Ctrl-C to the main process, and die of the other signals. A worker calls this first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in _TERMINATIONS:
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
