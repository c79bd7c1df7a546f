"""Compares bots by the pieces of code that they share."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from arena.entries.entry import Entry
from arena.entries.fingerprints import Place, pieces_of

_FEW_OWNERS = 3
"""A piece that more bots have counts for less, in proportion."""
_LEAST_WEIGHT = 14
_TELLING = ((0.75, _LEAST_WEIGHT), (0.6, 35), (0.3, 60))
"""Shares and weights. A smaller share will do if it is more code."""


class CodeMatch(NamedTuple):
    share: float
    """Of the smaller bot's code, so that padding does not lower it."""
    weight: float
    """The shared pieces, each counted by its rarity."""

    @property
    def is_telling(self) -> bool:
        return any(self.share >= share and self.weight >= weight for share, weight in _TELLING)


class CodeComparison:
    """Bots go by their index in `entries`. The pieces that the class was `given` do not count."""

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

    def match(self, one: int, other: int) -> CodeMatch:
        weight = self._weigh(self._pieces[one] & self._pieces[other])
        # Or a bot of one line would be wholly inside many others.
        smaller = max(_LEAST_WEIGHT, min(self._totals[one], self._totals[other]))
        return CodeMatch(min(1, weight / smaller), weight)

    def lines(self, one: int, other: int) -> list[tuple[Place, Place]]:
        """Return the lines that match, those that tell most first."""
        found: dict[tuple[Place, Place], float] = {}
        for piece, place in self._places[one].items():
            if twin := self._places[other].get(piece):
                found[place, twin] = found.get((place, twin), 0) + self._weights[piece]
        return sorted(found, key=lambda places: -found[places])
