"""Stops a bot that does not answer, and names its line.

A browser has no timer signal and no second thread. But Python asks its host for a Ctrl-C all the
time, and worker.js answers yes ten times a second. Those are the ticks here.
"""

import signal
import time
from collections.abc import Callable
from math import ceil
from types import FrameType
from typing import Any

from arena.host.our_packages import BUILT_IN_FOLDER
from arena.host.plain_names import PRIVATE_PREFIX
from arena.host.tracebacks import within

_TICKS_A_SECOND = 10
_BUILT_IN = str(BUILT_IN_FOLDER)
_LEAST_SECONDS = 5
_SLOWER = 5
"""How many times as long as a contest's computer a browser may need."""


def seconds_for_an_answer(time_limit: float) -> int:
    """A bot may spend a whole game's time on one answer."""
    return max(_LEAST_SECONDS, ceil(_SLOWER * time_limit))


class Stuck(KeyboardInterrupt):
    """Ends a job as Ctrl-C would, so that it is not taken for one more fault."""


class Watchdog:
    def __init__(self, seconds: int, tell: Callable[[dict[str, Any]], None]) -> None:
        """`tell` hears of each tick. If they cease, the page ends the whole worker."""
        # Ticks are counted, not timed, so that a laptop's sleep is not held against a bot.
        self._most_ticks, self._tell = seconds * _TICKS_A_SECOND, tell
        self._call: FrameType | None = None
        self._ticks = 0
        signal.signal(signal.SIGINT, self._tick)
        time.sleep = _sleep

    def _tick(self, _: int, frame: FrameType | None) -> None:
        frames = _frames_of_bots(frame)
        call = frames[-1] if frames else None
        self._ticks = self._ticks + 1 if call and call is self._call else 0
        self._call = call
        if self._ticks < self._most_ticks:
            self._tell({"alive": True})
            return
        # A built-in bot that it calls is among the frames, but is not its author's to fix.
        own = next((it for it in frames if not within(_BUILT_IN, it.f_code.co_filename)), frames[0])
        # The page is told first, since a bare `except:` can swallow the exception.
        self._tell({"stuck": {"path": own.f_code.co_filename, "line": own.f_lineno}})
        raise Stuck


def _frames_of_bots(frame: FrameType | None) -> list[FrameType]:
    """The running functions that are a bot's, the innermost first."""
    frames = []
    while frame:
        if str(frame.f_globals.get("__name__")).startswith(PRIVATE_PREFIX):
            frames.append(frame)
        frame = frame.f_back
    return frames


def _sleep(seconds: Any) -> None:
    """Wait in Python, since the browser's own `sleep` hears no tick."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
