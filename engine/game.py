"""A game: the public table, plus its secrets, which are the seed and this beat's answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, overload

from engine.chance import Chance
from engine.decision import SHOULD_DRAW, Decision, IllegalChoice, MaybeNone
from engine.events import Event, RawEvent, to_dicts
from engine.flow import brewing, opening
from engine.flow.round import advance
from engine.game_setup import setup_for
from engine.rules import RANDOM, Books, Rules, book_numbers
from engine.table import Result, Snapshot, Table
from engine.view import SeatContext, View

Chooser = Callable[[View, Decision], object]


class Game:
    """One game. `decision` says who must choose among what, and `apply` answers it."""

    __slots__ = (
        "_contexts",
        "_first_round",
        "_snapshot",
        "_stopping",
        "_table",
        "_waiting",
        "decision",
    )

    decision: Decision | MaybeNone
    """None once the game is over."""

    def __init__(self, rules: Rules, seed: int | str) -> None:
        chance = Chance(seed, rules.players)
        if RANDOM in rules.books.values():
            dealt = {
                color: number or chance.book(color, book_numbers(color))
                for color, number in rules.books.items()
            }
            rules = replace(rules, books=Books(dealt))
        table = Table.initial(setup_for(rules), chance)
        opening.log_start(table)
        self._start(table)

    @staticmethod
    def _from_table(table: Table) -> Game:
        game = Game.__new__(Game)
        game._start(table)
        return game

    @staticmethod
    def _from_snapshot(snapshot: Snapshot, seed: int, seat: int) -> Game:
        """Build a game from a snapshot, with a new seed. In a beat, `seat` answers first."""
        game = Game._from_table(
            Table(snapshot, Chance(seed, len(snapshot.players), snapshot.round))
        )
        if seat in game._waiting:
            game._waiting.remove(seat)
            game._waiting.append(seat)
            game.decision = SHOULD_DRAW[seat]
        return game

    def _start(self, table: Table) -> None:
        self._table = table
        self._first_round = max(table.round, 1)
        self._contexts = [
            SeatContext(table.chance.seed_for_bot(player.seat)) for player in table.players
        ]
        self._stopping: tuple[int, ...] = ()  # Who has answered this beat with "stop".
        self._waiting: list[int] = []  # Who has yet to answer this beat; the last is asked now.
        self._advance()

    def _advance(self) -> None:
        table = self._table
        advance(table)
        self._snapshot: Snapshot | None = None
        if table.asked:
            self._waiting = list(table.asked[::-1])
            self.decision = SHOULD_DRAW[table.asked[0]]
        else:
            self.decision = table.decision

    def apply(self, choice: object) -> None:
        """Answer the decision and play on to the next. An illegal answer changes nothing."""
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
        self._advance()

    def view(self, seat: int) -> View:
        """What `seat` knows now. It stays as it is when the game goes on."""
        if seat < 0:
            raise IndexError(f"there is no seat {seat}")
        snapshot = self._snapshot
        if snapshot is None:
            snapshot = self._snapshot = self._table.snapshot()
        return View(snapshot, seat, self._contexts[seat])

    def copy(self) -> Game:
        """An independent game, in which the same draws, rolls and cards will come."""
        clone = Game._from_table(Table(self._table.snapshot(), self._table.chance.copy()))
        clone._table.log = self._table.log.copy()
        clone._first_round = self._first_round
        clone._contexts = [context.copy() for context in self._contexts]
        clone._stopping = self._stopping
        clone._waiting = self._waiting.copy()
        clone.decision = self.decision
        return clone

    __copy__ = copy

    @overload
    def play_out(
        self, choose: Chooser | Sequence[Chooser], until: Literal["game"] = "game"
    ) -> Result: ...

    @overload
    def play_out(
        self, choose: Chooser | Sequence[Chooser], until: Literal["round"]
    ) -> Result | None: ...

    def play_out(
        self,
        choose: Chooser | Sequence[Chooser],
        until: Literal["round", "game"] = "game",
    ) -> Result | None:
        """Play to the end, or to the next round's first decision.

        `choose(view, decision)` answers for every seat. A list holds one such player for each.
        """
        if until not in ("round", "game"):
            raise ValueError(f'until is "round" or "game", not {until!r}')
        table = self._table
        seats = len(table.players)
        players = [choose] * seats if callable(choose) else list(choose)
        if not all(map(callable, players)):
            raise TypeError(
                f"a player is called as player(view, decision), and {choose!r} holds something "
                "else; arena.load(bot) makes a player of a bot"
            )
        if len(players) != seats:
            raise ValueError(f"the game has {seats} seats, but the list has {len(players)} players")
        stop_at = table.round + 1 if until == "round" else None
        while (decision := self.decision) is not None and table.round != stop_at:
            self.apply(players[decision.seat](self.view(decision.seat), decision))
        return table.result

    @property
    def rules(self) -> Rules:
        """The rules of this game, with random books replaced by those that were dealt."""
        return self._table.setup.rules

    @property
    def round(self) -> int:
        return self._table.round

    @property
    def result(self) -> Result | MaybeNone:
        """The scores and places, or None until the game is over."""
        return self._table.result

    @property
    def events(self) -> list[Event]:
        """All that has happened in public, as dicts. Built anew on each use."""
        return to_dicts(self._table.log, self._first_round)

    @property
    def raw_events(self) -> list[RawEvent]:
        """The events as tuples. For the arena: not part of the public interface."""
        return self._table.log

    @property
    def beat(self) -> tuple[int, ...]:
        """The seats that answer this beat. For the arena: not part of the public interface."""
        return self._table.asked
