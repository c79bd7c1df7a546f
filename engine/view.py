"""What a player at the table knows, read-only.

A view wraps a snapshot of the table. The secrets are not in it, so it cannot leak them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from math import inf
from operator import attrgetter
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn

from engine.board import ROUNDS, SPACES, Space
from engine.chips import COLORS, Chip, Chips, chips, count_color
from engine.decision import SHOULD_DRAW, Decision, MaybeNone
from engine.options import Option
from engine.player import FIELDS, PastRound, explosion_chance
from engine.rules import Rules
from engine.table import Snapshot

if TYPE_CHECKING:
    from builtins import property as read_only

    from engine.game import Game
    from engine.solo import Solo
else:

    def read_only(getter):
        return property(getter, _refuse_change, _refuse_change)


def _refuse_change(*_: object) -> NoReturn:
    raise AttributeError("the view is read-only: keep what you want to change in your own variable")


def _attribute(path: str) -> Any:
    """A read-only property that returns the attribute at this dotted path."""
    return read_only(attrgetter(path))


def _field(name: str) -> Any:
    """A read-only property that returns this field of the player."""
    index = FIELDS.index(name)
    return read_only(lambda self: self._state[index])


_BAG, _POT, _ASIDE, _POSITION, _WHITE_TOTAL, _WHITE_LIMIT, _SAFE_CHIPS = map(
    FIELDS.index, ("bag", "pot", "aside", "position", "white_total", "white_limit", "safe_chips")
)


class PlayerView:
    """One player's side of the table."""

    __slots__ = ("_state",)

    def __init__(self, state: tuple[Any, ...]) -> None:
        self._state = state

    seat: int = _field("seat")
    """The player's place at the table, from 0."""
    score: int = _field("score")
    """The player's points so far."""
    rubies: int = _field("rubies")
    """How many rubies the player has."""
    droplet: int = _field("droplet")
    """The space that the droplet is on."""
    rats: int = _field("rats")
    """How many spaces the rat stone lies past the droplet this round."""
    flask: bool = _field("flask")
    """Is the flask full?"""
    bag: Chips = _field("bag")
    """The chips in the bag now, sorted."""
    pot: Chips = _field("pot")
    """The chips in the pot, in the order they were placed."""
    pot_spaces: tuple[int, ...] = _field("spaces")
    """The space that each chip of `pot` lies on."""
    white_total: int = _field("white_total")
    """The sum of the white chips in the pot."""
    white_limit: int = _field("white_limit")
    """The pot explodes when `white_total` goes above this."""
    exploded: bool = _field("exploded")
    """Has the pot exploded in this round?"""
    stopped: bool = _field("stopped")
    """Has this player finished brewing, by choice or not?"""
    history: tuple[PastRound, ...] = _field("history")
    """How each finished round went."""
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

    @read_only
    def chips(self) -> Chips:
        """All the chips that the player owns, sorted."""
        state = self._state
        return tuple(sorted(state[_BAG] + state[_POT] + state[_ASIDE]))

    @read_only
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

    @read_only
    def space(self) -> Space:
        """The scoring space: what the pot pays if the player stops now."""
        position: int = self._state[_POSITION]
        return SPACES[position + 1]

    @read_only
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


class SeatContext:
    """A seat's private state, which is not on the table: its random numbers and its clock."""

    __slots__ = ("clock", "rng", "seed")

    def __init__(self, seed: int, clock: Callable[[], float] | None = None) -> None:
        self.seed = seed
        self.clock = clock
        self.rng: Random | None = None  # Made on first use: seeding one is slow.

    def copy(self) -> SeatContext:
        clone = SeatContext(self.seed, self.clock)
        if self.rng is not None:
            clone.rng = Random(0)
            clone.rng.setstate(self.rng.getstate())
        return clone


