"""What each outcome of chance is worth in final points, from weights that were fitted beforehand.

Stored runs are verified by these weights, so a released set never changes: add another.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from engine.board import DIE, SPACES
from engine.chips import BOX

FILE = Path(__file__).with_name("weights-1.json")

Weight = Any
"""A number. The fitting passes vectors in its place, so only sums and multiples may be taken."""

_RUBY_SHARE = sum(space.ruby for space in SPACES) / len(SPACES)


class Worth:
    """What things are worth in one round. `weight` gives the fitted weight of a name."""

    def __init__(self, weight: Callable[[str], Weight]) -> None:
        self.weight = weight
        self.space, self.flask = weight("space"), weight("flask")
        self.explosion, self.explosion_by_space = weight("explosion"), weight("explosion x space")
        self.protected = weight("protected explosion")
        self.faces = [weight(f"die {face}") for face in DIE]
        ruby, points = weight("ruby space"), weight("points of space")
        # The spaces pay in steps. This is what each pays above the line through those around it.
        self.landings = [
            ruby * (space.ruby - _RUBY_SHARE) + points * (space.points - _trend(space.index))
            for space in (*SPACES, *[SPACES[-1]] * 3)
        ]
        # These are asked for in every round of every game.
        self.of_card = cache(self._of_card)
        self.chips_of = cache(self._chips_of)
        self.of_look = cache(self._of_look)
        self.of_black = cache(self._of_black)

    def chips(self, books: Sequence[str]) -> dict[str, Weight]:
        """What it is worth to have each colored chip in the pot."""
        worths: dict[str, Weight] = {}
        for book in books:
            worths |= self.chips_of(book)
        return worths

    def _chips_of(self, book: str) -> dict[str, Weight]:
        each, by_value = self.weight(book), self.space + self.weight(f"{book} x value")
        return {chip: each + by_value * chip.value for chip in BOX if book.startswith(chip.color)}

    def of_book(self, book: str) -> Weight:
        """What it is worth that this book was dealt."""
        return self.weight(f"dealt {book}")

    def _of_card(self, card: str) -> Weight:
        return self.weight(f"card {card}")

    def _of_look(self, source: str) -> tuple[Weight, Weight]:
        """What it is worth to see a better colored chip, and a higher total."""
        return self.weight(f"best seen for {source}"), self.weight(f"total seen for {source}")

    def _of_black(self, own: int, rivals: int) -> Weight:
        """A black's extra worth, by the counts of blacks of the seat and its better neighbor."""
        return self.weight(f"{min(own, 3)} blacks beside {min(rivals, 2)}")


def _trend(index: int) -> float:
    around = SPACES[max(0, index - 2) : index + 3]
    return sum(space.points for space in around) / len(around)


class Shares(NamedTuple):
    """How a round's luck reaches a seat, through rats, the die and the blacks."""

    own_when_leading: float
    own_when_behind: float
    leaders: float
    others: float


class Weights(NamedTuple):
    rounds: list[Worth]
    shares: dict[int, list[Shares]]
    """The shares for each number of players, round by round."""


@cache
def fitted() -> Weights:
    stored = json.loads(FILE.read_bytes())

    def in_round(index: int) -> Worth:
        return Worth(lambda name: weights[name][index] if name in weights else 0.0)

    weights, shares = stored["weights"], stored["shares"]
    return Weights(
        [in_round(index) for index in range(len(weights["space"]))],
        {int(players): [Shares(*row) for row in rows] for players, rows in shares.items()},
    )
