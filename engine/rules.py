"""The options that a game is played with."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.effect import Book

MIN_PLAYERS = 2
MAX_PLAYERS = 4

BOOK_COLORS = ("green", "blue", "red", "yellow", "purple")

RANDOM = 0
"""In place of a book's number: each game picks one by its seed."""


def book_numbers(color: str) -> list[int]:
    """The numbers of the books that are defined for a color, lowest first."""
    return sorted(int(id.partition("-")[2]) for id in Book.by_id if id.startswith(f"{color}-"))


class Books(Mapping[str, int]):
    """Which of its books each color uses.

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
    if text == "random":
        return dict.fromkeys(BOOK_COLORS, RANDOM)
    if all(f"{color}-{text}" in Book.by_id for color in BOOK_COLORS):
        return dict.fromkeys(BOOK_COLORS, int(text))
    named: dict[str, int] = {}
    for part in text.split(","):
        color, _, number = (word.strip() for word in part.partition("="))
        if color in named:
            raise _spec_error(f"{spec!r} names {color} twice")
        if color not in BOOK_COLORS:
            raise _spec_error(f"{part.strip()!r} is not a choice of books")
        if number != "random" and f"{color}-{number}" not in Book.by_id:
            books = _one_of(book_numbers(color))
            raise _spec_error(f"{part.strip()!r} is not a choice of books: {color} has {books}")
        named[color] = RANDOM if number == "random" else int(number)
    return dict.fromkeys(BOOK_COLORS, 1) | named


def _spec_error(problem: str) -> ValueError:
    sets = set.intersection(*(set(book_numbers(color)) for color in BOOK_COLORS))
    return ValueError(
        f"{problem}. Give a set ({_one_of(sorted(sets))}), random, or a mix such as green=2,blue=4."
        f" The colors of a mix are {', '.join(BOOK_COLORS)}; those left out use book 1."
    )


def _one_of(numbers: list[int]) -> str:
    return f"{', '.join(map(str, numbers[:-1]))} or {numbers[-1]}"


@dataclass(frozen=True, init=False)
class Rules:
    """The options of a game: its number of players, books, cards and test tubes.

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
