"""The interface of whatever plays batches, and the executor that plays them in this process."""

from collections import deque
from collections.abc import Iterator
from time import monotonic
from typing import Protocol

from arena.records.games import PlayedGame
from arena.tournament.batch import Batch, BatchPlayer, Plan

REPORT_EVERY = 0.1
"""Seconds for which finished games are gathered before they are handed on."""


class Executor(Protocol):
    """Plays batches. Every game comes back once, in any order, whatever becomes of a worker."""

    @property
    def workers(self) -> int: ...

    @property
    def parallelism(self) -> int:
        """How many workers have a core to themselves."""

    @property
    def busy(self) -> int:
        """How many batches are submitted and not finished."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> list[PlayedGame]:
        """Return the games finished since the last call, waiting a moment if there are none."""

    def close(self) -> None:
        """Stop at once."""


def in_chunks(games: Iterator[PlayedGame]) -> Iterator[list[PlayedGame]]:
    chunk = []
    due = monotonic() + REPORT_EVERY
    for game in games:
        chunk.append(game)
        if monotonic() > due:
            yield chunk
            chunk, due = [], monotonic() + REPORT_EVERY
    if chunk:
        yield chunk


class InlineExecutor:
    """Plays trusted bots in the calling process, where debuggers and profilers see them."""

    workers = parallelism = 1

    def __init__(self, plan: Plan) -> None:
        self._player = BatchPlayer(plan)
        self._batches: deque[Iterator[list[PlayedGame]]] = deque()

    @property
    def busy(self) -> int:
        return len(self._batches)

    def submit(self, batch: Batch) -> None:
        self._batches.append(in_chunks(self._player.play(batch)))

    def collect(self) -> list[PlayedGame]:
        chunk = next(self._batches[0], []) if self._batches else []
        if self._batches and not chunk:
            self._batches.popleft()
        return chunk

    def close(self) -> None:
        self._player.close()
