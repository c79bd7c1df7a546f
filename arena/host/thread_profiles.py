"""Runs cProfile with a profile for each thread.

Up to Python 3.11 a profile sees only its own thread. Since then it sees all, but takes their calls
for one stack, so that any other thread muddles its times.
"""

import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from cProfile import Profile
from threading import get_ident
from typing import Any


class ThreadProfiles:
    def __init__(self) -> None:
        self._main = Profile()
        self._others: defaultdict[object, Profile] = defaultdict(Profile)

    def finish(self) -> list[Any]:
        """Stop, and return the entries of all threads. A call that is under way counts so far."""
        self._main.disable()
        profiles = list(self._others.values())
        for profile in profiles:
            profile.disable()
        # Unlike pstats, `getstats` tells two lambdas on one line apart.
        return [entry for profile in (self._main, *profiles) for entry in profile.getstats()]

    if sys.version_info < (3, 12):

        def run(self, function: Callable[..., object], *arguments: object) -> object:
            usual = threading.getprofile()
            threading.setprofile(lambda *_: self._others[object()].enable())
            try:
                return self._main.runcall(function, *arguments)
            finally:
                threading.setprofile(usual)

    else:

        def run(self, function: Callable[..., object], *arguments: object) -> object:
            self._main.enable()
            try:
                register, tool = sys.monitoring.register_callback, sys.monitoring.PROFILER_ID
                events = sys.monitoring.get_events(tool)
                sys.monitoring.set_events(tool, 0)  # No call may be half seen during the change.
                for event in filter(None, vars(sys.monitoring.events).values()):
                    if callback := register(tool, event, None):
                        register(tool, event, self._by_thread(callback))
                sys.monitoring.set_events(tool, events)
                return function(*arguments)
            finally:
                self._main.disable()

        def _by_thread(self, callback: Callable[..., object]) -> Callable[..., object]:
            main, others, name = get_ident(), self._others, callback.__name__

            def forward(*event: object) -> object:
                if get_ident() == main:
                    return callback(*event)
                return getattr(others[get_ident()], name)(*event)

            return forward
