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
"""An answer is unusual if at most this share of the class gives it."""
_LEAST_SHARE = 0.9
_FEWEST_SAME, _FEWEST_UNEXPLAINED = 20, 20
_FEWEST_OF_ONE_KIND = 75
"""Two people may hit on one small rule, so agreement in only one kind of decision must be wider."""


class PlayMatch(NamedTuple):
    same: int = 0
    unusual: int = 0
    """The number of situations in which either bot gave an unusual answer."""
    is_telling: bool = False

    @property
    def share(self) -> float:
        return self.same / self.unusual if self.unusual else 0.0


class PlayComparison:
    """Compares bots by their index in `answers`. What `house` or a starter says does not count."""

    def __init__(
        self,
        situations: Sequence[Situation],
        answers: Sequence[Answers],
        starters: Sequence[Answers],
    ) -> None:
        self._answers = answers
        self._kinds = [decision.kind for _, decision in situations]
        # Bots that play alike count once, so that many copies do not make an answer usual.
        styles = list(dict.fromkeys(answers))
        known = [
            *starters,
            tuple(decision.read(house.choose(view, decision)) for view, decision in situations),
            tuple(map(_commonest, zip(*styles, strict=True))),
        ]
        self._unexplained = cache(PlainRules(situations, known).unexplained)
        # Below, an answer is a pair: the situation's number and the choice.
        usual = {answer for style in known[:-1] for answer in enumerate(style)}
        self._counts = Counter(answer for style in styles for answer in enumerate(style))
        most_bots = max(2, _UNUSUAL * len(styles))
        usual.update(answer for answer, count in self._counts.items() if count > most_bots)
        # Sets are kept as the bits of a number, because a class of 300 has 45,000 pairs.
        bits = {answer: 1 << bit for bit, answer in enumerate(self._counts)}
        unusual = [
            [answer for answer in enumerate(style) if answer[1] is not None and answer not in usual]
            for style in answers
        ]
        self._situation_bits = [sum(1 << number for number, _ in given) for given in unusual]
        self._answer_bits = [sum(bits[answer] for answer in given) for given in unusual]

    def match(self, bot: int, other: int) -> PlayMatch:
        match = PlayMatch(
            (self._answer_bits[bot] & self._answer_bits[other]).bit_count(),
            (self._situation_bits[bot] | self._situation_bits[other]).bit_count(),
        )
        if match.share < _LEAST_SHARE or match.same < _FEWEST_SAME:
            return match
        unexplained = self.unexplained(bot, other)
        kinds = {self._kinds[number] for number in unexplained}
        is_wide = len(kinds) > 1 or match.same >= _FEWEST_OF_ONE_KIND
        return match._replace(is_telling=is_wide and len(unexplained) >= _FEWEST_UNEXPLAINED)

    def unexplained(self, bot: int, other: int) -> list[int]:
        """Return the situations with a shared answer that no plain rule gives, rarest first."""
        first, second = self._answers[bot], self._answers[other]
        numbers = sorted(self._unexplained(first) & self._unexplained(second))
        shared = (number for number in numbers if first[number] == second[number])
        return sorted(shared, key=lambda number: self._counts[number, first[number]])


def _commonest(answers: Sequence[int | None]) -> int:
    return mode([answer for answer in answers if answer is not None] or [0])
