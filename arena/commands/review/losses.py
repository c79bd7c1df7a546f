"""Adds up where a bot loses points: by kind of decision, by round and by habit."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from arena.commands.review.judge import LEAST_LOSS, Judgment, judge
from arena.records.games import Incident
from arena.story.retrace import Turn, turns_with_fault
from bots import house
from engine import KINDS, Choice

FAULT = "fault"
"""The `instead` of a `Habit` that consists of faults, and not of bad choices."""

_COSTLIEST_KEPT = 5
_NEGLIGIBLE = 0.01
"""Choices that are closer than this many points count as equally good."""


_ByRound = defaultdict[int, float]


def _by_round() -> _ByRound:
    return defaultdict(float)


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
    by_round: _ByRound = field(default_factory=_by_round)
    cures: defaultdict[Choice, _ByRound] = field(default_factory=lambda: defaultdict(_by_round))
    """What each better choice would have gained, by round. For buying, these are single chips, and
    one that should not have been bought counts below zero."""
    weighted_risk: float = 0.0
    costliest: list[Judgment] = field(default_factory=list)
    """Only two are kept, or a single habit would crowd out all the others."""

    def add(self, judgment: Judgment) -> None:
        view, chosen, best = judgment.turn.view, judgment.turn.choice, judgment.appraisal.best
        self.by_round[view.round] += judgment.loss
        self.weighted_risk += judgment.loss * view.me.explosion_chance
        self.costliest = nlargest(2, [*self.costliest, judgment], key=_loss)
        signs: list[tuple[Choice, int]] = [(best, 1)]
        if isinstance(chosen, tuple) and isinstance(best, tuple):
            signs = [*((chip, 1) for chip in best), *((chip, -1) for chip in chosen)]
        for cure, sign in signs:
            self.cures[cure][view.round] += sign * judgment.loss

    @property
    def loss(self) -> float:
        return sum(self.by_round.values())

    @property
    def repeated_loss(self) -> float:
        """The loss without the two costliest decisions, which alone make no habit."""
        return self.loss - sum(map(_loss, self.costliest))

    @property
    def risk(self) -> float:
        """The chance of exploding at which the bot typically loses these points."""
        return self.weighted_risk / self.loss

    def gain_from(self, cure: Choice) -> float:
        return sum(self.cures[cure].values())

    def round_for(self, cures: Collection[Choice]) -> int | None:
        """The costliest round of those in which each of these cures would have helped."""
        rounds = [
            round
            for round in self.by_round
            if all(self.cures[cure][round] * self.gain_from(cure) > 0 for cure in cures)
        ]
        return max(rounds, key=self.by_round.__getitem__, default=None)


class Losses:
    """A bot's losses, summed over its games."""

    def __init__(self) -> None:
        self.games = 0
        self.kinds: defaultdict[str, KindTotals] = defaultdict(KindTotals)
        self.habits: defaultdict[Habit, HabitTotals] = defaultdict(HabitTotals)

    def add_game(self, game: int, turns: Sequence[Turn], incidents: Sequence[Incident]) -> None:
        """Add the turns and the faults of one seat."""
        self.games += 1
        faulty = {
            turn.number for incident in incidents for turn in turns_with_fault(turns, incident)
        }
        for incident in incidents:
            self.kinds[incident.kind].faults += incident.count
        for view, decision, choice, *_ in turns:
            totals = self.kinds[decision.kind]
            totals.decisions += 1
            totals.unlike_house += house.choose(view, decision) != choice
        for judgment in judge(game, turns):
            if judgment.loss > _NEGLIGIBLE:
                kind, is_faulty = judgment.turn.decision.kind, judgment.turn.number in faulty
                self.kinds[kind].loss += judgment.loss
                self.habits[Habit(kind, FAULT) if is_faulty else _habit_of(judgment)].add(judgment)

    def mean(self, total: float) -> float:
        """A total of these games, as points a game."""
        return round(total / (self.games or 1), 3)

    def in_round(self, round: int) -> float:
        return sum(habit.by_round.get(round, 0.0) for habit in self.habits.values())

    def costliest(self, kinds: Collection[str] = KINDS) -> list[Judgment]:
        """The costliest choices of these kinds that were no faults."""
        habits = (habit for habit in self.habits if habit.kind in kinds and habit.instead != FAULT)
        own = (self.habits[habit] for habit in habits)
        kept = (judgment for totals in own for judgment in totals.costliest)
        costly = (judgment for judgment in kept if judgment.loss >= LEAST_LOSS)
        return nlargest(_COSTLIEST_KEPT, costly, key=_loss)


def _loss(judgment: Judgment) -> float:
    return judgment.loss


def _habit_of(judgment: Judgment) -> Habit:
    decision, best = judgment.turn.decision, judgment.appraisal.best
    if decision.kind in ("buy", "place_extra"):
        return Habit(decision.kind, None)
    return Habit(decision.kind, best if isinstance(best, bool | str) else decision.source)
