"""Adds up where a bot loses points: by kind of decision, by round and by habit."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from arena.commands.review.judge import Judgment
from engine import Chip, Choice

_COSTLIEST_KEPT = 5
_NEGLIGIBLE = 0.01
"""Choices that are closer than this many points count as equally good."""


class Habit(NamedTuple):
    """A kind of decision, and the direction in which the bot errs there."""

    kind: str
    instead: bool | str | None
    """The better answer if it is a bool or a word, else the book or card that asks. None for a
    choice among chips."""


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
        """The chance of exploding at which the bot typically loses these points."""
        return self.weighted_risk / self.loss


class Losses:
    """A bot's losses, summed over its games."""

    def __init__(self) -> None:
        self.games = 0
        self.kinds: defaultdict[str, KindTotals] = defaultdict(KindTotals)
        self.habits: defaultdict[Habit, HabitTotals] = defaultdict(HabitTotals)
        self.chips: defaultdict[Chip, float] = defaultdict(float)
        """For each chip, the points lost by not buying it, less those lost by buying it."""
        self._costliest: dict[Habit, list[Judgment]] = {}

    def add_game(self, judgments: list[Judgment], faults: Counter[str]) -> None:
        self.games += 1
        for kind, count in faults.items():
            self.kinds[kind].faults += count
        for judgment in judgments:
            totals = self.kinds[judgment.decision.kind]
            totals.decisions += 1
            totals.unlike_house += not judgment.like_house
            if judgment.loss > _NEGLIGIBLE:
                totals.loss += judgment.loss
                self._add_loss(judgment)

    def _add_loss(self, judgment: Judgment) -> None:
        habit = _habit_of(judgment)
        totals = self.habits[habit]
        totals.by_round[judgment.view.round] += judgment.loss
        totals.by_better_choice[judgment.best] += judgment.loss
        totals.weighted_risk += judgment.loss * judgment.view.me.explosion_chance
        if isinstance(judgment.chosen, tuple) and isinstance(judgment.best, tuple):
            for sign, basket in ((1, judgment.best), (-1, judgment.chosen)):
                for chip in basket:
                    self.chips[chip] += sign * judgment.loss
        # Keep two for each habit, or a single habit would crowd out all the others.
        self._costliest[habit] = nlargest(2, [*self._costliest.get(habit, []), judgment], key=_loss)

    def in_round(self, round: int) -> float:
        return sum(habit.by_round.get(round, 0.0) for habit in self.habits.values())

    def costliest(self) -> list[Judgment]:
        return nlargest(_COSTLIEST_KEPT, chain(*self._costliest.values()), key=_loss)


def _loss(judgment: Judgment) -> float:
    return judgment.loss


def _habit_of(judgment: Judgment) -> Habit:
    kind = judgment.decision.kind
    if kind in ("buy", "place_extra"):
        return Habit(kind, None)
    if isinstance(judgment.best, bool | str):
        return Habit(kind, judgment.best)
    return Habit(kind, judgment.decision.source)
