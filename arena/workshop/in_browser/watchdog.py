"""Stops a bot that does not answer, and names its line.

A browser has no timer signal and no second thread. But Python keeps asking its host whether Ctrl-C
was pressed, and worker.js says yes ten times a second. Those are the ticks here.

One long call into compiled code, such as `list(permutations(bag))`, hears no tick. Then the page
ends the whole worker, and names the line that it heard of last.
"""

import signal
import sys
import time
from collections.abc import Callable
from math import ceil
from tempfile import gettempdir
from types import CodeType, FrameType
from typing import Any

from arena.host.plain_names import PRIVATE_PREFIX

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
        """`tell` hears of each tick, and of the lines that the bot runs."""
        self._limit, self._tell = seconds, tell
        self._call: FrameType | None = None
        self._spent = self._last_tick = 0.0
        self._monitoring: Any = vars(sys)["monitoring"]  # It is new in Python 3.12.

    def start(self) -> None:
        signal.signal(signal.SIGINT, self._tick)
        time.sleep = _sleep
        monitoring, tool = self._monitoring, self._monitoring.DEBUGGER_ID
        monitoring.use_tool_id(tool, "watchdog")
        monitoring.register_callback(tool, monitoring.events.LINE, self._on_line)
        sys.addaudithook(self._on_audit)

    def _on_audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec" and _is_a_students(code := arguments[0]):
            self._follow_lines(code)

    def _follow_lines(self, code: CodeType) -> None:
        monitoring = self._monitoring
        monitoring.set_local_events(monitoring.DEBUGGER_ID, code, monitoring.events.LINE)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self._follow_lines(constant)

    def _on_line(self, code: CodeType, line: int) -> object:
        self._tell({"place": _place(code, line)})
        return self._monitoring.DISABLE  # Until the next tick, so that a loop keeps its speed.

    def _tick(self, _: int, frame: FrameType | None) -> None:
        self._monitoring.restart_events()
        frames, now = _frames_of_bots(frame), time.monotonic()
        call = frames[-1] if frames else None
        gap = min(now - self._last_tick, self._limit / 2)  # A laptop may have slept.
        self._spent = self._spent + gap if call and call is self._call else 0.0
        self._call, self._last_tick = call, now
        if self._spent < self._limit:
            self._tell({"alive": True})
            return
        own = next((caller for caller in frames if _is_a_students(caller.f_code)), frames[0])
        # The page is told first, since a bare `except:` can swallow the exception.
        self._tell({"stuck": _place(own.f_code, own.f_lineno)})
        raise Stuck


def _is_a_students(code: object) -> bool:
    """Whether code is from a bot's private copy, and not from a library or a built-in bot."""
    return isinstance(code, CodeType) and code.co_filename.startswith(gettempdir())


def _place(code: CodeType, line: int) -> dict[str, Any]:
    return {"path": code.co_filename, "line": line}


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
