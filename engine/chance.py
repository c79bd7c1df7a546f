"""The source of all draws, rolls, cards and dealt books: random streams made from the seed.

The streams are SHAKE-128 output, so they are the same on every platform and Python, cheap to
start and to copy, and no number of draws gives the seed away.
"""

from __future__ import annotations

from hashlib import shake_128
from struct import Struct

from engine.chips import Chips

_BLOCK = Struct("<32I")


class Chance:
    """A game's random streams: the cards, and each seat's bag and die in each round."""

    __slots__ = ("_bags", "_blocks", "_round", "_seed")

    def __init__(self, seed: int | str, seats: int, round: int = 0) -> None:
        self._seed = seed
        self._round = round
        self._bags: list[list[int]] = [[] for _ in range(seats)]
        self._blocks: dict[str, int] = {}

    def copy(self) -> Chance:
        clone = Chance(self._seed, 0, self._round)
        clone._bags = [numbers.copy() for numbers in self._bags]
        clone._blocks = self._blocks.copy()
        return clone

    def start_round(self, round: int) -> None:
        self._round = round
        self._blocks.clear()
        for numbers in self._bags:
            numbers.clear()

    def draw(self, seat: int, bag: Chips) -> int:
        """Pick the chip that comes out of `bag`, and return its index."""
        numbers = self._bags[seat]
        if not numbers:
            numbers += self._block(f"bag {seat}")
        return numbers.pop() % len(bag)

    def roll(self, seat: int) -> int:
        """Pick a face of the die, and return its index."""
        return self._block(f"die {seat}")[0] % 6

    def card(self, unseen: list[str]) -> str:
        return unseen[self._block("card")[0] % len(unseen)]

    def book(self, color: str, numbers: list[int]) -> int:
        return numbers[self._block(f"book {color}")[0] % len(numbers)]

    def seed_for_bot(self, seat: int) -> int:
        return int.from_bytes(shake_128(f"{self._seed}/bot {seat}".encode()).digest(16), "big")

    def _block(self, stream: str) -> tuple[int, ...]:
        """The next 32 random numbers of the named stream."""
        used = self._blocks.get(stream, 0)
        self._blocks[stream] = used + 1
        name = f"{self._seed}/{self._round}/{stream}/{used}"
        return _BLOCK.unpack(shake_128(name.encode()).digest(_BLOCK.size))
