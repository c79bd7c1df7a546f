"""The server's child processes. Each is a new Python, and ends when the server does."""

import gc
import logging
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from arena.errors import ArenaError
from arena.system.confinement import die_with_parent, start_watchdog
from arena.system.garbage import collect_seldom
from arena.system.interrupts import ctrl_c_postponed, ignore_ctrl_c
from arena.text.printable import printable

TRY_LATER = 75
"""The exit status of a job that the contest file or the machine kept from its work."""
RETRY_SECONDS = 30

log = logging.getLogger("arena.server")


class _Printable(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Printable("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    for name in (log.name, "waitress"):
        logging.getLogger(name).addHandler(handler)
        logging.getLogger(name).propagate = False  # Waitress gives the root a handler too.
    log.setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It reports every short queue.


class Job:
    def __init__(self, work: Callable[..., None], *arguments: Any, niceness: int = 0) -> None:
        self.niceness = niceness
        spawn = multiprocessing.get_context("spawn")
        self._process = spawn.Process(target=_main, args=(os.getpid(), niceness, work, arguments))
        with ctrl_c_postponed():
            self._process.start()

    @property
    def status(self) -> int | None:
        """The exit status, or None while it works."""
        return self._process.exitcode

    def end(self) -> None:
        self._process.kill()
        self._process.join()


class Worker(Job):
    """A job that takes one task after another, so that only the first waits for Python to start."""

    def __init__(self, work: Callable[..., None], *arguments: Any, niceness: int) -> None:
        """`work` is given an iterator of the tasks, and then the `arguments`."""
        self.pipe, its_end = multiprocessing.Pipe()
        with its_end:
            super().__init__(_work_on_tasks, work, its_end, arguments, niceness=niceness)

    def give(self, task: object) -> None:
        with suppress(OSError):  # `status` will say that it has died.
            self.pipe.send(task)

    def has_finished_a_task(self) -> bool:
        """Whether its task is done. This says so only once for each task."""
        with suppress(EOFError, OSError):
            return self.pipe.poll() and bool(self.pipe.recv())
        return False

    def end(self) -> None:
        super().end()
        self.pipe.close()


def _work_on_tasks(work: Callable[..., None], pipe: Connection, arguments: Any) -> None:
    def tasks() -> Iterator[Any]:
        with suppress(EOFError):
            while True:
                yield pipe.recv()
                pipe.send(True)

    work(tasks(), *arguments)


def _main(parent: int, niceness: int, work: Callable[..., None], arguments: Any) -> None:
    ignore_ctrl_c()
    die_with_parent()
    start_watchdog(parent, lambda: None)
    if not ((server := multiprocessing.parent_process()) and server.is_alive()):
        return
    multiprocessing.set_start_method(None, force=True)  # A run starts its workers as usual.
    if sys.platform != "win32":
        os.nice(niceness)
    start_logging()
    gc.freeze()
    collect_seldom()
    try:
        work(*arguments)
    except (ArenaError, OSError) as error:
        log.error("%s It will be tried again.", error)
        sys.exit(TRY_LATER)
