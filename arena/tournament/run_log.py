"""The run's run.log, which the main process and its workers share."""

import logging
import multiprocessing
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection
from pathlib import Path

from arena.system import LINUX
from arena.system.modes import PRIVATE_FILE


class _QuietFileHandler(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is the store's to report."""


@contextmanager
def run_log(path: Path | None) -> Iterator[logging.Logger]:
    """A logger of this run's own, so that two runs in one process never mix."""
    log = logging.Logger("arena", logging.INFO)
    handler: logging.Handler = logging.NullHandler()
    if path:
        with suppress(OSError):
            path.touch(PRIVATE_FILE)
            handler = _QuietFileHandler(path, encoding="utf-8", errors="backslashreplace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(processName)s %(message)s"))
    log.addHandler(handler)
    try:
        yield log
    finally:
        with suppress(OSError):
            handler.close()


@contextmanager
def handler_for_forked_workers(log: logging.Logger) -> Iterator[logging.Handler | None]:
    """A handler that workers inherit. It needs `fork`, and a `Queue.qsize` that macOS lacks."""
    forks = LINUX and multiprocessing.get_start_method() == "fork"
    if not forks or isinstance(log.handlers[0], logging.NullHandler):
        yield None
        return
    from multiprocessing_logging import MultiProcessingHandler

    handler = MultiProcessingHandler("run.log", log.handlers[0])
    try:
        yield handler
    finally:
        # Its close() waits five seconds for the record of a worker that was killed midway.
        closer = threading.Thread(target=handler.close, daemon=True)
        closer.start()
        closer.join(0.5)


class _PipeAsQueue:
    """Logs through the worker's own pipe, which has no lock that another could die holding."""

    def __init__(self, pipe: Connection) -> None:
        self.put_nowait = pipe.send


def worker_log(inherited: logging.Handler | None, pipe: Connection) -> logging.Logger:
    log = logging.Logger("arena", logging.INFO)
    log.addHandler(inherited or QueueHandler(_PipeAsQueue(pipe)))  # type: ignore[arg-type]
    return log
