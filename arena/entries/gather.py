"""From what the user names to entries."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from arena.entries.built_in import built_in_paths
from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.entries.paths import bot_at, entries_at
from arena.entries.remarks import with_remarks
from arena.errors import UsageError
from arena.host.hints import did_you_mean

BotSpec = str | os.PathLike[str] | Callable[[], object]
BotSpecs = Iterable[BotSpec] | Mapping[str, BotSpec]


def gather(specs: BotSpecs) -> tuple[list[Entry], list[Skipped]]:
    """In the order given. Names may still be equal or unsafe: see `told_apart`."""
    if isinstance(specs, str | os.PathLike):
        specs = [specs]
    named = specs.items() if isinstance(specs, Mapping) else ((None, spec) for spec in specs)
    entries: list[Entry] = []
    skipped: list[Skipped] = []
    for name, spec in named:
        found = _find(spec)
        if name is not None:
            if len(found) != 1:
                raise UsageError(f"{spec} holds {len(found)} bots, but {name!r} can name only one.")
            found = [replace(found[0], name=str(name))]
        entries += (one for one in found if isinstance(one, Entry))
        skipped += (one for one in found if isinstance(one, Skipped))
    return with_remarks(entries), skipped


def _find(spec: BotSpec) -> list[Entry | Skipped]:
    if callable(spec):
        name = getattr(getattr(spec, "func", spec), "__name__", "bot")
        return [Entry(name, origin=name, factory=spec)]
    if not isinstance(spec, str | os.PathLike):
        raise UsageError(f"{spec!r} is not a bot. Give a name, a path, a class or a factory.")
    built_in = built_in_paths()
    if isinstance(spec, str) and spec in built_in:
        bot = bot_at(built_in[spec])
        return [replace(bot, origin=BUILT_IN, notes=()) if isinstance(bot, Entry) else bot]
    path = Path(spec).expanduser()
    if not str(spec) or not os.path.exists(path):  # noqa: PTH110  (it never raises)
        nearby = [str(other) for other in path.parent.glob("*") if other.suffix in (".py", ".zip")]
        raise UsageError(
            f"{spec} is no file, folder or built-in bot."
            f"{did_you_mean(str(spec), [*built_in, *nearby])} `arena bots` lists the built-in ones."
        )
    return entries_at(path)
