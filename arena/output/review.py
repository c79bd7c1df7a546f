"""A review as its JSON, its text and the report have it. Losses are points a game."""

from dataclasses import dataclass

from arena.analysis.losses import Losses
from arena.output import coaching
from arena.output.wording import command
from arena.store.reader import StoredRun

_HABITS_SHOWN = 3


@dataclass(frozen=True)
class Advice:
    kind: str
    says: str
    loss: float


@dataclass(frozen=True)
class KindLoss:
    kind: str
    decisions: int
    loss: float
    faults: int
    like_house: bool
    """Every answer was house's. The store does not say who gave it."""


@dataclass(frozen=True)
class Moment:
    game: int
    seat: int
    round: int
    kind: str
    says: str
    loss: float
    """Of this one decision."""
    see: str


@dataclass(frozen=True)
class Review:
    bot: str
    games: int
    forfeits: int
    """The games that were left out."""
    loss: float
    advice: list[Advice]
    by_kind: list[KindLoss]
    by_round: list[float]
    costliest: list[Moment]


def summarize(run: StoredRun, bot: int, losses: Losses, forfeits: int) -> Review:
    def mean(total: float) -> float:
        return round(total / (losses.games or 1), 3)

    habits = sorted(losses.habits.items(), key=lambda item: -item[1].loss)[:_HABITS_SHOWN]
    kinds = sorted(losses.kinds.items(), key=lambda item: -item[1].loss)
    return Review(
        bot=run.names[bot],
        games=losses.games,
        forfeits=forfeits,
        loss=mean(sum(totals.loss for _, totals in kinds)),
        advice=[
            Advice(habit.kind, coaching.advice(losses, habit), mean(totals.loss))
            for habit, totals in habits
        ],
        by_kind=[
            KindLoss(
                kind,
                totals.decisions,
                mean(totals.loss),
                totals.faults,
                like_house=not (totals.unlike_house or totals.faults),
            )
            for kind, totals in kinds
        ],
        by_round=[mean(losses.in_round(n + 1)) for n in range(run.reference["rounds"])],
        costliest=[
            Moment(
                one.game,
                one.decision.seat,
                one.view.round,
                one.decision.kind,
                coaching.moment(one),
                round(one.loss, 3),
                command("replay", run.folder, one.game),
            )
            for one in losses.costliest()
        ],
    )
