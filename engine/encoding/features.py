"""A view as a list of numbers."""

from array import array
from collections.abc import Iterable
from functools import cache, lru_cache
from operator import itemgetter
from struct import Struct
from typing import Any

from engine.board import ROUNDS, SPACES
from engine.chips import BOX, COLORS, Chips
from engine.decision import KINDS
from engine.player import explosion_chance
from engine.rules import BOOK_COLORS, Rules
from engine.view import View

HIGHEST = 10.0
"""No feature is above this, or below 0. Most stay below 1."""

_CHIP = 0.25  # What one chip adds to a count.
_AHEAD = 4  # How many spaces past the scoring space are described.

# Written out, so that a new card cannot shift a trained model's inputs.
# fmt: off
_CARDS = (
    "all-roll", "chip-or-tails", "double-die", "double-rats", "droplet-step", "droplets-or-purple",
    "exactly-seven", "extra-ruby", "fewest-points", "fewest-rubies", "first-white-back",
    "free-refill", "limit-nine", "long-orange", "lowest-five", "neighbor-gains", "one-more-chip",
    "pick-a-gift", "points-or-white", "rats-for-rubies", "ruby-for-chip", "ruby-points",
    "second-chance", "upgrade-one",
)
_PLAYER = (
    "present", "score", "rubies", "droplet", "rats", "tube", "flask", "space", "coins", "points",
    "ruby", "white_total", "white_limit", "explosion_chance", "stopped", "exploded", "protection",
    "protected", "doubled", "safe_chips",
)
# fmt: on
_CODES = [chip.code for chip in BOX]
_ROUNDS = range(1, ROUNDS + 1)
_BOOKS = [f"{color}-{number}" for color in BOOK_COLORS for number in (1, 2, 3, 4)]
_CHIP_AT = {chip: at for at, chip in enumerate(BOX)}
_CARD_AT = {card: at for at, card in enumerate(_CARDS)}
_REDS = ("R1", "R2", "R4")


def _names(group: str, members: Iterable[object]) -> list[str]:
    return [f"{group}.{member}" for member in members]


def _player_names(who: str) -> list[str]:
    return [
        *_names(who, _PLAYER),
        *_names(f"{who}.bag", _CODES),
        *_names(f"{who}.pot", _CODES),
        *_names(f"{who}.set_aside", _REDS),
    ]


FEATURES: tuple[str, ...] = (
    *[name for who in ("me", "left", "across", "right") for name in _player_names(who)],
    *_names("last", ("value", *COLORS.values())),
    *_names("before_last", ("value", *COLORS.values())),
    *[name for n in range(1, _AHEAD + 1) for name in _names(f"ahead.{n}", ("points", "ruby"))],
    *_names("supply", _CODES),
    *_names("decision", ("spaces", "by_card", *KINDS)),
    *_names("game", ("round", "turn", "players", "cards", "test_tubes")),
    *_names("round", _ROUNDS),
    *_names("book", _BOOKS),
    *_names("card", _CARDS),
    *_names("seen", _CARDS),
)
"""The name of each number that `encode` returns."""


def _pack(*values: float) -> bytes:
    return array("d", values).tobytes()


def _flags(members: Iterable[object], raised: object) -> bytes:
    return _pack(*[member == raised for member in members])


_ZERO, _ONE = _pack(0), _pack(1)
_NOBODY = _ZERO * len(_player_names(""))
_NO_CHIP = _ZERO * (1 + len(COLORS))
_NONE_ASIDE = _ZERO * len(_REDS)
_ONE_CHIP = {chip: _pack(chip.value / 4) + _flags(COLORS.values(), chip.color) for chip in BOX}
_pack_player = Struct(f"{len(_PLAYER)}d").pack
_supply_in_order = itemgetter(*BOX)


