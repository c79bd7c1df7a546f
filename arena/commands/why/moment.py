"""One decision of a game in memory: the turns before it, and the expert's view of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from arena.commands.review.judge import Appraisal, Judge, judge
from arena.entries.entry import Entry
from arena.errors import UsageError
from arena.records.faults import FORFEITS, Fault
from arena.records.games import Incident
from arena.story.retrace import Turn, turn_at, turns_with_fault
from arena.text.english import counted
from arena.tournament.settings import Settings


class FaultAt(NamedTuple):
    fault: Fault
    is_certain: bool
    """False if the passive choice here may have been the bot's own answer."""


@dataclass(frozen=True)
class SeatRecord:
    """How one seat played a game, whether that is stored in a run or has just been played."""

    entry: Entry
    """The bot. It has no code if it was a function in a run, or its author was forgotten."""
    place: str
    """The bot as its user can name it to another command, or ""."""
    caveat: str
    """What a user must know before they edit the bot and repeat the command."""
    is_users_own: bool
    seat: int
    settings: Settings
    game: int
    deal: int
    all_turns: Sequence[Turn]
    """The turns of every seat."""
    incidents: Sequence[Incident]

    @cached_property
    def turns(self) -> list[Turn]:
        return [turn for turn in self.all_turns if turn.decision.seat == self.seat]

    @cached_property
    def faults(self) -> dict[int, FaultAt]:
        """The faults, by the numbers of their decisions."""
        faults: dict[int, FaultAt] = {}
        for incident in self.incidents:
            turns = turns_with_fault(self.turns, incident)
            is_certain = len(turns) == incident.count
            faults |= {turn.number: FaultAt(incident.fault, is_certain) for turn in turns}
        for incident in self.incidents:
            if first := turn_at(self.turns, self.seat, incident.event):
                faults[first.number] = FaultAt(incident.fault, is_certain=True)
        return faults

    @property
    def forfeited_at(self) -> int | None:
        forfeits = (
            number for number, found in self.faults.items() if found.fault.cause in FORFEITS
        )
        return next(forfeits, None)

    def moment(self, number: int) -> "Moment":
        if not 1 <= number <= len(self.turns):
            raise UsageError(
                f"There is no decision {number}: {self.entry.name} had "
                f"{counted(len(self.turns), 'decision')} in that game, counted from 1."
            )
        earlier, turn, expert = self.turns[: number - 1], self.turns[number - 1], Judge()
        judge(self.game, earlier, expert)  # So that its estimates are exactly those of the review.
        return Moment(
            self, earlier, turn, expert.appraise(turn.view, turn.decision, turn.decision.choices)
        )


@dataclass(frozen=True)
class Moment:
    record: SeatRecord
    earlier: Sequence[Turn]
    """The seat's earlier turns."""
    turn: Turn
    appraisal: Appraisal