class View:
    """The table as one seat sees it."""

    __slots__ = ("_context", "_me", "_seat", "_snapshot")

    def __init__(self, snapshot: Snapshot, seat: int, context: SeatContext) -> None:
        self._snapshot = snapshot
        self._seat = seat
        self._context = context
        self._me = PlayerView(snapshot.players[seat])

    seat: int = _attribute("_seat")
    """This bot's place at the table, from 0."""
    me: PlayerView = _attribute("_me")
    """This bot's own pot, bag and points."""
    round: int = _attribute("_snapshot.round")
    """The number of this round, from 1 to 9."""
    cards_seen: tuple[str, ...] = _attribute("_snapshot.cards_seen")
    """The cards turned so far, this round's included."""
    rules: Rules = _attribute("_snapshot.setup.rules")
    """The options of this game."""

    @read_only
    def players(self) -> tuple[PlayerView, ...]:
        """All players, by seat."""
        return tuple(map(PlayerView, self._full_snapshot().players))

    @read_only
    def opponents(self) -> tuple[PlayerView, ...]:
        """The other players, starting with the left neighbor and ending with the right one."""
        players = self.players
        return players[self._seat + 1 :] + players[: self._seat]

    @read_only
    def card(self) -> str | None:
        """The id of this round's fortune card."""
        seen = self.cards_seen
        return seen[-1] if seen else None

    @read_only
    def supply(self) -> Mapping[Chip | Any, int]:
        """How many of each chip are left in the box. A chip's code is a key too."""
        return MappingProxyType(self._snapshot.supply)

    @read_only
    def decision(self) -> Decision | MaybeNone:
        """What this seat is asked. None if it is asked nothing, which no bot ever sees."""
        if self._seat in self._snapshot.asked:
            return SHOULD_DRAW[self._seat]
        decision = self._snapshot.decision
        return decision if decision and decision.seat == self._seat else None

    def price(self, wanted: str | Iterable[str]) -> int:
        """The coins that a chip or a basket costs."""
        try:
            return self._snapshot.setup.prices[wanted]
        except (KeyError, TypeError):
            return self._snapshot.setup.price(wanted)

    def can_buy(self, *wanted: str | Iterable[str]) -> bool:
        """Would these chips be a legal purchase from my scoring space, as things stand?"""
        basket = tuple(sorted(chip for part in wanted for chip in chips(part)))
        baskets = self._snapshot.setup.baskets(self._snapshot.on_sale, self._me.space.coins)
        return basket in baskets and (self.round < ROUNDS or not basket)

    @read_only
    def rng(self) -> Random:
        """This bot's own random numbers, seeded for this game and seat."""
        context = self._context
        if context.rng is None:
            context.rng = Random(context.seed)
        return context.rng

    @read_only
    def time_left(self) -> float:
        """The CPU seconds that this bot has left in this game; infinite if there is no limit."""
        return self._context.clock() if self._context.clock else inf

    def simulate(self, rng: Random | None = None) -> Game:
        """A private game at this decision, in which all that is hidden is random again."""
        from engine.game import Game  # It imports this module.

        return Game._from_snapshot(
            self._full_snapshot(), (rng or self.rng).getrandbits(128), self._seat
        )

    def solo(self) -> Solo:
        """One's own pot alone, from here to the buying, with chance in the open."""
        from engine.solo import Solo  # It imports this module.

        return Solo._from_snapshot(self._full_snapshot(), self._seat, self._context)

    def to_dict(self) -> dict[str, Any]:
        """All that the view shows of the game, by the same names, ready for `json.dumps`."""
        shown = ("seat", "round", "card", "cards_seen", "rules", "supply", "decision")
        return {
            **{name: as_json(getattr(self, name)) for name in shown},
            "prices": {chip.code: self.price(chip) for chip in self.supply},
            "me": as_json(self._me),
            "players": as_json(self.players),
        }

    def _full_snapshot(self) -> Snapshot:
        """The snapshot with all its fields. A view in a bot's process may first fetch it."""
        return self._snapshot

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._full_snapshot(), self._seat, self._context)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and (self._seat, self._full_snapshot()) == (
            other._seat,
            other._full_snapshot(),
        )

    def __hash__(self) -> int:
        return hash(self._me)

    def __repr__(self) -> str:
        return f"View(round={self.round}, card={self.card!r}, me={self._me})"


_PLAYER_NAMES = [name for name, value in vars(PlayerView).items() if isinstance(value, property)]


def as_json(value: Any) -> Any:
    """Convert to the types of JSON. A chip becomes its code, and a record a dict."""
    if isinstance(value, Chip):
        return value.code
    if isinstance(value, Mapping):
        return {as_json(key): as_json(item) for key, item in value.items()}
    if type(value) in (tuple, list):
        return list(map(as_json, value))
    if isinstance(value, PlayerView):
        names = _PLAYER_NAMES
    elif is_dataclass(value):
        names = [field.name for field in fields(value)]
    elif isinstance(value, tuple):
        names = value._fields  # type: ignore[attr-defined]
    else:
        return value
    text = {"text": str(value)} if isinstance(value, Option) else {}
    return text | {name: as_json(getattr(value, name)) for name in names}


def unpack_view(view: View) -> tuple[Snapshot, int, SeatContext]:
    """Return a view's snapshot, seat and context, for sending it to a bot."""
    return view._snapshot, view._seat, view._context
