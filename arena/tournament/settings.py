"""A run's options, and the rules, limits and seeds that follow from them."""

from functools import cached_property
from hashlib import sha256
from typing import Any

from arena.entries.built_in import built_in_paths
from arena.errors import UsageError
from arena.options import OPTIONS, Options, require_number
from arena.seats.probe import Protection, find_protection
from arena.seats.seat import Limits
from arena.text.english import did_you_mean
from engine import Books, Rules
from engine.rules import MAX_PLAYERS, MIN_PLAYERS

MOST_BOTS = 500
"""The most bots in a tournament. A grading has no limit, since its students never meet."""
MOST_GAMES = 10**15
"""The most games for each bot, which keeps the numbers of all games within 64 bits."""
_NO_PACKAGES = "none"


class Settings(Options):
    @staticmethod
    def of(**options: Any) -> "Settings":
        """Settings from a user's values. None stands for an option's default."""
        given = {name: value for name, value in options.items() if value is not None}
        if given.pop("no_cards", False):
            given["cards"] = False
        for name in given.keys() - OPTIONS:
            raise UsageError(f"There is no option {name}.{did_you_mean(name, OPTIONS)}")
        if "games" in given:
            require_number("games", given["games"], int, 1, MOST_GAMES)
        if "players" in given:
            require_number("players", given["players"], int, MIN_PLAYERS, MAX_PLAYERS)
        try:
            given["books"] = str(Books(given.get("books", 1)))
        except ValueError as error:
            raise UsageError(str(error)) from None
        if "seed" in given:
            given["seed"] = _seed(given["seed"])
        if "packages" in given:
            given["packages"] = _packages(given["packages"])
        if "forbid" in given:
            given["forbid"] = _forbidden(given["forbid"])
        return Settings(**given)

    @cached_property
    def rules(self) -> Rules:
        seats = self.players or MAX_PLAYERS
        return Rules(seats, books=self.books, cards=self.cards, test_tubes=self.test_tubes)

    @cached_property
    def protection(self) -> Protection:
        """The sandbox that bots get, and the guards that were found to hold in it."""
        return Protection() if self.trusted or self.sandbox == "off" else find_protection()

    def __getstate__(self) -> dict[str, object]:
        """Send `protection` along, so that workers use the sandbox that the user was told of."""
        return {**vars(self), "protection": self.protection}

    @property
    def limits(self) -> Limits:
        names = frozenset(self.packages.split(",")) - {_NO_PACKAGES} if self.packages else None
        bots = frozenset(filter(None, self.forbid.split(",")))
        sandbox = self.protection.sandbox
        return Limits(self.time_limit, self.memory, sandbox, self.trusted, names, bots)

    def deal_seed(self, deal: int) -> str:
        """The seed of one deal. It tells nothing of the run's seed, or of any other deal."""
        return sha256(f"{self.seed}/deal {deal}".encode()).hexdigest()


def _packages(value: object) -> str:
    """The names of packages, from a list or a text, as one text with commas."""
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(names, list | tuple | set | frozenset):
        raise UsageError('packages is a list of names, such as ["numpy"].')
    for name in names:
        if not (isinstance(name, str) and name.isidentifier()):
            raise UsageError(
                f"packages holds {name!r}, which cannot follow `import`. Give each package's "
                "import name, with no dot or version: sklearn, not scikit-learn."
            )
    return ",".join(sorted(set(names))) or _NO_PACKAGES


def _forbidden(value: object) -> str:
    """The names of built-in bots, from a list or a text, as one text with commas."""
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(names, list | tuple | set | frozenset):
        raise UsageError('forbid is a list of built-in bots, such as ["expert", "planner"].')
    bots, known = set(map(str, names)) - {"none"}, built_in_paths()
    for name in sorted(bots - known.keys()):
        hint = did_you_mean(name, known) or " `arena bots` lists them."
        raise UsageError(f"forbid holds {name!r}, which is not a built-in bot.{hint}")
    return ",".join(sorted(bots))


def _seed(value: object) -> int | str:
    """Read a seed, which is a number or any word. 7 and "7" are the same seed."""
    text = str(value).strip()
    if not 0 < len(text) <= 200 or not text.isprintable():
        raise UsageError("A seed is a number or a word, of at most 200 characters.")
    try:
        return int(text)
    except ValueError:
        return text
