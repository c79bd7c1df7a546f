"""A view as a list of numbers. It reads only the view's public attributes."""

from collections.abc import Container, Iterable
from functools import cache, lru_cache

from engine.board import ROUNDS, SPACES
from engine.chips import BOX, COLORS, Chips
from engine.decision import KINDS
from engine.rules import BOOK_COLORS, Rules
from engine.view import PlayerView, View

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
_REDS = slice(_CODES.index("R1"), _CODES.index("R4") + 1)


def _names(group: str, members: Iterable[object]) -> list[str]:
    return [f"{group}.{member}" for member in members]


def _player_names(who: str) -> list[str]:
    return [
        *_names(who, _PLAYER),
        *_names(f"{who}.bag", _CODES),
        *_names(f"{who}.pot", _CODES),
        *_names(f"{who}.set_aside", _CODES[_REDS]),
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

_NOBODY = [0.0] * len(_player_names(""))
_NO_CHIP = [0.0] * (1 + len(COLORS))
_ONE_CHIP = {
    chip: [chip.value / 4, *[float(chip.color == color) for color in COLORS.values()]]
    for chip in BOX
}


def encode(view: View) -> list[float]:
    """Describe a view with one number for each of `FEATURES`, whatever the rules.

    >>> from engine import make_view
    >>> encode(make_view(pot="W2 W3"))[FEATURES.index("me.white_total")]
    0.5
    """
    me, others, decision = view.me, view.opponents, view.decision
    values = _player(me) + _player(others[0])
    values += _player(others[1]) if len(others) == 3 else _NOBODY
    values += _player(others[-1]) if len(others) > 1 else _NOBODY

    pot, supply = me.pot, view.supply
    values += _ONE_CHIP[pot[-1]] if pot else _NO_CHIP
    values += _ONE_CHIP[pot[-2]] if len(pot) > 1 else _NO_CHIP
    values += _spaces_ahead(me.space.index)
    values += [supply[chip] / 20 for chip in BOX]
    if decision is None:
        values += _decision(None, None, 0)
    else:
        values += _decision(decision.kind, decision.source, decision.spaces)
    values += _game(view.rules, view.round, view.cards_seen, view.seat)
    return values


@cache
def _spaces_ahead(index: int) -> tuple[float, ...]:
    values: list[float] = []
    for step in range(1, _AHEAD + 1):
        ahead = SPACES[min(index + step, len(SPACES) - 1)]
        values += ((ahead.points - SPACES[index].points) / 4, float(ahead.ruby))
    return tuple(values)


@cache
def _decision(kind: str | None, source: str | None, spaces: int) -> tuple[float, ...]:
    return (spaces / 10, float(source in _CARDS), *_flags(KINDS, [kind]))


@lru_cache(maxsize=256)
def _game(rules: Rules, round: int, cards_seen: tuple[str, ...], seat: int) -> tuple[float, ...]:
    """The features that stay the same for a round."""
    return (
        round / ROUNDS,
        (seat - round + 1) % rules.players / 4,
        rules.players / 4,
        float(rules.cards),
        float(rules.test_tubes),
        *_flags(_ROUNDS, [round]),
        *_flags(_BOOKS, [f"{color}-{number}" for color, number in rules.books.items()]),
        *_flags(_CARDS, cards_seen[-1:]),
        *_flags(_CARDS, cards_seen),
    )


def _flags(members: Iterable[object], raised: Container[object]) -> list[float]:
    return [1.0 if member in raised else 0.0 for member in members]


def _player(player: PlayerView) -> list[float]:
    space = player.space
    return [
        1.0,
        player.score / 100,
        player.rubies / 10,
        player.droplet / 10,
        player.rats / 10,
        player.tube / 10,
        float(player.flask),
        space.index / 50,
        space.coins / 50,
        space.points / 10,
        float(space.ruby),
        player.white_total / 10,
        player.white_limit / 10,
        player.explosion_chance,
        float(player.stopped),
        float(player.exploded),
        player.protection / 4,
        float(player.protected),
        float(player.doubled),
        player.safe_chips / 5,
        *_counts(player.bag),
        *_counts(player.pot),
        *(_counts(aside)[_REDS] if (aside := player.set_aside) else (0.0, 0.0, 0.0)),
    ]


@lru_cache(maxsize=4096)
def _counts(chips: Chips) -> tuple[float, ...]:
    counts = dict.fromkeys(BOX, 0.0)
    for chip in chips:
        counts[chip] += _CHIP
    return tuple(counts.values())
