"""What a page that gets posted may say. It never has a bot's source, an id, or a path."""

import builtins
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from arena.records.faults import Fault
from arena.report.aliases import Person, aliases_of, author_of, names_without_ids, people_of
from arena.store.reader import StoredRun
from arena.text.printable import printable
from arena.text.spreadsheet import csv_lines

_PLAIN_CAUSES = {
    "error": "It raised an exception",
    "illegal": "It answered with no legal choice",
    "load": "It failed to start a game",
    "time": "It ran out of time",
    "memory": "It ran out of memory",
    "disk": "It wrote too much",
    "died": "Its process died",
    "withdrawn": "It was withdrawn after forfeiting game after game",
}

_ROOT = r"(?:[A-Za-z]:[\\/]|\\\\|~?/(?=[^\s/]))"
_QUOTED_PATH = re.compile(rf"""(['"]){_ROOT}[^'"\n]*[\\/]""")
_BARE_PATH = re.compile(rf"""(?<![\w.)\]/<]){_ROOT}[^\s'"]*[\\/]""")

_SHORTEST_BARE_ID = 4
"""A shorter id could be a line's number, so it is hidden only as a part of a file's name."""


def without_paths(text: str, *folders: Path) -> str:
    r"""Cut each path down to its last part. `folders` are known ones, which may hold spaces.

    >>> without_paths("no file '/home/a teacher/x.txt' or C:\\Users\\me\\y.txt, 1/2")
    "no file '…/x.txt' or …/y.txt, 1/2"
    """
    for folder in (*folders, Path.cwd(), Path("~").expanduser()):
        if len(folder.parts) > 2:
            text = text.replace(str(folder), "/folder")
    return _BARE_PATH.sub("…/", _QUOTED_PATH.sub(r"\1…/", printable(text)))


class Privacy:
    """Turns names, notes, faults and prints into what a page may show."""

    def __init__(
        self,
        run: StoredRun | None = None,
        aliases: Mapping[Person, str] | None = None,
        reader: Person | None = None,
        verbatim: bool = False,
    ) -> None:
        """With `aliases`, all are hidden but the `reader`, if the page is for one person.

        With `verbatim`, no name or id is cut from the words of the reader's bot, since a gap
        would confirm a guess. Notes can name others, so the page then has none.
        """
        self.is_verbatim = verbatim
        self.is_anonymous = aliases is not None
        self._aliases = {who: alias for who, alias in (aliases or {}).items() if who != reader}
        self._reader = reader
        self._folders = [run.folder.resolve()] if run else []
        self._authors = {entry.name: author_of(entry) for entry in run.entries} if run else {}
        self._names = (names_without_ids(run) if run else {}) | self._aliases
        people = people_of(run) if run else []
        names = {person.name for person in people}
        # A team has its members' ids, with spaces between them.
        self._swaps = {id: "…" for who in people for id in who.id.split() if id not in names}
        patterns = [
            re.escape(id) if len(id) >= _SHORTEST_BARE_ID else rf"(?<=_){re.escape(id)}(?=_)"
            for id in self._swaps
        ]
        self._swaps |= {who.name: name for who, name in self._names.items()}
        if reader is not None:
            # With aliases here, a bot that prints the class list would get the key to them.
            self._swaps |= {who.name: "…" for who in self._aliases}
            self._swaps[reader.name] = self.name(reader)
            patterns.append(re.escape(reader.name))  # Another's name may be a part of it.
        patterns += (re.escape(who.name) for who in self._names)
        longest_first = "|".join(sorted(patterns, key=len, reverse=True)) or "(?!)"
        self._private_words = re.compile(rf"(?<![^\W_])(?<!\d\.)(?:{longest_first})(?![^\W_])")

    @staticmethod
    def real_names(run: StoredRun) -> "Privacy":
        return Privacy(run)

    @staticmethod
    def aliases(run: StoredRun) -> "Privacy":
        return Privacy(run, aliases_of(run))

    def person(self, name: str) -> Person:
        """Who is behind the entry of this name."""
        return self._authors.get(name, Person(name))

    def name(self, who: Person) -> str:
        return self._names.get(who, who.name)

    def shows(self, who: Person) -> bool:
        """Whether the page may hold what could tell who this is: notes, lateness, messages."""
        return not self.is_anonymous or who == self._reader

    def text(self, who: Person, text: str, instead: str = "") -> str:
        """Words by or about someone, without paths and ids, or `instead` if they are hidden."""
        if not self.shows(who):
            return instead
        text = without_paths(text, *self._folders)
        if self.is_verbatim:
            return text
        return self._private_words.sub(lambda word: self._swaps[word[0]], text)

    def fault(self, who: Person, fault: Fault, kind: str) -> str:
        """A fault in words. `kind` is that of the decision, or ""."""
        return self.text(who, str(fault), _plain_fault(fault, kind))

    def traceback(self, who: Person, fault: Fault) -> str:
        """The traceback's places, without their lines of source."""
        places = (line for line in fault.traceback.splitlines() if line.startswith('  File "'))
        return self.text(who, "\n".join(map(str.strip, places)))

    def key(self) -> Iterator[str]:
        rows = sorted((alias, who.name, who.id) for who, alias in self._aliases.items())
        return csv_lines([("alias", "bot", "id"), *rows], (cell for row in rows for cell in row))


def _plain_fault(fault: Fault, kind: str) -> str:
    """Describe a fault in none of the bot's own words.

    >>> _plain_fault(Fault("error", "KeyError: 'Ada'", exception="KeyError"), "buy")
    'It raised an exception (KeyError) in buy().'
    >>> _plain_fault(Fault("error", "AdaError: oh", exception="AdaError"), "buy")
    'It raised an exception in buy().'
    """
    # Format 1 has only the message, which starts with the type.
    name = fault.exception or fault.message.partition(":")[0]
    known = getattr(builtins, name, None)  # Any other type may be named after its author.
    exception = f" ({name})" if isinstance(known, type) and issubclass(known, BaseException) else ""
    where = f" in {kind}()" if kind and fault.cause != "withdrawn" else ""
    return f"{_PLAIN_CAUSES.get(fault.cause, 'It had a fault')}{exception}{where}."
