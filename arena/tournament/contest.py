"""A contest's settings, in a TOML file that a teacher hands out."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from arena.entries.built_in import built_in_paths
from arena.entries.entry import ReferenceBot
from arena.errors import UsageError
from arena.options import OPTIONS, StrPath, flag, require_number
from arena.records.lateness import Late, as_deadline, days_after
from arena.records.people import Extension
from arena.text.english import did_you_mean
from arena.text.toml_reading import read_toml
from arena.tournament.settings import MOST_BOTS, MOST_GAMES, Settings

_SETTINGS = [name for name, option in OPTIONS.items() if not option.not_in_contest]
_KEYS = (*_SETTINGS, "minutes", "bots", "against", "starter", "deadline", "top", "grades")
RULE_KEYS = [name for name in _SETTINGS if not (OPTIONS[name].only_for_runs or name == "games")]
"""The keys that decide how a game goes."""
_GRADE_KEYS = ("plays", "beats", "games", "late", "most_faults", "starter_plays")
_MOST_DAYS_LATE = 365
HIGHEST_GRADE = 10**6
MOST_FAULTS = 4
"""A bot with more faults than this in an average game has one in every second round."""
_REFUSED_KEYS = {
    name: f"{option.not_in_contest}. Pass {flag(name)} instead"
    for name, option in OPTIONS.items()
    if option.not_in_contest
} | {"no_cards": "write cards = false instead"}


class Rung(NamedTuple):
    bot: str
    """The bot to beat: a built-in bot's name, or a path."""
    grade: float


class Grades(NamedTuple):
    plays: float
    """The grade of a bot that works, and beats no rung."""
    rungs: tuple[Rung, ...] = ()
    """The bots to beat, from the lowest grade up."""
    games: int | None = None
    late: Late | None = None
    most_faults: float = MOST_FAULTS
    """The most faults in an average game with which a bot still earns `plays`."""
    starter_plays: bool = False
    """Whether the untouched starter is graded like any other bot."""

    @property
    def best(self) -> float:
        return max([self.plays, *(rung.grade for rung in self.rungs)])


class Contest(NamedTuple):
    options: dict[str, Any]
    minutes: float | None = None
    bots: tuple[str, ...] = ()
    """Reference bots that join the round-robin."""
    against: tuple[str, ...] = ()
    starters: tuple[str, ...] = ()
    """The paths of what the class was given besides `arena new`'s file, the newest last."""
    deadline: datetime | None = None
    """The deadline always has an offset. A time written without one is in this computer's zone."""
    grades: Grades | None = None
    table: Mapping[str, Any] = {}
    """The file's values as they are written, without its comments."""
    top: int = MOST_BOTS
    """The most members who play in a league's run."""

    @property
    def paths(self) -> list[str]:
        """The starters and every bot that the contest names. Some may be built-in bots' names."""
        return [*self.starters, *self.reference_bots]

    @property
    def reference_bots(self) -> list[str]:
        """Every bot that the contest names: to play, to play against, or to beat."""
        rungs = [rung.bot for rung in self.grades.rungs] if self.grades else []
        return [*self.bots, *self.against, *rungs]

    @property
    def opponents(self) -> tuple[str, ...]:
        """The bots to practise against."""
        return self.against or self.bots

    @property
    def late(self) -> Late | None:
        return self.grades.late if self.grades else None

    def is_open(self, moment: datetime, extension: Extension | None = None) -> bool:
        """Whether a league's server takes work at this moment."""
        days = days_after(self.deadline, moment, extension) if self.deadline else 0
        return days <= (self.late.days if self.late else 0)

    def settings(self, **given: Any) -> Settings:
        """The file's settings, overridden by those given that are not None."""
        overrides = {name: value for name, value in given.items() if value is not None}
        return Settings.of(**self.options | overrides)


def read_contest(file: StrPath | None) -> Contest:
    if file is None:
        return Contest({})
    path = Path(file)
    table = read_toml(path)
    try:
        return _contest(table, path.parent)
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def rules_as_written(settings: Settings) -> dict[str, str]:
    """The settings that decide how games go, each as a contest file has it."""
    values = {name: getattr(settings, name) for name in RULE_KEYS} | {
        "players": settings.rules.players
    }
    return {name: _shown(value) for name, value in values.items()}


def _shown(value: object) -> str:
    """
    >>> _shown(True), _shown(2.0), _shown("numpy"), _shown(None), _shown("")
    ('true', '2', 'numpy', 'not set', 'not set')
    """
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.10g}" if isinstance(value, float) else str(value or "not set")


