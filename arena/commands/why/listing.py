"""A seat's decisions in one game, for a user to choose one from."""

from dataclasses import dataclass

from tabulate import tabulate

from arena.commands.review.advice import what_it_did
from arena.commands.review.judge import LEAST_LOSS, judge
from arena.commands.why.moment import SeatRecord


@dataclass(frozen=True)
class ListedDecision:
    decision: int
    round: int
    kind: str
    says: str
    loss: float
    fault: str
    is_fault_unsure: bool


@dataclass(frozen=True)
class DecisionList:
    """A seat's decisions in one game, to choose one from."""

    decisions: list[ListedDecision]

    @staticmethod
    def of(record: SeatRecord) -> "DecisionList":
        losses = {
            judgment.turn.number: judgment.loss for judgment in judge(record.game, record.turns)
        }
        listed = []
        for turn in record.turns[: record.forfeited_at]:  # After that, it was not asked.
            found, loss = record.faults.get(turn.number), round(losses.get(turn.number, 0.0), 3)
            fault = (str(found.fault), not found.is_certain) if found else ("", False)
            where = turn.number, turn.view.round, turn.decision.kind
            listed.append(ListedDecision(*where, what_it_did(turn), loss, *fault))
        return DecisionList(listed)


def describe_list(listed: DecisionList) -> str:
    rows = [
        (
            row.decision,
            row.round,
            row.says,
            f"{row.loss:.1f}" if row.loss >= LEAST_LOSS else "",
            row.fault and ("perhaps a fault" if row.is_fault_unsure else "fault"),
        )
        for row in listed.decisions
    ]
    headers = ["Decision", "Round", "What it did", "Points lost", ""]
    sides = "right", "right", "left", "right", "left"
    table = tabulate(rows, headers, disable_numparse=True, colalign=sides)
    return f"{table}\n\nTo see one of them, add its number to this command.\n"
