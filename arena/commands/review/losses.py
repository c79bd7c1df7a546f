"""Adds up where a bot loses points: by kind of decision, by round and by habit."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from arena.commands.review.judge import Judgment
from engine import Chip, Choice

_COSTLIEST_KEPT = 5
_NEGLIGIBLE = 0.01
"""Points. Choices that are closer than this count as equally good."""


class Habit(NamedTuple):
    """A kind of decision, and the direction in which the bot errs there."""

    kind: str
    instead: bool | str | None
    """The better answer; for options, the book or card that asks; for chips, None."""


@dataclass
class KindTotals:
    decisions: int = 0
    unlike_house: int = 0
    faults: int = 0
    loss: float = 0.0


@dataclass
class HabitTotals:
    by_round: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    by_better_choice: defaultdict[Choice, float] = field(default_factory=lambda: defaultdict(float))
    weighted_risk: float = 0.0

    @property
    def loss(self) -> float:
        return sum(self.by_round.values())

    @property
    def risk(self) -> float:
        """The chance of exploding at which it typically loses these points."""
        return self.weighted_risk / self.loss


class Losses:
    """A bot's losses, summed over its games."""

    def __init__(self) -> None:
        self.games = 0
        self.kinds: defaultdict[str, KindTotals] = defaultdict(KindTotals)
        self.habits: defaultdict[Habit, HabitTotals] = defaultdict(HabitTotals)
        self.chips: defaultdict[Chip, float] = defaultdict(float)
        """The loss where a chip should have been bought, less that where it should not."""
        self._costliest: dict[Habit, list[Judgment]] = {}

    def add_game(self, judgments: list[Judgment], faults: Counter[str]) -> None:
        self.games += 1
        for kind, count in faults.items():
            self.kinds[kind].faults += count
        for one in judgments:
            totals = self.kinds[one.decision.kind]
            totals.decisions += 1
            totals.unlike_house += not one.like_house
            if one.loss > _NEGLIGIBLE:
                totals.loss += one.loss
                self._add_loss(one)

    def _add_loss(self, one: Judgment) -> None:
        habit = _habit_of(one)
        totals = self.habits[habit]
        totals.by_round[one.view.round] += one.loss
        totals.by_better_choice[one.best] += one.loss
        totals.weighted_risk += one.loss * one.view.me.explosion_chance
        if isinstance(one.chosen, tuple) and isinstance(one.best, tuple):
            for sign, basket in ((1, one.best), (-1, one.chosen)):
                for chip in basket:
                    self.chips[chip] += sign * one.loss
        # Two of a habit at most, or five of one sort would crowd out all else.
        self._costliest[habit] = nlargest(2, [*self._costliest.get(habit, []), one], key=_loss)

    def in_round(self, round: int) -> float:
        return sum(habit.by_round.get(round, 0.0) for habit in self.habits.values())

    def costliest(self) -> list[Judgment]:
        kept = (one for some in self._costliest.values() for one in some)
        return nlargest(_COSTLIEST_KEPT, kept, key=_loss)


def _loss(one: Judgment) -> float:
    return one.loss


def _habit_of(one: Judgment) -> Habit:
    kind = one.decision.kind
    if kind in ("buy", "place_extra"):
        return Habit(kind, None)
    if isinstance(one.best, bool | str):
        return Habit(kind, one.best)
    return Habit(kind, one.decision.source)
