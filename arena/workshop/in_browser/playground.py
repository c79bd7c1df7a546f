"""Makes a bot of the editor's code, and plays it under the workshop's contest."""

from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path, PurePosixPath
from typing import Any, TypedDict

from arena.commands.compare.job import USUAL_OPPONENTS
from arena.commands.play.job import play
from arena.commands.play.result import Played
from arena.entries.entry import Entry
from arena.system.scratch import remove_tree
from arena.tournament.contest import read_contest
from arena.tournament.field import BotSpec, as_handed_in
from arena.tournament.settings import Settings

OWN_NAME = "my_bot"

Step = dict[str, Any]
"""What a job tells the page, as JSON."""


class Rival(TypedDict, total=False):
    """A built-in bot, or with `code`, an earlier version."""

    name: str
    code: str


class Playground:
    def __init__(self, contest_file: Path, main: str) -> None:
        self.contest_file, self.contest = contest_file, read_contest(contest_file)
        starter = Path(self.contest.starters[0])
        files = (path for path in starter.rglob("*") if path.is_file())
        paths = {path.relative_to(starter).as_posix(): path for path in files}
        self._helpers = {name: path.read_bytes() for name, path in paths.items() if name != main}
        self.main = main

    def settings(self, **options: Any) -> Settings:
        return self.contest.settings(trusted=True, **options)

    def bot(self, code: str) -> BotSpec:
        return self._read(OWN_NAME, self.main, code)

    def rival(self, rival: Rival) -> BotSpec:
        if "code" not in rival:
            return rival["name"]
        # Its file has another name, so that its faults are not marked in the editor.
        main = str(PurePosixPath(self.main).with_stem(rival["name"]))
        return self._read(rival["name"], main, rival["code"])

    def _read(self, name: str, main: str, code: str) -> BotSpec:
        """Read the code as a command would, with the starter's other files beside it."""
        folder = self.contest_file.with_name("bot")
        remove_tree(folder)
        Entry(name, main, {**self._helpers, main: code.encode(errors="replace")}).write_to(folder)
        place = folder if self._helpers else folder / main
        return replace(as_handed_in(place, self.contest.starters)[0], name=name)

    def fillers(self, seats: int) -> list[str]:
        """Opponents for this many empty seats."""
        return list(islice(cycle(self.contest.opponents or USUAL_OPPONENTS), seats))

    def play(self, bots: list[BotSpec], seed: str) -> Played:
        options = {"players": len(bots), "seed": seed, "trusted": True}
        return play(bots, contest=self.contest_file, on_fault="ignore", **options)
