"""Compares one seat's stored decisions with the expert's estimates."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.records.games import GameResult
from arena.store.reader import StoredRun
from arena.story.retrace import stored_decisions
from bots import house
from bots.expert.appraisal import Appraiser
from engine import Choice, Decision, View
from engine.chips import W3

_REAL_GAIN = {
    "should_draw": 0.6,
    "buy": 0.65,
    "after_explosion": 0.4,
    "spend_rubies": 1.4,
    "use_flask": 1.2,
}
"""What a simple bot really gains for each point of the expert's estimate, which assumes expert play
afterwards. `benchmarks/review_estimates.py` checks these."""


class Judgment(NamedTuple):
    game: int
    event: int
    """How many of the game's events came before the decision."""
    view: View
    decision: Decision
    chosen: Choice
    best: Choice
    loss: float
    """The final points that the choice lost, by what was known then. Later luck plays no part."""
    like_house: bool


def judge(run: StoredRun, stored: GameResult, seat: int) -> Iterator[Judgment]:
    appraiser = Appraiser(for_the_win=False)
    for game, decision, choice in stored_decisions(run, stored, [seat]):
        view, choices = game.view(seat), decision.choices
        best, loss = assess(appraiser, view, decision, choice)
        yield Judgment(
            stored.number,
            len(game.raw_events),
            view,
            decision,
            choices[choices.index(choice)],
            best,
            loss,
            like_house=house.choose(view, decision) == choice,
        )


def assess(
    appraiser: Appraiser, view: View, decision: Decision, choice: object
) -> tuple[Choice, float]:
    """Return the expert's choice, and the points that `choice` loses against it."""
    if decision.kind == "should_draw" and choice and _far_from_exploding(view):
        return True, 0.0
    worths = appraiser.worth(view, decision)
    gap = max(worths) - worths[decision.choices.index(choice)]
    return decision.choices[worths.index(max(worths))], gap * _REAL_GAIN.get(decision.kind, 1.0)


def _far_from_exploding(view: View) -> bool:
    """Whether even a white 3 is safe. The expert draws there too, so it need not be asked."""
    return view.me.white_limit - view.me.white_total >= W3.value
