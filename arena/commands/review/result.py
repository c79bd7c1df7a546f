"""A review, as data and in words. Losses are points a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill

from tabulate import tabulate

from arena.commands.review.advice import advice, moment
from arena.commands.review.losses import Losses
from arena.store.reader import StoredRun
from arena.system.shell import command
from arena.text.english import counted
from arena.text.printable import one_line

_HABITS_SHOWN = 3
_LEAST_HABIT, _LEAST_MOMENT = 0.25, 0.5
"""Points a game, and points. Smaller losses are within the expert's own errors."""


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
    event: int
    """How many of the game's events came before it."""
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
    id: str
    late: bool | None
    notes: list[str]


def summarize(run: StoredRun, bot: int, losses: Losses, forfeits: int) -> Review:
    def mean(total: float) -> float:
        return round(total / (losses.games or 1), 3)

    entry = run.entries[bot]
    habits = sorted(losses.habits.items(), key=lambda item: -item[1].loss)[:_HABITS_SHOWN]
    kinds = sorted(losses.kinds.items(), key=lambda item: -item[1].loss)
    return Review(
        bot=entry.name,
        games=losses.games,
        forfeits=forfeits,
        loss=mean(sum(totals.loss for _, totals in kinds)),
        advice=[
            Advice(habit.kind, advice(losses, habit), mean(totals.loss))
            for habit, totals in habits
            if mean(totals.loss) >= _LEAST_HABIT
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
                one.event,
                one.decision.kind,
                moment(one),
                round(one.loss, 3),
                command("replay", run.folder, one.game),
            )
            for one in losses.costliest()
            if one.loss >= _LEAST_MOMENT
        ],
        id=entry.hand_in.id,
        late=entry.hand_in.late,
        notes=list(entry.notes),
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
    if review.loss < _LEAST_HABIT and not any(one.faults for one in review.by_kind):
        games = counted(review.games, "game")
        yield f"In {games}, the expert finds nothing to fix in {review.bot}.{left_out}"
        return
    if not review.advice:
        yield f"No habit of {review.bot} costs as much as {_LEAST_HABIT} points a game."
    for number, one in enumerate(review.advice, start=1):
        yield f"{number}. {one.says} ({one.loss:.1f} points a game)"
    yield ""
    yield fill(
        f"In {counted(review.games, 'game')}, {review.bot} lost about {review.loss:.1f} points a "
        "game. All figures are the expert's estimates, from what could be known at each decision "
        f"and not from the luck that followed.{left_out}",
        96,
    )
    yield ""
    yield tabulate(
        [
            [one.kind, f"{one.decisions / review.games:.1f}", f"{one.loss:.2f}", _remark(one)]
            for one in review.by_kind
            if round(one.loss, 2) or one.faults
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
    yield from (f"* Game {one.game}, {one.says}.\n  See it: {one.see}" for one in review.costliest)


def _remark(kind: KindLoss) -> str:
    if kind.faults:
        return f"{counted(kind.faults, 'fault')}, played as the passive choice"
    return "always house's answer" if kind.like_house else ""
