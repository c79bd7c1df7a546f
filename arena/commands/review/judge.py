"""Compares one seat's decisions with the expert's estimates."""

from collections.abc import Iterable
from typing import NamedTuple

from arena.story.retrace import Turn
from bots.expert.appraisal import Appraiser
from engine import Choice, Decision, View
from engine.board import ROUNDS
from engine.chips import W3

LEAST_LOSS = 0.5
"""A decision that loses fewer points than this is within the expert's own errors."""

_REAL_GAIN = {
    "should_draw": 0.6,
    "buy": 0.65,
    "after_explosion": 0.4,
    "spend_rubies": 1.9,
    "use_flask": 1.1,
}
"""What a simple bot really gains for each point of the expert's estimate, which assumes expert play
afterwards. `benchmarks/review_estimates.py` checks these."""


class Appraisal(NamedTuple):
    """The expert's view of one decision, by what was known then. Later luck plays no part."""

    choices: tuple[Choice, ...]
    estimates: list[float]
    """Each choice's final points, less those of the best choice."""
    for_the_win: int | None = None
    """In the last round, the index of what the expert itself plays, to win and not for points."""

    @property
    def best(self) -> Choice:
        return self.choices[self.estimates.index(0)]

    def loss(self, choice: Choice) -> float:
        index = self.choices.index(choice)
        return 0.0 if index == self.for_the_win else abs(self.estimates[index])


class Judge:
    """Appraises one seat's decisions in one game. They must come in the order of play."""

    def __init__(self) -> None:
        self._for_points, self._for_the_win = Appraiser(for_the_win=False), Appraiser()

    def appraise(self, view: View, decision: Decision, asked: Iterable[Choice]) -> Appraisal:
        """Only the losses of the `asked` choices are wanted, which often saves a second search."""
        choices, worths = decision.choices, self._for_points.worth(view, decision)
        gain, most = _REAL_GAIN.get(decision.kind, 1.0), max(worths)
        appraisal = Appraisal(choices, [gain * (worth - most) for worth in worths])
        if view.round < ROUNDS or not any(map(appraisal.loss, asked)):
            return appraisal
        return appraisal._replace(for_the_win=choices.index(self._for_the_win.best(view, decision)))


def is_a_safe_draw(view: View, decision: Decision, choice: object) -> bool:
    """Whether it drew where even a white 3 is safe. The expert need not be asked about that."""
    room = view.me.white_limit - view.me.white_total
    return decision.kind == "should_draw" and bool(choice) and room >= W3.value


class Judgment(NamedTuple):
    game: int
    turn: Turn
    appraisal: Appraisal

    @property
    def loss(self) -> float:
        return self.appraisal.loss(self.turn.choice)


def judge(game: int, turns: Iterable[Turn], expert: Judge | None = None) -> list[Judgment]:
    """Judge one seat's turns, except for its safe draws."""
    expert = expert or Judge()
    return [
        Judgment(game, turn, expert.appraise(turn.view, turn.decision, [turn.choice]))
        for turn in turns
        if not is_a_safe_draw(turn.view, turn.decision, turn.choice)
    ]
