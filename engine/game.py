"""A game: the public table, plus the seed and this beat's answers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from engine import books, cards  # noqa: F401  (importing them fills the shelf and the deck)
from engine.decision import SHOULD_DRAW, Decision, IllegalChoice
from engine.events import Event, RawEvent, spell_out
from engine.flow import brewing, opening
from engine.flow.round import run_on
from engine.lineup import lineup_for
from engine.luck import Luck
from engine.rules import RANDOM, Books, Rules
from engine.table import PLAYERS, ROUND, Result, Snapshot, Table
from engine.view import Desk, View


class Game:
    """`decision` says who must choose among what, and `apply` runs on to the next real choice."""

    __slots__ = (
        "_desks",
        "_first_round",
        "_snapshot",
        "_stopping",
        "_table",
        "_waiting",
        "decision",
    )

    decision: Decision | None
    """None once the game is over."""

    def __init__(self, rules: Rules, seed: int | str) -> None:
        luck = Luck(seed, rules.players)
        if RANDOM in rules.books.values():
            dealt = {color: number or luck.book(color) for color, number in rules.books.items()}
            rules = replace(rules, books=Books(dealt))
        table = Table.laid_out(lineup_for(rules), luck)
        opening.tell_setup(table)
        self._sit_down(table)

    @staticmethod
    def _at(table: Table) -> Game:
        game = Game.__new__(Game)
        game._sit_down(table)
        return game

    @staticmethod
    def _imagine(snapshot: Snapshot, seed: int, seat: int) -> Game:
        """The table with new secrets. In a beat, `seat` answers first."""
        game = Game._at(Table(snapshot, Luck(seed, len(snapshot[PLAYERS]), snapshot[ROUND])))
        if seat in game._waiting:
            game._waiting.remove(seat)
            game._waiting.append(seat)
            game.decision = SHOULD_DRAW[seat]
        return game

    def _sit_down(self, table: Table) -> None:
        self._table = table
        self._first_round = max(table.round, 1)
        self._desks = [Desk(table.luck.seed_for_bot(player.seat)) for player in table.players]
        self._stopping: tuple[int, ...] = ()  # Who has answered this beat with "stop".
        self._waiting: list[int] = []  # Who has yet to answer this beat; the last is asked now.
        self._run_on()

    def _run_on(self) -> None:
        table = self._table
        run_on(table)
        self._snapshot: Snapshot | None = None
        if table.asked:
            self._waiting = list(table.asked[::-1])
            self.decision = SHOULD_DRAW[table.asked[0]]
        else:
            self.decision = table.decision

    def apply(self, choice: object) -> None:
        """Answer the decision. An answer that means no choice raises, and changes nothing."""
        decision = self.decision
        if decision is None:
            raise IllegalChoice("the game is over")
        waiting = self._waiting
        if waiting:
            if choice is False or (choice is not True and not decision.read(choice)):
                self._stopping += (decision.seat,)
            waiting.pop()
            if waiting:
                self.decision = SHOULD_DRAW[waiting[-1]]
                return
            brewing.reveal(self._table, self._stopping)
            self._stopping = ()
        else:
            self._table.resolve(decision, decision.choices[decision.read(choice)])
        self._run_on()

    def view(self, seat: int) -> View:
        """What `seat` knows now. It stays as it is when the game goes on."""
        if seat < 0:
            raise IndexError(f"there is no seat {seat}")
        snapshot = self._snapshot
        if snapshot is None:
            snapshot = self._snapshot = self._table.freeze()
        return View(snapshot, seat, self._desks[seat])

    def copy(self) -> Game:
        """An independent game with the same luck to come."""
        twin = Game._at(Table(self._table.freeze(), self._table.luck.copy()))
        twin._table.log = self._table.log.copy()
        twin._first_round = self._first_round
        twin._desks = [desk.copy() for desk in self._desks]
        twin._stopping = self._stopping
        twin._waiting = self._waiting.copy()
        twin.decision = self.decision
        return twin

    def __copy__(self) -> Game:
        return self.copy()

    def play_out(
        self,
        choose: Callable[[View, Decision], object],
        until: Literal["round", "game"] = "game",
    ) -> Result | None:
        """Let `choose` answer for every seat, to the end or to the next round's first decision."""
        if until not in ("round", "game"):
            raise ValueError(f'until is "round" or "game", not {until!r}')
        table = self._table
        stop_at = table.round + 1 if until == "round" else None
        while (decision := self.decision) is not None and table.round != stop_at:
            self.apply(choose(self.view(decision.seat), decision))
        return table.result

    @property
    def rules(self) -> Rules:
        """With the books that were dealt, if any were left to chance."""
        return self._table.lineup.rules

    @property
    def round(self) -> int:
        return self._table.round

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self._table.result

    @property
    def events(self) -> list[Event]:
        """All that has happened in public, as dicts. Built anew on each use."""
        return spell_out(self._table.log, self._first_round)

    @property
    def raw_events(self) -> list[RawEvent]:
        """The same as tuples, for the arena; not part of the public surface."""
        return self._table.log

    @property
    def beat(self) -> tuple[int, ...]:
        """The seats that answer this beat, for the arena; not part of the public surface."""
        return self._table.asked
