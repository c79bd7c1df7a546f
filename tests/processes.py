"""Looks at the processes that a test has started."""

import psutil


def is_running(process):
    """Whether a `psutil.Process` is alive. A zombie is not, though it still has its id."""
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
