"""Compares bots by the unusual answers that they share."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import mode
from typing import NamedTuple

from arena.copies.plain_rules import PlainRules
from arena.copies.situations import Answers, Situation
from bots import house

_UNUSUAL = 1 / 3
"""The largest share of the class that may give an answer which still counts."""
_LEAST_SHARE = 0.9
_FEWEST_SAME, _FEWEST_UNEXPLAINED = 20, 20


class PlayMatch(NamedTuple):
    same: int = 0
    unusual: int = 0
    """The situations in which either bot gave an unusual answer."""
    is_telling: bool = False

    @property
    def share(self) -> float:
        return self.same / self.unusual if self.unusual else 0.0


class PlayComparison:
    """Bots go by their index in `answers`. What `house` or a starter answers does not count."""

    def __init__(
        self,
        situations: Sequence[Situation],
        answers: Sequence[Answers],
        starters: Sequence[Answers],
    ) -> None:
        self._answers = answers
        # Bots that play alike count once, so that many copies do not make an answer usual.
        styles = list(dict.fromkeys(answers))
        known = [
            *starters,
            tuple(decision.read(house.choose(view, decision)) for view, decision in situations),
            tuple(map(_commonest, zip(*styles, strict=True))),
        ]
        self._unexplained = cache(PlainRules(situations, known).unexplained)
        usual = {one for own in known[:-1] for one in enumerate(own)}
        self._counts = counts = Counter(one for own in styles for one in enumerate(own))
        usual.update(one for one, count in counts.items() if count > max(2, _UNUSUAL * len(styles)))
        # Sets are kept as the bits of a number, because a class of 300 has 45,000 pairs.
        bits = {one: 1 << bit for bit, one in enumerate(counts)}
        unusual = [
            [one for one in enumerate(own) if one[1] is not None and one not in usual]
            for own in answers
        ]
        self._situation_bits = [sum(1 << number for number, _ in own) for own in unusual]
        self._answer_bits = [sum(bits[one] for one in own) for own in unusual]

    def match(self, one: int, other: int) -> PlayMatch:
        match = PlayMatch(
            (self._answer_bits[one] & self._answer_bits[other]).bit_count(),
            (self._situation_bits[one] | self._situation_bits[other]).bit_count(),
        )
        if match.share < _LEAST_SHARE or match.same < _FEWEST_SAME:
            return match
        return match._replace(is_telling=len(self.unexplained(one, other)) >= _FEWEST_UNEXPLAINED)

    def unexplained(self, one: int, other: int) -> list[int]:
        """Return the situations with a shared answer that no plain rule gives, rarest first."""
        first, second = self._answers[one], self._answers[other]
        odd = sorted(self._unexplained(first) & self._unexplained(second))
        shared = (number for number in odd if first[number] == second[number])
        return sorted(shared, key=lambda number: self._counts[number, first[number]])


def _commonest(answers: Sequence[int | None]) -> int:
    return mode([answer for answer in answers if answer is not None] or [0])
