"""The options that decide a run's games, each declared once.

Flags, contest keys, checks, the stored settings and the report's heading all follow from here.
So that `arena --help` is quick, the engine is not imported: `Settings` checks what needs it.
"""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from arena.errors import UsageError

StrPath = str | os.PathLike[str]

LEAST_SECRET_SEED = 2**128
"""The seeds that we draw are this or more. A smaller one, or a word, counts as guessable."""


class Declaration(NamedTuple):
    help: str
    kind: type | tuple[str, ...]
    """The type of the option's values, or the words to choose from."""
    metavar: str | None = None
    bounds: tuple[float, float] | None = None
    is_rule: bool = False
    """Whether `arena rules` takes the option too."""
    only_for_runs: bool = False
    """If true, `play`, `check` and `compare` do not take the option."""
    not_in_contest: str = ""
    """Why a contest file may not hold the option. Empty if it may."""
    label: Callable[[Any], str] | None = None
    """Words the option's value for the report's heading."""

    def check(self, name: str, value: object) -> None:
        if isinstance(self.kind, tuple):
            if value not in self.kind:
                words = f"{', '.join(self.kind[:-1])} or {self.kind[-1]}"
                raise UsageError(f"The option {name} is {words}, not {value!r}.")
        elif self.bounds:
            require_number(name.replace("_", " "), value, self.kind, *self.bounds)
        elif self.kind is bool and value not in (False, True):
            raise UsageError(f"{name} is true or false, not {value!r}.")


def _option(default: object, *declaration: Any, **more: Any) -> Any:
    make = default if callable(default) else lambda: default
    return field(default_factory=make, metadata={"option": Declaration(*declaration, **more)})


@dataclass(frozen=True)
class Options:
    games: int = _option(
        1000,
        "Games for each bot, up to 10^15. They are rounded up so that the seating is fair.  "
        "[1000; no BOT: 140]",
        int,
        "N",
        (1, math.inf),
    )
    players: int | None = _option(
        None,  # Until the bots are known.
        "Seats at a table, from 2 to 4.  [4, or fewer if the bots cannot fill them]",
        int,
        "N",
        label="{} at a table".format,
    )
    books: str = _option(
        "1",
        "The chips' powers and prices. Give a set from 1 to 4, `random` for a new mix in each "
        "deal, or a mix such as green=2,blue=random, in which other colors use book 1.  [1]",
        str,
        "SPEC",
        is_rule=True,
        label=lambda books: f"books: {books.replace(',', ', ')}",
    )
    cards: bool = _option(
        True,
        "Play with the fortune cards.  [yes]",
        bool,
        is_rule=True,
        label=lambda on: "fortune cards" if on else "no fortune cards",
    )
    test_tubes: bool = _option(
        False,
        "Use the pots' other side, which has the test tubes.  [no]",
        bool,
        is_rule=True,
        label=lambda on: "test tubes" if on else "",
    )
    seed: int | str = _option(
        lambda: LEAST_SECRET_SEED + int.from_bytes(os.urandom(16), "big"),
        "A number, or a word of up to 200 characters. The same seed gives the same games.  "
        "[128 random bits]",
        str,
        "S",
        not_in_contest="whoever knows the seed knows every draw",
        label="seed {}".format,
    )
    time_limit: float = _option(
        1.0, "CPU seconds for one bot in one game.  [1]", float, "S", (0.001, 10**6)
    )
    memory: int = _option(1024, "Memory for one bot, at least 32.  [1024]", int, "MB", (32, 2**20))
    packages: str | None = _option(
        None,
        "The only packages that entries may import, such as numpy,pandas, or `none`.  [any]",
        str,
        "NAMES",
        label=lambda names: f"packages: {names.replace(',', ', ')}" if names else "",
    )
    forbid: str = _option(
        "",
        "Built-in bots that entries may not use, such as expert,planner.  [none]",
        str,
        "NAMES",
        label=lambda names: f"forbidden: {names.replace(',', ', ')}" if names else "",
    )
    rank_by: str = _option(
        "rating",
        "Rank by TrueSkill, or by the lead in points with the luck taken out.  [rating]",
        ("rating", "adjusted"),
        only_for_runs=True,
    )
    trusted: bool = _option(
        False,
        "Run the bots with no guards and no limits. This is fastest. Use it for your own code.",
        bool,
        not_in_contest="each user must choose that",
    )
    sandbox: str = _option(
        "auto",
        "If this computer lacks a guard, `auto` asks before it runs other people's bots, "
        "`required` refuses, and `available` runs them with the other guards. `off` keeps only "
        "the limits.  [auto]",
        ("auto", "required", "available", "off"),
        not_in_contest="each user must choose that",
    )

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if (value := getattr(self, name)) is not None:
                option.check(name, value)
        if self.trusted and self.sandbox == "required":
            raise UsageError("Trusted bots have no sandbox. Drop --trusted, or --sandbox required.")

    def as_flags(self, defaults: "Options | None" = None) -> list[str]:
        """The flags for `arena play` to play the first deal again, given a contest's `defaults`."""
        flags, defaults = [], defaults or Options()
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            is_for_play = not option.only_for_runs and name not in ("games", "players")
            if not is_for_play or value == getattr(defaults, name):
                continue
            if option.kind is bool:
                flags.append(flag(name if value else f"no_{name}"))
            else:
                flags += [flag(name), str(value)]
        return flags

    def labels(self, with_seed: bool) -> list[str]:
        labels = (
            option.label(getattr(self, name))
            for name, option in OPTIONS.items()
            if option.label and (with_seed or name != "seed")
        )
        return [label for label in labels if label]


OPTIONS: dict[str, Declaration] = {
    declared.name: declared.metadata["option"] for declared in fields(Options)
}


def options_among(arguments: dict[str, Any]) -> dict[str, Any]:
    """Pick the options from a function's arguments."""
    return {name: arguments[name] for name in OPTIONS if name in arguments}


def guards_among(options: Mapping[str, Any]) -> dict[str, Any]:
    """The two options with which a user chooses the guards."""
    return {name: options.get(name) for name in ("trusted", "sandbox")}


def guard_flags(trusted: bool | None = None, sandbox: str | None = None, **_: Any) -> list[str]:
    """The guards that a user chose, as flags for a command that goes on with their run."""
    if trusted:
        return ["--trusted"]
    return ["--sandbox", sandbox] if sandbox else []


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def require_number(name: str, value: Any, kind: type, least: float, most: float = math.inf) -> None:
    is_number = type(value) is not bool and issubclass(type(value), (int, kind))
    if not (is_number and least <= value <= most):
        what = "a whole number" if kind is int else "a number"
        bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise UsageError(f"The option {name} takes {what} {bounds}, not {value!r}.")
