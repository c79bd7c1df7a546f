"""Compares bots by the pieces of code that they share."""

from collections import Counter
from collections.abc import Collection, Sequence
from operator import ge
from typing import NamedTuple

from arena.copies.fingerprints import Place, pieces_of
from arena.entries.entry import Entry

_FEW_OWNERS = 3
"""A piece that more bots than this have counts for less, in proportion."""
_TELLING = ((0.85, 6, 35), (0.75, 14, 14), (0.6, 35, 35), (0.3, 60, 60))
"""A match is telling if it reaches any of these rows of share, weight and pieces. A smaller
share will do if it is more code."""
_SMALL_BOT = 14
"""A bot with fewer pieces has its share scaled down, so that one shared line is no full match."""


class CodeMatch(NamedTuple):
    share: float
    """The share of the smaller bot's code that both have. Padding a copy does not lower it."""
    weight: float
    """The shared pieces, each counted by its rarity."""
    pieces: int

    @property
    def is_telling(self) -> bool:
        return any(all(map(ge, self, least)) for least in _TELLING)


class CodeComparison:
    """Compares bots by their index in `entries`, without the pieces that the class was `given`."""

    def __init__(self, entries: Sequence[Entry], given: Collection[bytes]) -> None:
        self._places = [
            {piece: place for piece, place in pieces_of(entry).items() if piece not in given}
            for entry in entries
        ]
        self._pieces = list(map(frozenset, self._places))
        # Equal bots count once, so that many copies do not make their code common.
        owners = Counter(piece for pieces in set(self._pieces) for piece in pieces)
        self._weights = {piece: min(1, _FEW_OWNERS / count) for piece, count in owners.items()}
        self._totals = list(map(self._weigh, self._pieces))

    def _weigh(self, pieces: frozenset[bytes]) -> float:
        return sum(map(self._weights.__getitem__, pieces))

    def match(self, first: int, second: int) -> CodeMatch:
        shared = self._pieces[first] & self._pieces[second]
        if not shared:
            return CodeMatch(0, 0, 0)
        weight = self._weigh(shared)
        share = min(1, weight / min(self._totals[first], self._totals[second]))
        size = min(len(self._pieces[first]), len(self._pieces[second]), _SMALL_BOT)
        return CodeMatch(share * size / _SMALL_BOT, weight, len(shared))

    def lines(self, first: int, second: int) -> list[tuple[Place, Place]]:
        """Return the pairs of lines that match, the strongest evidence first."""
        weights: dict[tuple[Place, Place], float] = {}
        for piece, place in self._places[first].items():
            if twin := self._places[second].get(piece):
                weights[place, twin] = weights.get((place, twin), 0) + self._weights[piece]
        return sorted(weights, key=lambda places: -weights[places])
