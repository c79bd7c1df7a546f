"""Jobs that are started in several threads of one process take turns.

Bots that are loaded in this process share its working folder, `random`, `sys.path` and imports,
so two jobs at once would change each other's games.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from arena.system.thread_lock import ThreadLock

_TURN = ThreadLock()


@contextmanager
def in_turn() -> Iterator[None]:
    with _TURN.held():
        yield
