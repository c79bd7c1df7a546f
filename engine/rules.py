"""The options that a game is played with."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

MIN_PLAYERS = 2
MAX_PLAYERS = 4

BOOK_COLORS = ("green", "blue", "red", "yellow", "purple")

RANDOM = 0
"""The book of a color that is left to the deal."""

_NUMBERS = {"1": 1, "2": 2, "3": 3, "4": 4, "random": RANDOM}
_ALLOWED = (
    "Give a set (1, 2, 3 or 4), random, or a mix such as green=2,blue=4. "
    f"The colors of a mix are {', '.join(BOOK_COLORS)}; those left out use book 1."
)


class Books(Mapping[str, int]):
    """Which of its four books each color uses.

    >>> Books("green=2,blue=4")["blue"]
    4
    >>> print(Books({"red": 3}))
    green=1,blue=1,red=3,yellow=1,purple=1
    """

    __slots__ = ("_numbers",)

    def __init__(self, spec: int | str | Mapping[str, int] = 1) -> None:
        if isinstance(spec, Mapping):
            spec = ",".join(f"{color}={spec[color] or 'random'}" for color in spec) or "1"
        self._numbers = _parse(str(spec))

    def __getitem__(self, color: str) -> int:
        return self._numbers[color]

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __hash__(self) -> int:
        return hash(tuple(self._numbers.values()))

    def __str__(self) -> str:
        names = {color: str(number or "random") for color, number in self.items()}
        if len(set(names.values())) == 1:
            return names["green"]
        return ",".join(f"{color}={name}" for color, name in names.items())

    def __repr__(self) -> str:
        return f"Books({str(self)!r})"


def _parse(spec: str) -> dict[str, int]:
    text = spec.strip().lower()
    if text in _NUMBERS:
        return dict.fromkeys(BOOK_COLORS, _NUMBERS[text])
    named: dict[str, int] = {}
    for part in text.split(","):
        color, _, number = (word.strip() for word in part.partition("="))
        if color in named:
            raise ValueError(f"{spec!r} names {color} twice. {_ALLOWED}")
        if color not in BOOK_COLORS or number not in _NUMBERS:
            raise ValueError(f"{part.strip()!r} is not a choice of books. {_ALLOWED}")
        named[color] = _NUMBERS[number]
    return dict.fromkeys(BOOK_COLORS, 1) | named


@dataclass(frozen=True, init=False)
class Rules:
    """
    >>> Rules(players=3, books=2, test_tubes=True)
    Rules(players=3, books=Books('2'), cards=True, test_tubes=True)
    """

    players: int
    books: Books
    cards: bool
    test_tubes: bool

    def __init__(
        self,
        players: int = MAX_PLAYERS,
        *,
        books: int | str | Mapping[str, int] = 1,
        cards: bool = True,
        test_tubes: bool = False,
    ) -> None:
        if players not in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players!r}")
        object.__setattr__(self, "players", int(players))
        object.__setattr__(self, "books", Books(books))
        object.__setattr__(self, "cards", bool(cards))
        object.__setattr__(self, "test_tubes", bool(test_tubes))