def encode(view: View) -> list[float]:
    """Describe a view with one number for each of `FEATURES`, whatever the rules.

    >>> from engine import make_view
    >>> encode(make_view(pot="W2 W3"))[FEATURES.index("me.white_total")]
    0.5
    """
    return array("d", packed_features(view)).tolist()


def packed_features(view: View) -> bytes:
    """The features as C doubles. Packed parts are fast to cache, to join and to give to numpy."""
    table, seat, me, decision = view._full_snapshot(), view.seat, view.me, view.decision
    players, pot = table.players, me.pot
    count = len(players)
    parts = (
        _player(players[seat]),
        _player(players[(seat + 1) % count]),
        _player(players[seat - 2]) if count == 4 else _NOBODY,
        _player(players[seat - 1]) if count > 2 else _NOBODY,
        _ONE_CHIP[pot[-1]] if pot else _NO_CHIP,
        _ONE_CHIP[pot[-2]] if len(pot) > 1 else _NO_CHIP,
        _spaces_ahead(me.space.index),
        _supply(_supply_in_order(table.supply)),
        _decision(decision.kind, decision.source, decision.spaces) if decision else _decision(),
        _game(table.setup.rules, table.round, seat),
        _cards(table.cards_seen),
    )
    return b"".join(parts)


def _player(state: tuple[Any, ...]) -> bytes:
    """Reads the player's fields all at once, which is much faster than through a `PlayerView`."""
    # fmt: off
    (
        _, score, rubies, droplet, tube, flask, bag, aside, _, _, rats, pot, _, position,
        whites, limit, safe_chips, protection, doubled, _, stopped, exploded, protected, _,
    ) = state
    index, coins, points, ruby = SPACES[position + 1]
    risk = 0.0 if len(pot) < safe_chips else explosion_chance(bag, limit - whites)
    figures = _pack_player(
        1, score / 100, rubies / 10, droplet / 10, rats / 10, tube / 10, flask,
        index / 50, coins / 50, points / 10, ruby, whites / 10, limit / 10, risk,
        stopped, exploded, protection / 4, protected, doubled, safe_chips / 5,
    )
    # fmt: on
    reds = _pack(*[aside.count(red) * _CHIP for red in _REDS]) if aside else _NONE_ASIDE
    return figures + _counts(bag) + _counts(pot) + reds


@lru_cache(maxsize=4096)
def _counts(chips: Chips) -> bytes:
    counts = array("d", _ZERO * len(BOX))
    for chip in chips:
        counts[_CHIP_AT[chip]] += _CHIP
    return counts.tobytes()


@cache
def _spaces_ahead(index: int) -> bytes:
    here = SPACES[index]
    ahead = [SPACES[min(index + step, len(SPACES) - 1)] for step in range(1, _AHEAD + 1)]
    return b"".join(_pack((space.points - here.points) / 4, space.ruby) for space in ahead)


@lru_cache(maxsize=256)
def _supply(counts: tuple[int, ...]) -> bytes:
    return _pack(*[count / 20 for count in counts])


@cache
def _decision(kind: str | None = None, source: str | None = None, spaces: int = 0) -> bytes:
    return _pack(spaces / 10, source in _CARDS) + _flags(KINDS, kind)


@lru_cache(maxsize=256)
def _game(rules: Rules, round: int, seat: int) -> bytes:
    turn = (seat - round + 1) % rules.players
    books = [f"{color}-{number}" for color, number in rules.books.items()]
    return (
        _pack(round / ROUNDS, turn / 4, rules.players / 4, rules.cards, rules.test_tubes)
        + _flags(_ROUNDS, round)
        + _pack(*[book in books for book in _BOOKS])
    )


@lru_cache(maxsize=256)
def _cards(seen: tuple[str, ...]) -> bytes:
    flags = [_ZERO] * (2 * len(_CARDS))
    for card in seen:
        flags[len(_CARDS) + _CARD_AT[card]] = _ONE
    if seen:
        flags[_CARD_AT[seen[-1]]] = _ONE
    return b"".join(flags)
