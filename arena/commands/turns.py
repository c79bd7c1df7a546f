"""Jobs that are started in several threads of one process take turns.

Bots that are loaded in this process share its working folder, `random`, `sys.path` and imports,
so two jobs at once would change each other's games.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_TURNS = {os.getpid(): RLock()}
"""A lock for each process id, because a fork must not wait for a thread that it does not have."""


@contextmanager
def in_turn() -> Iterator[None]:
    with _TURNS.setdefault(os.getpid(), RLock()):
        yield
