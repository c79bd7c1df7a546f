"""The options of a run, checked in one place for the command line and for Python."""

import math
import secrets
from dataclasses import asdict, dataclass, field, fields
from hashlib import sha256
from typing import Any

from arena.errors import UsageError
from arena.host.hints import did_you_mean
from arena.seats.seat import Limits
from arena.system.sandbox import Sandbox, available
from engine import Books, Rules

MOST_BOTS = 500


@dataclass(frozen=True)
class Settings:
    """All that decides a run's games, besides its entries."""

    games: int = 1000
    players: int | None = None
    """None until the field is known."""
    books: str = "1"
    cards: bool = True
    test_tubes: bool = False
    seed: int | str = field(default_factory=lambda: secrets.randbits(128))
    time_limit: float = 1.0
    memory: int = 1024
    trusted: bool = False
    sandbox: str = "auto"

    @staticmethod
    def of(**options: Any) -> "Settings":
        """None stands for an option's default."""
        given = {name: value for name, value in options.items() if value is not None}
        if given.pop("no_cards", False):
            given["cards"] = False
        known = [one.name for one in fields(Settings)]
        for name in given.keys() - known:
            raise UsageError(f"There is no option {name}.{did_you_mean(name, known)}")
        try:
            given["books"] = str(Books(given.get("books", 1)))
        except ValueError as error:
            raise UsageError(str(error)) from None
        if "seed" in given:
            given["seed"] = _seed(given["seed"])
        return Settings(**given)

    def __post_init__(self) -> None:
        require_number("games", self.games, int, 1)
        require_number("memory", self.memory, int, 32, 2**20)
        require_number("time limit", self.time_limit, float, 0.001, 10**6)
        if self.players is not None:
            require_number("players", self.players, int, 2, 4)
        if self.sandbox not in ("auto", "required", "off"):
            raise UsageError(f"The option sandbox is auto, required or off, not {self.sandbox!r}.")
        if self.trusted and self.sandbox == "required":
            raise UsageError("Trusted bots have no sandbox. Drop --trusted, or --sandbox required.")
        for name in ("cards", "test_tubes", "trusted"):
            if getattr(self, name) not in (False, True):
                raise UsageError(f"{name} is true or false, not {getattr(self, name)!r}.")

    @property
    def rules(self) -> Rules:
        seats = self.players or 4
        return Rules(seats, books=self.books, cards=self.cards, test_tubes=self.test_tubes)

    @property
    def limits(self) -> Limits:
        walls = Sandbox() if self.trusted or self.sandbox == "off" else available()
        return Limits(self.time_limit, self.memory, walls, self.trusted)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def as_flags(self) -> list[str]:
        """What `arena play` needs to play the first deal again."""
        flags = ["--seed", str(self.seed)]
        for name in ("books", "time_limit", "memory"):
            if getattr(self, name) != getattr(Settings, name):
                flags += [f"--{name.replace('_', '-')}", str(getattr(self, name))]
        switches = {
            "--no-cards": not self.cards,
            "--test-tubes": self.test_tubes,
            "--trusted": self.trusted,
        }
        return flags + [flag for flag, is_on in switches.items() if is_on]

    def deal_seed(self, deal: int) -> str:
        """A game's luck. It says nothing about the run's seed, or about any other deal."""
        return sha256(f"{self.seed}/deal {deal}".encode()).hexdigest()


def require_number(name: str, value: Any, kind: type, least: float, most: float = math.inf) -> None:
    if (
        type(value) is bool
        or not issubclass(type(value), (int, kind))
        or not least <= value <= most
    ):
        what = "a whole number" if kind is int else "a number"
        bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise UsageError(f"The option {name} takes {what} {bounds}, not {value!r}.")


def _seed(value: object) -> int | str:
    """A number, or any word. 7 and "7" are the same seed."""
    text = str(value).strip()
    if not 0 < len(text) <= 200 or not text.isprintable():
        raise UsageError("A seed is a number or a word, of at most 200 characters.")
    try:
        return int(text)
    except ValueError:
        return text
