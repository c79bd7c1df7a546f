"""Feeds an executor from the schedule, and hands the games on in the order of their numbers."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby, islice

from arena.records.games import PlayedGame
from arena.seats.retries import Retries
from arena.tournament.batch import Batch
from arena.tournament.executor import Executor
from arena.tournament.schedule import Fixture
from arena.tournament.withdrawals import Withdrawals

_BATCH_SECONDS = 0.3
_FIRST_BATCH = 4
_LARGEST_BATCH = 100
_SHARE_OF_PLAYED = 0.1
"""One batch for each worker adds up to at most this share of the games so far. A job may stop at
any game, and what was played beyond it is wasted."""
_BATCHES_AHEAD = 10
"""How many of the largest batches each worker may play ahead. One slow game holds up the storing of
later ones, which wait in memory."""


class Runner:
    def __init__(
        self,
        fixtures: Iterator[Fixture],
        done: int,
        executor: Executor,
        withdrawals: Withdrawals,
        retries: Retries,
    ) -> None:
        self._executor = executor
        # Copies, since the runner is ahead of its caller by the games that a deadline holds back.
        self._withdrawals, self._retries = deepcopy(withdrawals), deepcopy(retries)
        self._next = done + 1
        self._batches = self._cut(fixtures)
        self._pending: dict[int, Fixture] = {}  # Submitted, and not yet handed on.
        self._finished: dict[int, PlayedGame] = {}  # Played, and waiting for earlier games.
        self._batch_size = _FIRST_BATCH
        self._longest = _LARGEST_BATCH  # A group's batch may be longer.

    def games(self) -> Iterator[list[PlayedGame]]:
        """Yield the games in order, a few at a time. While it waits, it yields empty lists."""
        self._feed()
        while self._pending:
            arrived = self._executor.collect()
            self._adapt_batch_size(arrived)
            self._finished.update((game.number, game) for game in arrived)
            due = list(self._take_due())
            self._feed()
            yield due

    def _cut(self, fixtures: Iterator[Fixture]) -> Iterator[tuple[Fixture, ...]]:
        for group, members in groupby(fixtures, key=lambda fixture: fixture.group):
            while batch := tuple(islice(members, self._batch_size if group is None else None)):
                yield batch

    def _adapt_batch_size(self, arrived: list[PlayedGame]) -> None:
        if arrived:
            spent = sum(game.seconds for game in arrived)
            fitting = _BATCH_SECONDS * len(arrived) / max(spent, 1e-6)
            share = _SHARE_OF_PLAYED * self._next / max(self._executor.workers, 1)
            size = min(fitting, share, 2 * self._batch_size, _LARGEST_BATCH)
            self._batch_size = int(max(_FIRST_BATCH, size))

    def _feed(self) -> None:
        workers = self._executor.workers
        while self._executor.busy < 2 * workers:
            games_ahead = max(_BATCHES_AHEAD * _LARGEST_BATCH, 3 * self._longest)
            if len(self._pending) >= games_ahead * workers:
                return
            fixtures = next(self._batches, None)
            if fixtures is None:
                return
            self._longest = max(self._longest, len(fixtures))
            self._pending.update((fixture.number, fixture) for fixture in fixtures)
            self._submit(fixtures)

    def _submit(self, fixtures: tuple[Fixture, ...]) -> None:
        withdrawn = frozenset(self._withdrawals.withdrawn)
        self._executor.submit(Batch(fixtures, withdrawn, deepcopy(self._retries)))

    def _take_due(self) -> Iterator[PlayedGame]:
        while (game := self._finished.get(self._next)) is not None:
            if not (
                self._withdrawals.agree_with(game) and self._retries.allow(game.result.retries)
            ):
                self._play_again(game)
                return
            del self._finished[self._next], self._pending[self._next]
            self._withdrawals.add(game.result)
            self._retries.add(game.result.retries)
            self._next += 1
            yield game

    def _play_again(self, due: PlayedGame) -> None:
        """Submit again the games whose worker did not yet know of a withdrawal or a retry."""
        stale = sorted(
            number
            for number, game in self._finished.items()
            if game is due
            or self._withdrawals.seated_a_withdrawn_bot(game)
            or not self._retries.allow(game.result.retries)
        )
        for number in stale:
            del self._finished[number]
        self._submit(tuple(self._pending[number] for number in stale))
