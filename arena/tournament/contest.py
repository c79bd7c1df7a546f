"""A contest's settings, in a TOML file that a teacher hands out."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, timezone
from pathlib import Path
from typing import Any, NamedTuple

from arena.entries.built_in import built_in_paths
from arena.entries.entry import ReferenceBot
from arena.errors import UsageError
from arena.options import OPTIONS, StrPath, flag, require_number
from arena.text.decoding import decode_text
from arena.text.english import did_you_mean
from arena.tournament.settings import MOST_GAMES, Settings

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_SETTINGS = [name for name, option in OPTIONS.items() if not option.not_in_contest]
_KEYS = (*_SETTINGS, "minutes", "bots", "against", "starter", "deadline", "grades")
_HIGHEST_GRADE = 10**6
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
    """The grade of a bot that loads, and forfeits under a tenth of its games."""
    rungs: tuple[Rung, ...] = ()
    """The bots to beat, from the lowest grade up."""
    games: int | None = None


class Contest(NamedTuple):
    options: dict[str, Any]
    minutes: float | None = None
    bots: tuple[str, ...] = ()
    """Reference bots that join the round-robin."""
    against: tuple[str, ...] = ()
    starter: str = ""
    """The path of what the class was given, if not what `arena new` writes."""
    deadline: datetime | None = None
    """The deadline always has an offset. A time written without one is in this computer's zone."""
    grades: Grades | None = None
    table: Mapping[str, Any] = {}
    """The file's values as they are written, without its comments."""

    @property
    def paths(self) -> list[str]:
        """The starter and every bot that the contest names. Some may be built-in bots' names."""
        rungs = [rung.bot for rung in self.grades.rungs] if self.grades else []
        return [path for path in (self.starter, *self.bots, *self.against, *rungs) if path]

    @property
    def opponents(self) -> tuple[str, ...]:
        """The bots to practise against."""
        return self.against or self.bots

    @property
    def is_closed(self) -> bool:
        """Whether the deadline has passed."""
        return self.deadline is not None and datetime.now(timezone.utc) > self.deadline

    def settings(self, **given: Any) -> Settings:
        """The file's settings, overridden by those given that are not None."""
        overrides = {name: value for name, value in given.items() if value is not None}
        return Settings.of(**self.options | overrides)


def read_contest(file: StrPath | None) -> Contest:
    if file is None:
        return Contest({})
    path = Path(file)
    try:
        return _contest(tomllib.loads(decode_text(path.read_bytes())), path.parent)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f'{path} is not TOML: {error}. A line looks like books = "2".') from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def _contest(table: dict[str, Any], folder: Path) -> Contest:
    values = {key.replace("-", "_"): value for key, value in table.items()}
    for key in values:
        if key in _REFUSED_KEYS:
            raise UsageError(f"The key {key} is not allowed here: {_REFUSED_KEYS[key]}.")
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" The keys are {', '.join(_KEYS)}."
            raise UsageError(f"There is no key {key}.{hint}")
    options = {key: values[key] for key in _SETTINGS if key in values}
    Settings.of(**options)  # So that a wrong value is blamed on the file.
    if "minutes" in values:
        require_number("minutes", values["minutes"], float, 0.001, 10**6)
    bots, against = (_bots(key, values.get(key, []), folder) for key in ("bots", "against"))
    starter = _starter(values.get("starter"), folder)
    deadline = _deadline(values["deadline"]) if "deadline" in values else None
    grades = _grades(values["grades"], folder) if "grades" in values else None
    return Contest(options, values.get("minutes"), bots, against, starter, deadline, grades, table)


def _deadline(value: object) -> datetime:
    """Read a deadline. A date alone means that day's end, and no offset means local time."""
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str):
            value = tomllib.loads(f"time = {value}")["time"]
        if isinstance(value, datetime):
            return value if value.tzinfo else value.astimezone()
        if isinstance(value, date):
            return datetime.combine(value, time(23, 59, 59)).astimezone()
    raise UsageError("deadline is a day and a time, such as 2027-03-01T23:59:00+09:00.")


def _grades(table: object, folder: Path) -> Grades:
    example = "plays = 50 and beats = { house = 70, planner = 100 }"
    if not isinstance(table, dict) or not table:
        raise UsageError(f"[grades] is a section, with lines such as {example}.")
    for key in table.keys() - {"plays", "beats", "games"}:
        misplaced = key.replace("-", "_") in _KEYS
        hint = " Move it above [grades]." if misplaced else f" It takes {example}."
        raise UsageError(f"[grades] has no key {key}.{hint}")
    plays, beats = table.get("plays", 0), table.get("beats", {})
    require_number("plays", plays, float, 0, _HIGHEST_GRADE)
    if "games" in table:
        require_number("games", table["games"], int, 1, MOST_GAMES)
    if not isinstance(beats, dict):
        raise UsageError("beats gives a grade for each bot, such as { house = 70, planner = 100 }.")
    for name, grade in beats.items():
        if isinstance(grade, dict):  # TOML splits a bare key at its dots.
            raise UsageError(f'In beats, a file\'s name needs quotes: "{name}.py" = 70.')
        require_number(f"beats.{name}", grade, float, 0, _HIGHEST_GRADE)
        if grade < plays:
            raise UsageError(f"Beating {name} gives {grade}, less than plays = {plays}. Raise it.")
    rungs = map(Rung, _bots("beats", list(beats), folder), beats.values())
    return Grades(plays, tuple(sorted(rungs, key=lambda rung: rung.grade)), table.get("games"))


def _starter(value: object, folder: Path) -> str:
    if value is None:
        return ""
    if not isinstance(value, str) or not value:
        raise UsageError('starter is the name of a file or a folder, such as "starter.py".')
    if not (folder / value).exists():
        raise UsageError(f"The starter {value} is missing. Put it beside this file.")
    return str(folder / value)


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
    return tuple(ReferenceBot(name if name in built_in else folder / name) for name in names)
