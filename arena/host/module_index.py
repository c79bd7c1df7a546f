"""Which modules a bot's folder holds, and which names they may be imported by."""

import os
import re
from functools import cache
from pathlib import Path

from arena.host.our_packages import (
    BUILT_IN_FOLDER,
    OUR_PACKAGES,
    OUR_ROOT,
    TAKEN_NAMES,
    is_our_module,
)

_USES_FILES = re.compile(rb"(?i)open|path|file|save|dump|sqlite|csv|pickle|\bos\b")


class ModuleIndex:
    """The modules of one bot, by dotted name. The built-in bots count among them."""

    def __init__(self, folder: str, main: str) -> None:
        self.has_data = False
        self.sources: dict[str, str | None] = {}  # A folder with no __init__.py has None.
        self.packages: set[str] = set()
        self._folders: set[str] = set()
        if Path(folder) == BUILT_IN_FOLDER:  # Its other files are other bots.
            self.main = "bots." + main.removesuffix(".py").replace("/", ".")
            self.is_plain_file = False
        else:
            self.main = Path(main).stem.replace(".", "_")
            is_alone = self._find_sources(folder) == 1
            self.is_plain_file = is_alone and not _USES_FILES.search(
                Path(folder, main).read_bytes()
            )
            """Whether the bot is one file, with no sign of reading or writing another."""
        self._add_built_in_bots()
        self.sources[self.main] = str(Path(folder, main))
        self.own = {name for name in self.sources if "." not in name and self._means_own(name)}
        """The top-level names for which an `import` statement gives the bot's module."""
        # A folder of data is a package too, but is not in `own`, where it would hide a library.
        for name in self._folders - self.sources.keys():
            self.sources[name] = None
            self.packages.add(name)
        self.plain_names = {name for name in self.sources if self._may_have_plain_name(name)}
        """The modules that may also stand in `sys.modules` under their own names."""

    def _means_own(self, name: str) -> bool:
        if name not in TAKEN_NAMES:
            return True
        # A bot called random.py that says `import random` does not mean itself. As in Python, a
        # folder with no __init__.py hides no library.
        return name != self.main and (name in OUR_PACKAGES or self.sources[name] is not None)

    def _may_have_plain_name(self, name: str) -> bool:
        top = name.partition(".")[0]
        is_free = not is_our_module(name) if top in OUR_PACKAGES else top not in TAKEN_NAMES
        return top in self.own and is_free

    def _find_sources(self, folder: str) -> int:
        """Record every module in the folder, and return the number of files of any kind."""
        files = 0
        for parent, _, names in os.walk(folder):
            parts = Path(parent).relative_to(folder).parts
            if parts and parts[0] not in OUR_PACKAGES and all(map(str.isidentifier, parts)):
                self._folders.add(".".join(parts))
            for name in names:
                files += not name.startswith(".")
                if not name.endswith(".py"):
                    self.has_data = True
                    continue
                for depth in range(1, len(parts) + 1):
                    self.packages.add(".".join(parts[:depth]))
                    self.sources.setdefault(".".join(parts[:depth]), None)
                dotted = parts if name == "__init__.py" else (*parts, name[:-3])
                self.sources[".".join(dotted)] = str(Path(parent, name))
        return files

    def _add_built_in_bots(self) -> None:
        own_package = self.sources.setdefault("bots", None)
        if own_package and "bots" not in self.packages:
            return
        # As in Python, a folder of bots with no __init__.py hides no built-in bot.
        hidden = set(self.sources) if own_package else set()
        for name, path in _built_in_modules().items():
            if ".".join(name.split(".")[:2]) not in hidden:
                self.sources[name] = path
                self.packages.add(name.rpartition(".")[0])


@cache
def _built_in_modules() -> dict[str, str]:
    found = {}
    for path in BUILT_IN_FOLDER.rglob("*.py"):
        name = ".".join(path.relative_to(OUR_ROOT).with_suffix("").parts)
        found[name.removesuffix(".__init__")] = str(path)
    del found["bots"]
    return found
