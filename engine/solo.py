"""One seat's pot alone, for search: the game's own steps, with chance in the open.

The steps run on a table whose turn order holds only that seat. A book may ask for a chip in the
middle of a step. The run then stops, and is repeated from the last decision once the chip is given.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from engine.board import DIE, ROUNDS
from engine.chips import Chip, merged
from engine.decision import SHOULD_DRAW, Decision, IllegalChoice
from engine.effect import Card
from engine.flow import brewing, scoring
from engine.flow.round import PHASES
from engine.options import Goods
from engine.player import FIELDS, Player, as_tuples
from engine.table import NO_CARD, Snapshot, Step, Table
from engine.view import PlayerView, SeatContext, View

if TYPE_CHECKING:
    from engine.game import Chooser

Outcome = Chip | Goods
"""A chip out of the bag, or a face of the die."""

_DIE_PHASE = PHASES.index(scoring.roll_bonus_die)
_END = PHASES.index(scoring.buy_chips)
_HISTORY, _POT, _SPACES, _BOUGHT = map(FIELDS.index, ("history", "pot", "spaces", "bought"))

_new = object.__new__


class _OutcomeNeeded(Exception):
    """Its argument holds the outcomes that could come, all equally likely."""


class _Script:
    """Stands in for `Chance`. It gives the forced outcomes, and then random ones if it may."""

    __slots__ = ("_left", "_random")

    def __init__(self, forced: tuple[Outcome, ...], random: Callable[[], float] | None) -> None:
        self._left, self._random = forced, random

    def draw(self, seat: int, pool: tuple[Outcome, ...]) -> int:
        if self._left:
            outcome, self._left = self._left[0], self._left[1:]
            return pool.index(outcome)
        if self._random is None:
            raise _OutcomeNeeded(pool)
        return int(self._random() * len(pool))

    def roll(self, seat: int) -> int:
        return self.draw(seat, DIE)


class _Interrupted(NamedTuple):
    """A run that waits for an outcome, and how to repeat it."""

    start: Solo
    choice: object
    forced: tuple[Outcome, ...]
    pool: tuple[Outcome, ...]


class Solo(View):
    """A position of one's own pot, up to the buying. The others stand still, and no die is won.

    It is a view, and never changes. It has a `decision`, or has `outcomes`, or is `finished`.

    >>> from engine import make_view
    >>> drawing = make_view(pot="W3 W2 W2", bag="W1 O1 O1 O1").solo().after(True)
    >>> drawing.outcomes
    {O1: 0.75, W1: 0.25}
    >>> drawing.after("W1").me.exploded
    True
    """

    # Of `_snapshot`, only what the seats share is up to date. Making a whole one is slow.
    __slots__ = ("_card", "_decision", "_interrupted", "_on_answer", "_phase", "_players", "_steps")

    _card: Card
    _decision: Decision | None
    _interrupted: _Interrupted | None
    _on_answer: Step | None
    _phase: int
    _players: list[Player]  # Shared by all positions: no step changes another seat's player.
    _steps: tuple[Step, ...]

    @staticmethod
    def _from_snapshot(snapshot: Snapshot, seat: int, context: SeatContext) -> Solo:
        if snapshot.phase > _END or snapshot.result:
            raise ValueError("the pot has been scored: solo() works until the buying begins")
        start = Solo(snapshot, seat, context)
        start._card = Card.by_id[snapshot.cards_seen[-1]] if snapshot.cards_seen else NO_CARD
        start._decision = View(snapshot, seat, context).decision
        start._interrupted = None
        start._on_answer = snapshot.on_answer if start._decision else None
        start._phase = snapshot.phase
        start._players = [Player(*values) for values in snapshot.players]
        start._steps = tuple(step for step in snapshot.steps if step[1] == seat)
        return start if start._decision else start._run(None, ())

    @property
    def decision(self) -> Decision | None:
        """What is asked now. None if chance comes next, or nothing does."""
        return self._decision

    @property
    def outcomes(self) -> Mapping[Any, float]:
        """What chance could bring next, with the probabilities. Empty if it is not its turn."""
        if self._interrupted is None:
            return {}
        pool = self._interrupted.pool
        return {outcome: pool.count(outcome) / len(pool) for outcome in dict.fromkeys(pool)}

    @property
    def finished(self) -> bool:
        """Has the pot been scored, so that only buying and spending rubies are left?"""
        return self._decision is None and self._interrupted is None

    @property
    def coins(self) -> int:
        """The coins to buy with, as things stand: 0 if they were given up, and in round 9."""
        cannot_buy = self._me._state[_BOUGHT] is None or self._snapshot.round == ROUNDS
        return 0 if cannot_buy else self._me.space.coins

    @property
    def key(self) -> Hashable:
        """Equal for positions that go on alike, such as after the same chips in another order."""
        state: list[object] = list(self._me._state)
        state[_HISTORY] = self._snapshot.round
        waiting = self._interrupted
        if waiting or self._on_answer is None:  # Any other decision may be about a chip's place.
            me = Player(*self._me._state)
            books = self._snapshot.setup.ordering
            state[_POT] = merged(me.pot, ())
            state[_SPACES] = (me.spaces[-1:], *[book.order_key(me) for book in books])
        if waiting:
            return (*state, waiting.start.key, waiting.choice, len(waiting.forced), waiting.pool)
        return (*state, self._phase, self._steps, self._decision, self._on_answer)

    def after(self, move: object) -> Solo:
        """The position after this choice of `decision`, or after this one of `outcomes`."""
        decision, waiting = self._decision, self._interrupted
        if decision:
            return self._run(decision.choices[decision.read(move)], ())
        if waiting is None:
            raise IllegalChoice("the pot is finished")
        pool = waiting.pool
        try:
            outcome = pool[pool.index(Chip.from_code(move) if type(move) is str else move)]
        except ValueError:
            outcomes = ", ".join(map(repr, self.outcomes))
            raise IllegalChoice(f"{move!r} cannot come; the outcomes are {outcomes}") from None
        return waiting.start._run(waiting.choice, (*waiting.forced, outcome))

    def play_out(self, choose: Chooser, rng: Random | None = None) -> Solo:
        """The finished position, with answers by `choose(view, decision)` and random outcomes."""
        random = (rng or self.rng).random
        if waiting := self._interrupted:
            return waiting.start._run(waiting.choice, waiting.forced, choose, random)
        if decision := self._decision:
            choice = decision.choices[decision.read(choose(self, decision))]
            return self._run(choice, (), choose, random)
        return self

    def _run(
        self,
        choice: object,
        forced: tuple[Outcome, ...],
        choose: Chooser | None = None,
        random: Callable[[], float] | None = None,
    ) -> Solo:
        """Answer the decision, and go on to the end, or until an answer or outcome is lacking."""
        table = self._table(_Script(forced, random))
        steps, me = table.steps, table.order[0]
        decision = self._decision
        try:
            while True:
                if table.on_answer and decision:
                    table.resolve(decision, choice)
                elif decision:
                    brewing.reveal(table, () if choice else table.asked)
                while not (table.decision or table.asked):
                    if steps:
                        action, _, arguments = steps.pop()
                        if arguments:
                            action(table, me, *arguments)
                        else:
                            action(table, me)
                    elif (phase := table.phase) < _END:
                        table.phase = phase + 1
                        if phase != _DIE_PHASE:  # Who wins it depends on the other pots.
                            PHASES[phase](table)
                    else:
                        return self._position(table, None)
                decision = table.decision or SHOULD_DRAW[me.seat]
                position = self._position(table, decision)
                if choose is None:
                    return position
                choice = choose(position, decision)
                if type(choice) is not bool or table.decision:
                    choice = decision.choices[decision.read(choice)]
        except _OutcomeNeeded as needed:
            position = self._position(table, None)
            position._interrupted = _Interrupted(self, choice, forced, needed.args[0])
            return position

    def _table(self, chance: Any) -> Table:
        """A table at this position. `Table(snapshot)` would build every seat's player."""
        shared, seat = self._snapshot, self._seat
        table = _new(Table)
        table.players = players = self._players.copy()
        players[seat] = me = Player(*self._me._state)
        table.order = [me]
        table.setup = shared.setup
        table.round = shared.round
        table.cards_seen = shared.cards_seen
        table.supply = shared.supply
        table.on_sale = shared.on_sale
        table.card = self._card
        table.on_answer = self._on_answer
        table.decision = table.result = None
        table.asked = (seat,) if self._decision and not self._on_answer else ()
        table.steps = list(self._steps)
        table.phase = self._phase
        table.chance = chance
        table.log = []
        return table

    def _position(self, table: Table, decision: Decision | None) -> Solo:
        shared = self._snapshot
        if table.supply is not shared.supply:
            shared = shared._replace(supply=table.supply, on_sale=table.on_sale)
        position = _new(Solo)
        position._snapshot = shared
        position._seat = self._seat
        position._context = self._context
        position._me = me = _new(PlayerView)
        (me._state,) = as_tuples(table.order)
        position._card = self._card
        position._decision = decision
        position._interrupted = None
        position._on_answer = table.on_answer
        position._phase = table.phase
        position._players = self._players
        position._steps = tuple(table.steps)
        return position

    def solo(self) -> Solo:
        return self

    def simulate(self, rng: Random | None = None) -> NoReturn:
        raise ValueError("a solo is not a whole game: simulate the view that it came from")

    def _full_snapshot(self) -> Snapshot:
        players = list(self._snapshot.players)
        players[self._seat] = self._me._state
        return self._snapshot._replace(players=tuple(players))

    __reduce__ = object.__reduce__  # type: ignore[assignment]  # A view's would make it a view.
    __hash__ = View.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solo) and (self.key, self.players) == (other.key, other.players)

    def __repr__(self) -> str:
        coming = self._decision.kind if self._decision else self.outcomes or "finished"
        return f"Solo({coming}, round={self.round}, card={self.card!r}, me={self._me})"
