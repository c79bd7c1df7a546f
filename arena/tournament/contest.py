"""A contest's settings, in a TOML file that a teacher hands out."""

import sys
from pathlib import Path
from typing import Any, NamedTuple

from arena.entries.built_in import built_in_paths
from arena.entries.decoding import decode_text
from arena.errors import UsageError
from arena.options import OPTIONS, StrPath, flag, require_number
from arena.text.english import did_you_mean
from arena.tournament.settings import Settings

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_SETTINGS = [name for name, option in OPTIONS.items() if not option.not_in_contest]
_KEYS = (*_SETTINGS, "minutes", "bots", "against", "starter")
_KEPT_OUT = {
    name: f"{option.not_in_contest}. Pass {flag(name)} instead"
    for name, option in OPTIONS.items()
    if option.not_in_contest
} | {"no_cards": "write cards = false instead"}


class Contest(NamedTuple):
    options: dict[str, Any]
    minutes: float | None = None
    bots: tuple[str, ...] = ()
    """Reference bots that join the round-robin."""
    against: tuple[str, ...] = ()
    starter: str = ""
    """The path of what the class was given, if not what `arena new` writes."""

    @property
    def opponents(self) -> tuple[str, ...]:
        """Whom to practise against."""
        return self.against or self.bots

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
        if key in _KEPT_OUT:
            raise UsageError(f"The key {key} is not allowed here: {_KEPT_OUT[key]}.")
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" The keys are {', '.join(_KEYS)}."
            raise UsageError(f"There is no key {key}.{hint}")
    options = {key: values[key] for key in _SETTINGS if key in values}
    Settings.of(**options)  # So that a wrong value is blamed on the file.
    if "minutes" in values:
        require_number("minutes", values["minutes"], float, 0.001, 10**6)
    bots, against = (_bots(key, values.get(key, []), folder) for key in ("bots", "against"))
    starter = _starter(values.get("starter"), folder)
    return Contest(options, values.get("minutes"), bots, against, starter)


def _starter(value: object, folder: Path) -> str:
    if value is None:
        return ""
    if not isinstance(value, str) or not value:
        raise UsageError('starter is the name of a file or a folder, such as "starter.py".')
    if not (folder / value).exists():
        raise UsageError(f"The starter {value} is missing. Put it beside this file.")
    return str(folder / value)


def _bots(key: str, value: object, folder: Path) -> tuple[str, ...]:
    """The bots that a key lists. Their paths count from the file's folder."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise UsageError(f'{key} is a list of bots, such as ["house", "baseline.py"].')
    built_in = built_in_paths()
    for name in names:
        if name not in built_in and not (folder / name).exists():
            hint = did_you_mean(name, built_in) or " Put it beside this file."
            raise UsageError(f"{name} is not a file, a folder or a built-in bot.{hint}")
    return tuple(name if name in built_in else str(folder / name) for name in names)
