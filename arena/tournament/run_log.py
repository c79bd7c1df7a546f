"""The run's run.log, which the main process and its workers share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.system.modes import PRIVATE_FILE


class _QuietFileHandler(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Ignore a failed write. If the disk is full, the store reports it."""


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
