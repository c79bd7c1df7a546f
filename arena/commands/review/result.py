"""A review, as data and in words. Losses are points a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill

from tabulate import tabulate

from arena.commands.review.advice import advice, what_it_cost
from arena.commands.review.judge import Judgment
from arena.commands.review.losses import Losses
from arena.records.decision_numbers import why_command
from arena.store.reader import StoredRun
from arena.story.scene import Scene, scene_of
from arena.text.english import counted
from arena.text.printable import WIDTH, one_line

_HABITS_SHOWN = 3
_LEAST_HABIT = 0.25
"""The smallest habit to show, in points a game. Smaller ones are within the expert's own errors."""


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
    """Whether `house` would have given every answer. The store does not say who did give it."""


@dataclass(frozen=True)
class CostlyDecision:
    game: int
    seat: int
    round: int
    event: int
    """How many of the game's events came before the decision."""
    kind: str
    says: str
    loss: float
    """The points that this single decision lost."""
    see: str
    """The `why` command that shows the decision."""
    decision: int
    """Its number among the seat's decisions in that game."""
    scene: Scene


@dataclass(frozen=True)
class Review:
    bot: str
    games: int
    forfeits: int
    """How many games the bot forfeited. Those are not reviewed."""
    loss: float
    advice: list[Advice]
    by_kind: list[KindLoss]
    by_round: list[float]
    costliest: list[CostlyDecision]
    id: str
    late: bool | None
    notes: list[str]


def habits_of(losses: Losses) -> list[Advice]:
    """The costliest habits, each with its cure."""
    habits = [
        (habit, totals)
        for habit, totals in losses.habits.items()
        if losses.mean(totals.repeated_loss) >= _LEAST_HABIT
    ]
    habits.sort(key=lambda item: -item[1].loss)
    return [
        Advice(habit.kind, advice(losses, habit), losses.mean(totals.loss))
        for habit, totals in habits[:_HABITS_SHOWN]
    ]


def summarize(run: StoredRun, bot: int, losses: Losses, forfeits: int) -> Review:
    entry, mean = run.entries[bot], losses.mean
    kinds = sorted(losses.kinds.items(), key=lambda item: -item[1].loss)
    return Review(
        bot=entry.name,
        games=losses.games,
        forfeits=forfeits,
        loss=mean(sum(totals.loss for _, totals in kinds)),
        advice=habits_of(losses),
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
        costliest=[_costly(run, judgment) for judgment in losses.costliest()],
        id=entry.hand_in.id,
        late=entry.hand_in.late,
        notes=list(entry.notes),
    )


def _costly(run: StoredRun, judgment: Judgment) -> CostlyDecision:
    game, turn, appraisal = judgment
    seat, names = turn.decision.seat, [run.names[result.bot] for result in run.result(game).seats]
    return CostlyDecision(
        game=game,
        seat=seat,
        round=turn.view.round,
        event=turn.event,
        kind=turn.decision.kind,
        says=what_it_cost(judgment),
        loss=round(judgment.loss, 3),
        see=why_command(run.folder, names, game, seat, turn.number),
        decision=turn.number,
        scene=scene_of(turn.view, turn.choice, appraisal.estimates),
    )


def describe(review: Review) -> str:
    return "\n".join(_lines(review)) + "\n"


def _lines(review: Review) -> Iterator[str]:
    if review.late:
        yield f"{review.bot} was handed in late."
    yield from (f"Note on {review.bot}: {one_line(note)}" for note in review.notes)
    if review.late or review.notes:
        yield ""
    if not review.games:
        why = (
            "it forfeited every game that it played"
            if review.forfeits
            else "it has played no game yet"
        )
        yield f"There is nothing to review for {review.bot}: {why}."
        return
    left_out = f" Left out: {counted(review.forfeits, 'forfeit')}." if review.forfeits else ""
    if review.loss < _LEAST_HABIT and not any(kind.faults for kind in review.by_kind):
        games = counted(review.games, "game")
        yield f"In {games}, the expert finds nothing to fix in {review.bot}.{left_out}"
        return
    if not review.advice:
        yield f"No habit of {review.bot} costs it much."
    for number, tip in enumerate(review.advice, start=1):
        yield f"{number}. {tip.says} ({tip.loss:.1f} points a game)"
    yield ""
    yield fill(
        f"In {counted(review.games, 'game')}, {review.bot} lost about {review.loss:.1f} points a "
        "game. All figures are the expert's estimates, from what could be known at each decision "
        f"and not from the luck that followed.{left_out}",
        WIDTH,
    )
    yield ""
    yield tabulate(
        [
            [kind.kind, f"{kind.decisions / review.games:.1f}", f"{kind.loss:.2f}", _remark(kind)]
            for kind in review.by_kind
            if round(kind.loss, 2) or kind.faults
        ],
        headers=["Decision", "Times a game", "Points lost", ""],
        disable_numparse=True,
        colalign=("left", "right", "right", "left"),
    )
    by_round = [["Points lost", *review.by_round]]
    rounds = ["Round", *map(str, range(1, len(review.by_round) + 1))]
    yield "\n" + tabulate(by_round, rounds, "plain", floatfmt=".2f")
    if review.costliest:
        yield "\nSome of the decisions that cost the most:"
    for costly in review.costliest:
        yield f"* Game {costly.game}, {costly.says}.\n  See it: {costly.see}"


def _remark(kind: KindLoss) -> str:
    if kind.faults:
        return f"{counted(kind.faults, 'fault')}, played as the passive choice"
    return "always house's answer" if kind.like_house else ""