def _contest(table: dict[str, Any], folder: Path) -> Contest:
    values = {key.replace("-", "_"): value for key, value in table.items()}
    for key in values:
        if key in _REFUSED_KEYS:
            raise UsageError(f"The key {key} is not allowed here: {_REFUSED_KEYS[key]}.")
        if key in _GRADE_KEYS and key not in _KEYS:
            raise UsageError(f"Move the key {key} below the line [grades].")
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" The keys are {', '.join(_KEYS)}."
            raise UsageError(f"There is no key {key}.{hint}")
    options = {key: values[key] for key in _SETTINGS if key in values}
    Settings.of(**options)  # So that a wrong value is blamed on the file.
    if "minutes" in values:
        require_number("minutes", values["minutes"], float, 0.001, 10**6)
    bots, against = (_bots(key, values.get(key, []), folder) for key in ("bots", "against"))
    starters = _starters(values.get("starter"), folder)
    deadline = _deadline(values["deadline"]) if "deadline" in values else None
    grades = _grades(values["grades"], folder) if "grades" in values else None
    require_number("top", top := values.get("top", MOST_BOTS), int, 2, MOST_BOTS)
    minutes = values.get("minutes")
    return Contest(options, minutes, bots, against, starters, deadline, grades, table, top)


def _deadline(value: object) -> datetime:
    if deadline := as_deadline(value):
        return deadline
    raise UsageError("deadline is a day and a time, such as 2027-03-01T23:59:00+09:00.")


def _grades(table: object, folder: Path) -> Grades:
    example = "plays = 50 and beats = { house = 70, planner = 100 }"
    if not isinstance(table, dict) or not table:
        raise UsageError(f"[grades] is a section, with lines such as {example}.")
    for key in table.keys() - _GRADE_KEYS:
        misplaced = key.replace("-", "_") in _KEYS
        hint = " Move it above [grades]." if misplaced else f" It takes {', '.join(_GRADE_KEYS)}."
        raise UsageError(f"[grades] has no key {key}.{hint}")
    plays, beats = table.get("plays", 0), table.get("beats", {})
    require_number("plays", plays, float, 0, HIGHEST_GRADE)
    if "games" in table:
        require_number("games", table["games"], int, 1, MOST_GAMES)
    if not isinstance(beats, dict):
        raise UsageError("beats gives a grade for each bot, such as { house = 70, planner = 100 }.")
    for name, grade in beats.items():
        if isinstance(grade, dict):  # TOML splits a bare key at its dots.
            raise UsageError(f'In beats, a file\'s name needs quotes: "{name}.py" = 70.')
        require_number(f"beats.{name}", grade, float, 0, HIGHEST_GRADE)
        if grade < plays:
            raise UsageError(f"Beating {name} gives {grade}, less than plays = {plays}. Raise it.")
    rungs = map(Rung, _bots("beats", list(beats), folder), beats.values())
    most_faults, starter_plays = (
        table.get("most_faults", MOST_FAULTS),
        table.get("starter_plays", False),
    )
    require_number("most_faults", most_faults, float, 0, 10**6)
    if not isinstance(starter_plays, bool):
        raise UsageError("starter_plays is true or false.")
    in_order = tuple(sorted(rungs, key=lambda rung: rung.grade))
    late = _late(table["late"]) if "late" in table else None
    return Grades(plays, in_order, table.get("games"), late, most_faults, starter_plays)


def _late(table: object) -> Late:
    if not isinstance(table, dict) or table.keys() != {"days", "per_day"}:
        raise UsageError("late gives days and a price, such as { days = 3, per_day = 10 }.")
    require_number("late.days", table["days"], int, 0, _MOST_DAYS_LATE)
    require_number("late.per_day", table["per_day"], float, 0, HIGHEST_GRADE)
    return Late(**table)


def _starters(value: object, folder: Path) -> tuple[str, ...]:
    names: list[Any] = [] if value is None else value if isinstance(value, list) else [value]
    for name in names:
        if not isinstance(name, str) or not name:
            raise UsageError(
                'starter is the name of a file or a folder, such as "starter.py", or a list.'
            )
        if not (folder / name).exists():
            raise UsageError(f"The starter {name} is missing. Put it beside this file.")
    return tuple(str(folder / name) for name in names)


def _bots(key: str, value: object, folder: Path) -> tuple[str, ...]:
    """The bots that a key lists. Their paths are relative to the contest file's folder."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise UsageError(f'{key} is a list of bots, such as ["house", "baseline.py"].')
    built_in = built_in_paths()
    for name in names:
        if name not in built_in and not (folder / name).exists():
            hint = did_you_mean(name, built_in) or " Put it beside this file."
            raise UsageError(f"{name} is not a file, a folder or a built-in bot.{hint}")

    def as_path(name: str) -> str:
        path = str(folder / name)  # This turns ./house into house, which is the built-in bot.
        return f"./{path}" if path in built_in else path

    return tuple(ReferenceBot(name if name in built_in else as_path(name)) for name in names)
