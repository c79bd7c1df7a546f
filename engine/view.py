"""What a player at the table knows, read-only.

A view wraps a snapshot of the table. The secrets are not in it, so it cannot leak them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import inf
from operator import attrgetter
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn

from engine.board import ROUNDS, SPACES, Space
from engine.chips import COLORS, Chip, Chips, chips, count_color
from engine.decision import SHOULD_DRAW, Decision
from engine.player import FIELDS, PastRound, explosion_chance
from engine.rules import Rules
from engine.table import (
    ASKED,
    CARDS_SEEN,
    DECISION,
    LINEUP,
    ON_SALE,
    PLAYERS,
    ROUND,
    SUPPLY,
    Snapshot,
)

if TYPE_CHECKING:
    from builtins import property as shown

    from engine.game import Game
else:

    def shown(getter):
        return property(getter, _refuse, _refuse)


def _refuse(*_: object) -> NoReturn:
    raise AttributeError("the view is read-only: keep what you want to change in your own variable")


def _field(name: str) -> Any:
    index = FIELDS.index(name)
    return shown(lambda self: self._state[index])


_BAG, _POT, _ASIDE, _POSITION, _WHITE_TOTAL, _WHITE_LIMIT, _SAFE_CHIPS = map(
    FIELDS.index, ("bag", "pot", "aside", "position", "white_total", "white_limit", "safe_chips")
)


class PlayerView:
    """One player's side of the table."""

    __slots__ = ("_state",)

    def __init__(self, state: tuple[Any, ...]) -> None:
        self._state = state

    seat: int = _field("seat")
    score: int = _field("score")
    rubies: int = _field("rubies")
    droplet: int = _field("droplet")
    """The space that the droplet is on."""
    rats: int = _field("rats")
    """How many spaces the rat stone lies past the droplet this round."""
    flask: bool = _field("flask")
    """Is it full?"""
    bag: Chips = _field("bag")
    """The chips in the bag now, sorted."""
    pot: Chips = _field("pot")
    """The chips in the pot, in the order they were placed."""
    pot_spaces: tuple[int, ...] = _field("spaces")
    """The space that each chip of `pot` lies on."""
    white_total: int = _field("white_total")
    white_limit: int = _field("white_limit")
    """The pot explodes when `white_total` goes above this."""
    exploded: bool = _field("exploded")
    stopped: bool = _field("stopped")
    """Has this player finished brewing, by choice or not?"""
    history: tuple[PastRound, ...] = _field("history")
    protection: int = _field("protection")
    """For how many more draws an explosion would leave both points and buying (blue 2)."""
    protected: bool = _field("protected")
    """Did the pot explode under that protection?"""
    doubled: bool = _field("doubled")
    """May the next chip move twice its value (yellow 2)?"""
    safe_chips: int = _field("safe_chips")
    """The pot cannot explode while it holds no more chips than this (second-chance)."""
    tube: int = _field("tube")
    """How many of the twelve glasses have paid out."""

    @shown
    def chips(self) -> Chips:
        """All that the player owns, sorted."""
        state = self._state
        return tuple(sorted(state[_BAG] + state[_POT] + state[_ASIDE]))

    @shown
    def set_aside(self) -> Chips:
        """The reds that wait beside the pot (red 2), sorted."""
        return tuple(sorted(self._state[_ASIDE]))

    def count(self, what: str) -> int:
        """How many of a chip ("O1") or a color ("orange") the player owns."""
        state = self._state
        owned: Chips = state[_BAG] + state[_POT] + state[_ASIDE]
        if what in COLORS.values():
            return count_color(owned, what)
        try:
            return owned.count(Chip.from_code(what))
        except ValueError as error:
            raise ValueError(f"{error}, and the colors are {', '.join(COLORS.values())}") from None

    @shown
    def space(self) -> Space:
        """The scoring space as things stand."""
        position: int = self._state[_POSITION]
        return SPACES[position + 1]

    @shown
    def explosion_chance(self) -> float:
        """The exact chance, from 0 to 1, that the next chip out of the bag explodes the pot."""
        state = self._state
        room = state[_WHITE_LIMIT] - state[_WHITE_TOTAL]
        if room >= 3 or len(state[_POT]) < state[_SAFE_CHIPS]:
            return 0.0
        return explosion_chance(state[_BAG], room)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlayerView) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)

    def __repr__(self) -> str:
        names = ("seat", "score", "rubies", "flask", "pot", "white_total", "bag")
        return f"PlayerView({', '.join(f'{name}={getattr(self, name)}' for name in names)})"


