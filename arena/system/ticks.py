"""Interrupts a bot's process at short intervals of its CPU time. Off Linux its watchdog does."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arena.system import LINUX

_INTERVAL = 0.01


@contextmanager
def ticking(tick: Callable[[], None]) -> Iterator[None]:
    """Call `tick` in the main thread while the block runs, unless the bot uses that timer."""
    if not LINUX or signal.getsignal(signal.SIGPROF) not in (signal.SIG_DFL, _ignore):
        yield
        return
    signal.signal(signal.SIGPROF, lambda *_: tick())
    signal.siginterrupt(signal.SIGPROF, False)  # Compiled code may not expect to be interrupted.
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL, _INTERVAL)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, _ignore)


def _ignore(*_: object) -> None:
    """Ignore a tick that was still on its way. By default it would end the process."""
