"""One player's state: score, bag, pot and so on."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from engine.board import WHITE_LIMIT, Space
from engine.chips import STARTING_BAG, W1, W2, W3, Basket, Chips


class PastRound(NamedTuple):
    """How a finished round went for one player."""

    round: int
    pot: Chips
    space: Space
    exploded: bool
    bought: Basket
    score: int
    """The player's points when the round ended."""


@dataclass(slots=True)
class Player:
    """A player's state. Every value is immutable, so that a snapshot has nothing to copy."""

    seat: int
    score: int = 0
    rubies: int = 1
    droplet: int = 0
    tube: int = 0
    flask: bool = True
    bag: Chips = STARTING_BAG
    aside: Chips = ()  # Oldest first.
    history: tuple[PastRound, ...] = ()

    # The rest lasts for a round.
    kept: int = 0  # How many of `aside` are from earlier rounds.
    rats: int = 0
    pot: Chips = ()
    spaces: tuple[int, ...] = ()  # Where each chip of the pot lies.
    position: int = 0  # The space before the scoring space.
    white_total: int = 0
    white_limit: int = WHITE_LIMIT
    safe_chips: int = 0  # The pot cannot explode with this many chips or fewer.
    protection: int = 0
    doubled: bool = False
    card_used: bool = False
    stopped: bool = False
    exploded: bool = False
    protected: bool = False
    bought: Basket | None = ()  # None: gave up buying.


def as_tuples(players: Iterable[Player]) -> tuple[tuple[Any, ...], ...]:
    """Each player's fields in order. Written out for speed: no line of a game runs more often."""
    # fmt: off
    return tuple([
        (
            one.seat, one.score, one.rubies, one.droplet, one.tube, one.flask, one.bag,
            one.aside, one.history, one.kept, one.rats, one.pot, one.spaces, one.position,
            one.white_total, one.white_limit, one.safe_chips, one.protection, one.doubled,
            one.card_used, one.stopped, one.exploded, one.protected, one.bought,
        )
        for one in players
    ])
    # fmt: on


FIELDS = tuple(field.name for field in fields(Player))


def explosion_chance(bag: Chips, room: int) -> float:
    """The share of `bag` that is white and worth more than `room`."""
    if room >= 3 or not bag:
        return 0.0
    unsafe = bag.count(W3)
    if room < 2:
        unsafe += bag.count(W2)
        if room < 1:
            unsafe += bag.count(W1)
    return unsafe / len(bag)
