"""Carries the workers' records to the run's log."""

import logging
import multiprocessing
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection

from arena.system import LINUX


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
