"""The folder in which the editor's code becomes a bot, under the workshop's contest."""

from itertools import cycle, islice
from pathlib import Path
from typing import Any, TypedDict

from arena.commands.compare.job import USUAL_OPPONENTS
from arena.commands.play.job import play
from arena.commands.play.result import Played
from arena.entries.entry import Entry
from arena.system.scratch import remove_tree
from arena.tournament.contest import read_contest
from arena.tournament.settings import Settings

OWN_NAME = "my_bot"

Step = dict[str, Any]
"""What a job tells the page, as JSON."""


class Rival(TypedDict, total=False):
    """A built-in bot, or with `code`, an earlier version."""

    name: str
    code: str


class Bench:
    def __init__(self, contest_file: Path, main: str) -> None:
        self.contest_file, self.contest = contest_file, read_contest(contest_file)
        starter = Path(self.contest.starters[0])
        files = (path for path in starter.rglob("*") if path.is_file())
        self._files = {path.relative_to(starter).as_posix(): path.read_bytes() for path in files}
        self.main = main

    def settings(self, **options: Any) -> Settings:
        return self.contest.settings(trusted=True, **options)

    def bot(self, code: str, name: str = OWN_NAME) -> str:
        """Write the code beside the starter's other files. Returns the bot's place."""
        folder = self.contest_file.with_name("bots") / name
        remove_tree(folder)
        files = self._files | {self.main: code.encode(errors="replace")}
        Entry(name, self.main, files).write_to(folder)
        return str(folder)

    def rival(self, rival: Rival) -> str:
        return self.bot(rival["code"], rival["name"]) if "code" in rival else rival["name"]

    def fillers(self, seats: int) -> list[str]:
        """Opponents for this many empty seats."""
        return list(islice(cycle(self.contest.opponents or USUAL_OPPONENTS), seats))

    def play(self, bots: list[str], seed: str) -> Played:
        options = {"players": len(bots), "seed": seed, "trusted": True}
        return play(bots, contest=self.contest_file, on_fault="ignore", **options)
