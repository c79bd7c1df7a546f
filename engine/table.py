"""The public state of a game, with what is still to be done on it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.board import FIRST_ROUND_ON_SALE
from engine.chips import BOX, STARTING_BAG, Chip, Chips
from engine.decision import Decision
from engine.effect import Card, the
from engine.events import RawEvent
from engine.lineup import Lineup
from engine.luck import Luck
from engine.options import Option
from engine.player import Player

Action = Callable[..., None]
"""A module's function or an effect's method, never a closure: `(table, player, *arguments)`."""

Step = tuple[Action, int, tuple[Any, ...]]
"""An action, a seat and immutable arguments. It can be compared, shared and pickled."""

Snapshot = tuple[Any, ...]
"""A table at one moment, without its luck and log. See `Table.freeze`."""

PLAYERS, LINEUP, ROUND, CARDS_SEEN, SUPPLY, ON_SALE, DECISION, ASKED = range(8)

NO_CARD: Card = the(Card)


class Result(NamedTuple):
    """By seat. Places count from 1, and tied players share the better one."""

    scores: tuple[int, ...]
    places: tuple[int, ...]


class Table:
    """Containers are replaced, not changed, so that snapshots can share them."""

    __slots__ = (
        "answer",
        "asked",
        "card",
        "cards_seen",
        "decision",
        "lineup",
        "log",
        "luck",
        "on_sale",
        "order",
        "phase",
        "players",
        "result",
        "round",
        "steps",
        "supply",
    )

    def __init__(self, snapshot: Snapshot, luck: Luck) -> None:
        self.players = [Player(*frozen) for frozen in snapshot[PLAYERS]]
        self.lineup: Lineup = snapshot[LINEUP]
        self.round: int = snapshot[ROUND]
        self.cards_seen: tuple[str, ...] = snapshot[CARDS_SEEN]
        self.supply: dict[Chip, int] = snapshot[SUPPLY]
        self.on_sale: Chips = snapshot[ON_SALE]
        self.decision: Decision | None = snapshot[DECISION]
        self.asked: tuple[int, ...] = snapshot[ASKED]  # Who answers in secret, this beat.
        self.answer: Step | None = snapshot[8]  # What is done with the decision's choice.
        self.steps: list[Step] = list(snapshot[9])  # The last is next.
        self.phase: int = snapshot[10]
        self.result: Result | None = snapshot[11]

        self.card = Card.deck[self.cards_seen[-1]] if self.cards_seen else NO_CARD
        self.order = self.turn_order()
        self.luck = luck
        self.log: list[RawEvent] = []

    @staticmethod
    def laid_out(lineup: Lineup, luck: Luck) -> Table:
        """The table before round 1."""
        seats = lineup.rules.players
        players = tuple(Player(seat).freeze() for seat in range(seats))
        supply = {chip: count - seats * STARTING_BAG.count(chip) for chip, count in BOX.items()}
        return Table((players, lineup, 0, (), supply, (), None, (), None, (), 0, None), luck)

    def freeze(self) -> Snapshot:
        return (
            tuple(map(Player.freeze, self.players)),
            self.lineup,
            self.round,
            self.cards_seen,
            self.supply,
            self.on_sale,
            self.decision,
            self.asked,
            self.answer,
            tuple(self.steps),
            self.phase,
            self.result,
        )

    def turn_order(self) -> list[Player]:
        start = (self.round - 1) % len(self.players)
        return self.players[start:] + self.players[:start]

    def neighbor(self, player: Player, offset: int) -> Player:
        """+1 is to the left, -1 to the right."""
        return self.players[(player.seat + offset) % len(self.players)]

    def restock(self, chip: Chip, change: int) -> None:
        before = self.supply[chip]
        self.supply = {**self.supply, chip: before + change}
        if not (before and before + change):
            self.open_shop()

    def open_shop(self) -> None:
        self.on_sale = tuple(
            chip
            for chip, left in self.supply.items()
            if left
            and chip.color != "white"
            and self.round >= FIRST_ROUND_ON_SALE.get(chip.color, 1)
        )

    def next(self, action: Action, player: Player, *arguments: object) -> None:
        """Do this before whatever is already pending."""
        self.steps.append((action, player.seat, arguments))

    def each(self, action: Action, *arguments: object) -> None:
        """Do this next for every player, from the start player on."""
        for player in reversed(self.order):
            self.steps.append((action, player.seat, arguments))

    def each_for_card(self, hook: str) -> None:
        if hook in self.card.hooks:
            self.each(getattr(self.card, hook))

    def ask(self, decision: Decision, action: Action, *arguments: object) -> None:
        """Go on with `action(table, player, choice, *arguments)`. A step ends with this."""
        if len(decision.choices) > 1:
            self.decision = decision
            self.answer = (action, decision.seat, arguments)
        else:
            action(self, self.players[decision.seat], decision.choices[0], *arguments)

    def resolve(self, decision: Decision, choice: object) -> None:
        assert self.answer is not None
        action, seat, arguments = self.answer
        self.decision = self.answer = None
        told = str(choice) if type(choice) is Option else choice
        self.log.append(("choice", seat, decision.kind, told))
        action(self, self.players[seat], choice, *arguments)
