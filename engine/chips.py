"""The chips: one shared object for each kind in the box."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NoReturn

COLORS = {
    "W": "white",
    "O": "orange",
    "G": "green",
    "B": "blue",
    "R": "red",
    "Y": "yellow",
    "P": "purple",
    "K": "black",
}

# fmt: off
_COUNTS = {
    "B1": 14, "B2": 10, "B4": 10,
    "G1": 15, "G2": 10, "G4": 13,
    "K1": 18,
    "O1": 20,
    "P1": 15,
    "R1": 12, "R2": 8, "R4": 10,
    "W1": 20, "W2": 8, "W3": 4,
    "Y1": 13, "Y2": 6, "Y4": 10,
}
# fmt: on


class Chip(str):
    """An ingredient. It equals, hashes and sorts as its code.

    >>> print(Chip.from_code("B2"))
    blue 2
    >>> Chip("blue", 2).code
    'B2'
    >>> Chip("black", 1) == "K1"
    True
    """

    __slots__ = ("code", "color", "value")
    code: str
    """A letter and the value, such as "W2". K is black."""
    color: str
    """"white", "orange", "green", "blue", "red", "yellow", "purple" or "black"."""
    value: int
    """The number on the chip: how many spaces it moves."""

    def __new__(cls, color: str, value: int | None = None) -> Chip:
        return Chip.from_code(color if value is None else f"{color} {value}")

    @staticmethod
    def from_code(code: str) -> Chip:
        """The chip that `"B2"`, `"b2"` or `"blue 2"` stands for."""
        chip = None
        if isinstance(code, str):
            chip = _BY_NAME.get(code) or _BY_NAME.get(code.strip().upper())
        if chip is None:
            raise ValueError(f"there is no chip {code!r}; the chips are {' '.join(_COUNTS)}")
        return chip

    def __str__(self) -> str:
        return f"{self.color} {self.value}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return self.code

    def __reduce__(self) -> tuple[Any, ...]:
        return Chip, (self.code,)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a chip is read-only")

    __delattr__ = __setattr__


Chips = tuple[Chip, ...]
Basket = Chips
"""What is bought in one round: no chip, one, or two of different colors."""


def _make_chip(code: str) -> Chip:
    chip = str.__new__(Chip, code)
    for name, value in (("code", code), ("color", COLORS[code[0]]), ("value", int(code[1]))):
        getattr(Chip, name).__set__(chip, value)
    return chip


BOX = {_make_chip(code): count for code, count in _COUNTS.items()}
"""How many of each chip there are, starting bags included."""

_BY_NAME = {name: chip for chip in BOX for name in (chip.code, str(chip).upper())}


def chips(codes: str | Iterable[str]) -> Chips:
    """Read chips from their codes, given in one string or one by one.

    >>> chips("W1 O1")
    (W1, O1)
    """
    if isinstance(codes, str):
        codes = [codes] if codes.upper() in _BY_NAME else codes.replace(",", " ").split()
    return tuple(map(Chip.from_code, codes))


B1, B2, B4, G1, G2, G4, K1, O1, P1, R1, R2, R4, W1, W2, W3, Y1, Y2, Y4 = BOX

STARTING_BAG = (G1, O1, W1, W1, W1, W1, W2, W2, W3)

NEXT_VALUE = {B1: B2, B2: B4, G1: G2, G2: G4, R1: R2, R2: R4, Y1: Y2, Y2: Y4}

_LETTERS = {color: letter for letter, color in COLORS.items()}


def count_color(among: Chips, color: str) -> int:
    return "".join(among).count(_LETTERS[color])  # A chip is its code, such as "B2".


def without(among: Chips, chip: Chip) -> Chips:
    """Remove the first such chip."""
    index = among.index(chip)
    return among[:index] + among[index + 1 :]


def merged(bag: Chips, added: Chips) -> Chips:
    """Add chips to a bag. It is kept sorted, so that its order says nothing about the draws."""
    return tuple(sorted(bag + added))
