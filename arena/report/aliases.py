"""What a page that gets posted may say. It never has a bot's source, or a path of this machine."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from arena.entries.built_in import built_in_paths
from arena.records.faults import Fault
from arena.store.reader import StoredRun
from arena.text.printable import printable
from arena.text.spreadsheet import csv_lines

_FIRST_WORDS = """Amber Brisk Copper Dusky Eager Frosty Gilded Hazy Ivory Jolly Keen Lucky Misty
    Nimble Opal Plucky Quiet Rusty Smoky Tidy Umber Velvet Witty Zesty"""
_SECOND_WORDS = """Adder Badger Crow Dormouse Eel Ferret Gecko Heron Ibis Jackdaw Kestrel Lynx Moth
    Newt Otter Pike Quail Raven Stoat Toad Urchin Vole Wren Yak"""

_PLAIN_CAUSES = {
    "error": "It raised an exception.",
    "illegal": "It answered with no legal choice.",
    "load": "It failed to start a game.",
    "time": "It ran out of time.",
    "memory": "It ran out of memory.",
    "disk": "It wrote too much.",
    "died": "Its process died.",
    "withdrawn": "It was withdrawn after forfeiting game after game.",
}

_ROOT = r"(?:[A-Za-z]:[\\/]|\\\\|~?/(?=[^\s/]))"
_QUOTED_PATH = re.compile(rf"""(['"]){_ROOT}[^'"\n]*[\\/]""")
_BARE_PATH = re.compile(rf"""(?<![\w.)\]/<]){_ROOT}[^\s'"]*[\\/]""")


def without_paths(text: str, *folders: Path) -> str:
    r"""Cut each path down to its last part. `folders` are known ones, which may hold spaces.

    >>> without_paths("no file '/home/a teacher/x.txt' or C:\\Users\\me\\y.txt, 1/2")
    "no file '…/x.txt' or …/y.txt, 1/2"
    """
    for folder in (*folders, Path.cwd(), Path("~").expanduser()):
        if len(folder.parts) > 2:
            text = text.replace(str(folder), "/folder")
    return _BARE_PATH.sub("…/", _QUOTED_PATH.sub(r"\1…/", printable(text)))


def key_beside(page: Path) -> Path:
    return page.with_name(f"{page.stem}-key.csv")


class Privacy:
    """Turns names, faults and prints into what a page may show."""

    def __init__(self, aliases: dict[str, str] | None = None, run: StoredRun | None = None) -> None:
        self._aliases = aliases
        self._folders = [run.folder.resolve()] if run else []
        self._ids: dict[str, str] = {}
        if run:
            self._ids |= {one.name: one.id for one in run.skipped}
            self._ids |= {entry.name: entry.id for entry in run.entries}

    @staticmethod
    def real_names(run: StoredRun) -> "Privacy":
        return Privacy(None, run)

    @staticmethod
    def aliases(run: StoredRun) -> "Privacy":
        """Give everyone an alias. Aliases follow from the bots' source, which no page shows, so
        they are the same each time and no reader can work them out."""
        secret = f"{run.settings['seed']} {run.checksums}"

        def shuffled(names: list[str]) -> list[str]:
            return sorted(names, key=lambda name: sha256(f"{secret} {name}".encode()).digest())

        people = {*run.names, *(one.name for one in run.skipped)} - built_in_paths().keys()
        stock = shuffled([f"{a} {b}" for a in _FIRST_WORDS.split() for b in _SECOND_WORDS.split()])
        stock += (f"Quack {number}" for number in range(len(people)))
        return Privacy(dict(zip(shuffled(list(people)), stock, strict=False)), run)

    def name(self, name: str) -> str:
        return (self._aliases or {}).get(name, name)

    def text(self, text: str, instead: str = "") -> str:
        """A bot's own words, or `instead` under aliases: they could name its author."""
        return without_paths(text, *self._folders) if self._aliases is None else instead

    def fault(self, fault: Fault) -> str:
        return self.text(str(fault), _PLAIN_CAUSES.get(fault.cause, ""))

    def traceback(self, fault: Fault) -> str:
        """The traceback's places, without their lines of source."""
        lines = fault.traceback.splitlines()
        return self.text("\n".join(line.strip() for line in lines if line.startswith('  File "')))

    def key(self) -> Iterator[str]:
        rows = sorted(
            (alias, name, self._ids.get(name, "")) for name, alias in (self._aliases or {}).items()
        )
        return csv_lines([("alias", "bot", "id"), *rows], (cell for row in rows for cell in row))