class Desk:
    """What is a seat's own and not on the table: its random numbers and its clock."""

    __slots__ = ("clock", "rng", "seed")

    def __init__(self, seed: int, clock: Callable[[], float] | None = None) -> None:
        self.seed = seed
        self.clock = clock
        self.rng: Random | None = None  # Made on first use: seeding one is dear.

    def copy(self) -> Desk:
        twin = Desk(self.seed, self.clock)
        if self.rng is not None:
            twin.rng = Random(0)
            twin.rng.setstate(self.rng.getstate())
        return twin


class View:
    """The table as one seat sees it."""

    __slots__ = ("_desk", "_me", "_seat", "_table")

    def __init__(self, table: Snapshot, seat: int, desk: Desk) -> None:
        self._table = table
        self._seat = seat
        self._desk = desk
        self._me = PlayerView(table[PLAYERS][seat])

    if TYPE_CHECKING:
        seat: int
        me: PlayerView
    else:
        seat = shown(attrgetter("_seat"))
        me = shown(attrgetter("_me"))

    @shown
    def round(self) -> int:
        """From 1 to 9."""
        round: int = self._table[ROUND]
        return round

    @shown
    def players(self) -> tuple[PlayerView, ...]:
        """Everyone, by seat."""
        return tuple(map(PlayerView, self._whole()[PLAYERS]))

    @shown
    def opponents(self) -> tuple[PlayerView, ...]:
        """The others, from the left neighbor round to the right one."""
        players = self.players
        return players[self._seat + 1 :] + players[: self._seat]

    @shown
    def card(self) -> str | None:
        """The id of this round's fortune card."""
        seen = self.cards_seen
        return seen[-1] if seen else None

    @shown
    def cards_seen(self) -> tuple[str, ...]:
        """The cards turned so far, this round's included."""
        seen: tuple[str, ...] = self._table[CARDS_SEEN]
        return seen

    @shown
    def rules(self) -> Rules:
        rules: Rules = self._table[LINEUP].rules
        return rules

    @shown
    def supply(self) -> Mapping[Chip, int]:
        """How many of each chip are left in the box."""
        return MappingProxyType(self._table[SUPPLY])

    @shown
    def decision(self) -> Decision | None:
        """What this seat is asked, if anything."""
        if self._seat in self._table[ASKED]:
            return SHOULD_DRAW[self._seat]
        decision: Decision | None = self._table[DECISION]
        return decision if decision and decision.seat == self._seat else None

    def price(self, wanted: str | Iterable[str]) -> int:
        """The coins that a chip or a basket costs."""
        lineup = self._table[LINEUP]
        try:
            price: int = lineup.prices[wanted]
        except (KeyError, TypeError):
            price = lineup.price(wanted)
        return price

    def can_buy(self, *wanted: str | Iterable[str]) -> bool:
        """Would these chips be a legal purchase from my scoring space, as things stand?"""
        basket = tuple(sorted(chip for part in wanted for chip in chips(part)))
        baskets = self._table[LINEUP].baskets(self._table[ON_SALE], self._me.space.coins)
        return basket in baskets and (self.round < ROUNDS or not basket)

    @shown
    def rng(self) -> Random:
        """This bot's own random numbers, seeded for this game and seat."""
        desk = self._desk
        if desk.rng is None:
            desk.rng = Random(desk.seed)
        return desk.rng

    @shown
    def time_left(self) -> float:
        """The CPU seconds that this bot has left in this game; infinite if nobody counts."""
        return self._desk.clock() if self._desk.clock else inf

    def simulate(self, rng: Random | None = None) -> Game:
        """A private game at this very decision, with all that is hidden drawn afresh."""
        from engine.game import Game  # It imports this module.

        return Game._imagine(self._whole(), (rng or self.rng).getrandbits(128), self._seat)

    def _whole(self) -> Snapshot:
        """With the other players and the pending steps, which a view from afar may yet lack."""
        return self._table

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._whole(), self._seat, self._desk)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and (self._seat, self._whole()) == (
            other._seat,
            other._whole(),
        )

    def __hash__(self) -> int:
        return hash(self._me)

    def __repr__(self) -> str:
        return f"View(round={self.round}, card={self.card!r}, me={self._me})"


def parts_of(view: View) -> tuple[Snapshot, int, Desk]:
    """What the view was made from, for those who carry it to a bot."""
    return view._table, view._seat, view._desk
