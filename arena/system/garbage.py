"""Python's garbage collector, in the processes that are ours to tune."""

import atexit
import gc


def collect_seldom() -> None:
    """Look for cycles less often: imports and games make thousands of objects, and few cycles."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)  # Or Python would search all our caches as it ends.
