"""A review, for the terminal."""

from collections.abc import Iterator
from textwrap import fill

from tabulate import tabulate

from arena.output.review import KindLoss, Review
from arena.output.wording import counted


def describe(review: Review) -> str:
    return "\n".join(_lines(review)) + "\n"


def _lines(review: Review) -> Iterator[str]:
    if not review.games:
        why = "it forfeited every game" if review.forfeits else "it has played no game yet"
        yield f"There is nothing to review for {review.bot}: {why}."
        return
    if not review.advice:
        yield f"The expert finds nothing to mend in {review.bot}."
    for number, advice in enumerate(review.advice, start=1):
        yield f"{number}. {advice.says} ({advice.loss:.1f} points a game)"
    left_out = f" Left out: {counted(review.forfeits, 'forfeit')}." if review.forfeits else ""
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
        ],
        headers=["Decision", "Times a game", "Points lost", ""],
        disable_numparse=True,
        colalign=("left", "right", "right", "left"),
    )
    yield "\nRound      " + "".join(f"{n + 1:6}" for n in range(len(review.by_round)))
    yield "Points lost" + "".join(f"{loss:6.2f}" for loss in review.by_round)
    if review.costliest:
        yield "\nAmong its costliest decisions:"
    for moment in review.costliest:
        yield f"* Game {moment.game}, {moment.says}.\n  See it: {moment.see}"


def _remark(kind: KindLoss) -> str:
    if kind.faults:
        return f"{counted(kind.faults, 'fault')}, played as the passive choice"
    return "always house's answer" if kind.like_house else ""
