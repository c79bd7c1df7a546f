"""Takes paths, ids and hidden names out of the text that a page shows."""

import builtins
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from arena.records.faults import Fault
from arena.report.aliases import Person
from arena.system.files import expand_home
from arena.text.printable import printable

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
    for folder in (*folders, Path.cwd(), expand_home("~")):
        if len(folder.parts) > 2:
            text = text.replace(str(folder), "/folder")
    return _BARE_PATH.sub("…/", _QUOTED_PATH.sub(r"\1…/", printable(text)))


class NameSwapper:
    """Hides these people's ids in a text, and replaces each key of `names` with its value."""

    def __init__(self, people: Collection[Person], names: Mapping[str, str]) -> None:
        known = {person.name for person in people}
        # A team has its members' ids, with spaces between them.
        ids = {id for person in people for id in person.id.split() if id not in known}
        self._short_ids = {id for id in ids if len(id) < _SHORTEST_BARE_ID and id not in names}
        self._swaps = dict.fromkeys(ids, "…") | dict(names)

    def swap(self, text: str) -> str:
        # A pattern for a whole class is slow to compile, and each feedback page has its own.
        present = [word for word in self._swaps if word in text] if text else []
        if not present:
            return text
        longest_first = "|".join(sorted(map(self._pattern, present), key=len, reverse=True))
        words = rf"(?<![^\W_])(?<!\d\.)(?:{longest_first})(?![^\W_])"
        return re.sub(words, lambda word: self._swaps[word[0]], text)

    def _pattern(self, word: str) -> str:
        return rf"(?<=_){re.escape(word)}(?=_)" if word in self._short_ids else re.escape(word)


def plain_fault(fault: Fault, kind: str) -> str:
    """Describe a fault in none of the bot's own words.

    >>> plain_fault(Fault("error", "KeyError: 'Ada'", exception="KeyError"), "buy")
    'It raised an exception (KeyError) in buy().'
    >>> plain_fault(Fault("error", "AdaError: oh", exception="AdaError"), "buy")
    'It raised an exception in buy().'
    """
    name = fault.exception
    known = getattr(builtins, name, None)  # Any other type may be named after its author.
    exception = f" ({name})" if isinstance(known, type) and issubclass(known, BaseException) else ""
    where = f" in {kind}()" if kind and fault.cause != "withdrawn" else ""
    return f"{_PLAIN_CAUSES.get(fault.cause, 'It had a fault')}{exception}{where}."
