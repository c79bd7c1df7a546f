"""The public state of a game, and the stack of steps that are still to be done."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.board import FIRST_ROUND_ON_SALE
from engine.chance import Chance
from engine.chips import BOX, STARTING_BAG, Chip, Chips
from engine.decision import Decision
from engine.effect import Card, instance_of
from engine.events import RawEvent
from engine.game_setup import GameSetup
from engine.options import Option
from engine.player import Player, as_tuples

Action = Callable[..., None]
"""Called as `(table, player, *arguments)`. A function or an effect's method, never a closure."""

Step = tuple[Action, int, tuple[Any, ...]]
"""An action, a seat and immutable arguments. It can be compared, shared and pickled."""

NO_CARD: Card = instance_of(Card)


class Result(NamedTuple):
    """Scores and places, by seat. Places count from 1, and tied players share the better one."""

    scores: tuple[int, ...]
    places: tuple[int, ...]


class Snapshot(NamedTuple):
    """A table at one moment, without its random streams and its log."""

    players: tuple[tuple[Any, ...], ...]  # By seat, from `as_tuples`.
    setup: GameSetup
    round: int
    cards_seen: tuple[str, ...]
    supply: dict[Chip, int]
    on_sale: Chips = ()
    decision: Decision | None = None
    asked: tuple[int, ...] = ()  # The seats that answer in secret, this beat.
    on_answer: Step | None = None  # What is done with the decision's choice.
    steps: tuple[Step, ...] = ()  # The last is next.
    phase: int = 0
    result: Result | None = None


_new_tuple = tuple.__new__  # Twice as fast as a named tuple's own constructor.


class Table:
    """The state that the rules change.

    Its tuples and dicts are replaced, never changed in place, so that snapshots can share them.
    """

    __slots__ = (*Snapshot._fields, "card", "chance", "log", "order")

    def __init__(self, snapshot: Snapshot, chance: Chance) -> None:
        self.players = [Player(*values) for values in snapshot.players]
        self.setup = snapshot.setup
        self.round = snapshot.round
        self.cards_seen = snapshot.cards_seen
        self.supply = snapshot.supply
        self.on_sale = snapshot.on_sale
        self.decision = snapshot.decision
        self.asked = snapshot.asked
        self.on_answer = snapshot.on_answer
        self.steps = list(snapshot.steps)
        self.phase = snapshot.phase
        self.result = snapshot.result

        self.card = Card.by_id[self.cards_seen[-1]] if self.cards_seen else NO_CARD
        self.order = self.turn_order()
        self.chance = chance
        self.log: list[RawEvent] = []

    @staticmethod
    def initial(setup: GameSetup, chance: Chance) -> Table:
        """The table before round 1."""
        seats = setup.rules.players
        players = as_tuples(map(Player, range(seats)))
        supply = {chip: count - seats * STARTING_BAG.count(chip) for chip, count in BOX.items()}
        return Table(Snapshot(players, setup, round=0, cards_seen=(), supply=supply), chance)

    def snapshot(self) -> Snapshot:
        # fmt: off
        return _new_tuple(Snapshot, (
            as_tuples(self.players), self.setup, self.round,
            self.cards_seen, self.supply, self.on_sale, self.decision, self.asked, self.on_answer,
            tuple(self.steps), self.phase, self.result,
        ))
        # fmt: on

    def turn_order(self) -> list[Player]:
        start = (self.round - 1) % len(self.players)
        return self.players[start:] + self.players[:start]

    def neighbor(self, player: Player, offset: int) -> Player:
        """The player `offset` seats away: +1 is to the left, -1 to the right."""
        return self.players[(player.seat + offset) % len(self.players)]

    def restock(self, chip: Chip, change: int) -> None:
        """Change how many of a chip are left in the box."""
        before = self.supply[chip]
        self.supply = {**self.supply, chip: before + change}
        if not (before and before + change):
            self.open_shop()

    def open_shop(self) -> None:
        """Work out which chips are on sale."""
        self.on_sale = tuple(
            chip
            for chip, left in self.supply.items()
            if left
            and chip.color != "white"
            and self.round >= FIRST_ROUND_ON_SALE.get(chip.color, 1)
        )

    def push(self, action: Action, player: Player, *arguments: object) -> None:
        """Add a step, to be done before those that are already pending."""
        self.steps.append((action, player.seat, arguments))

    def push_for_all(self, action: Action, *arguments: object) -> None:
        """Push a step for every player, to be done in turn order."""
        for player in reversed(self.order):
            self.steps.append((action, player.seat, arguments))

    def push_card_hook(self, hook: str) -> None:
        """Push this hook of the round's card for every player, if the card defines it."""
        if hook in self.card.hooks:
            self.push_for_all(getattr(self.card, hook))

    def ask(self, decision: Decision, action: Action, *arguments: object) -> None:
        """Ask a player, and then call `action(table, player, choice, *arguments)`.

        A single choice is taken without asking. This must be the last thing that a step does.
        """
        if len(decision.choices) > 1:
            self.decision = decision
            self.on_answer = (action, decision.seat, arguments)
        else:
            action(self, self.players[decision.seat], decision.choices[0], *arguments)

    def resolve(self, decision: Decision, choice: object) -> None:
        """Log the answer to the open decision, and act on it."""
        assert self.on_answer is not None
        action, seat, arguments = self.on_answer
        self.decision = self.on_answer = None
        logged = str(choice) if type(choice) is Option else choice
        self.log.append(("choice", seat, decision.kind, logged))
        action(self, self.players[seat], choice, *arguments)
