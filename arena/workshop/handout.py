"""The part of a contest that goes into a workshop, where anybody can read it."""

import json
from pathlib import PurePosixPath
from typing import NamedTuple

from arena.entries.entry import Entry
from arena.entries.finding import starter_entries
from arena.entries.starters import editable, starter
from arena.errors import UsageError
from arena.host.our_packages import OWN_BOTS
from arena.source.mentions import Mentions
from arena.source.parsing import one_parser
from arena.tournament.contest import Contest
from arena.tournament.field import as_handed_in
from arena.tournament.settings import Settings
from arena.workshop.packing import zipped

CONTEST_FILE, STARTER_FOLDER = "contest.toml", "starter"
MAIN = "bot.py"

_RULES = ("players", "books", "cards", "test_tubes", "time_limit", "packages")


class Handout(NamedTuple):
    settings: Settings
    opponents: list[str]
    """The contest's opponents, as far as they are ours and so are no secret."""
    code: str
    """What the editor starts with."""
    main: str
    """The path of the edited file, among the `helpers`."""
    helpers: dict[str, bytes]
    """The starter's other files, which go with the bot as they are."""
    is_graded: bool

    def bot_with(self, code: bytes) -> dict[str, bytes]:
        """The files of the bot that has this code in the editor."""
        return {**self.helpers, self.main: code}

    def packed(self) -> bytes:
        """A zip of a contest file and its starter, as `arena check --contest` takes them."""
        values = {name: getattr(self.settings, name) for name in _RULES}
        values["forbid"] = [name for name in OWN_BOTS if name in self.settings.limits.forbidden]
        values |= {"against": self.opponents, "starter": STARTER_FOLDER}
        lines = [f"{key} = {json.dumps(it)}\n" for key, it in values.items() if it is not None]
        starter_files = self.bot_with(self.code.encode()).items()
        files = {f"{STARTER_FOLDER}/{path}": content for path, content in starter_files}
        return zipped({CONTEST_FILE: "".join(lines).encode(), **files})


@one_parser(trusted=True)  # The teacher's own files.
def handout_of(contest: Contest) -> Handout:
    main, files = MAIN, {MAIN: starter()}
    if contest.starters:
        entry = starter_entries(contest.starters[-1:])[0]
        main, files = entry.main, _used_files(entry)
        _refuse_reference_bots(contest, {path: it for path, it in files.items() if path != main})
    code = editable(files.pop(main))
    opponents = [name for name in contest.opponents if name in OWN_BOTS]
    main = main if files else MAIN
    return Handout(contest.settings(), opponents, code, main, files, contest.grades is not None)


def _used_files(entry: Entry) -> dict[str, bytes]:
    """What a starter's code imports or names. Its folder may also hold a solution or a roster."""
    mentions = Mentions.of(entry.main, entry.files)

    def is_used(path: str) -> bool:
        if path.endswith("/__init__.py"):
            return mentions.asks_for(str(PurePosixPath(path).parent))
        return path == entry.main or mentions.asks_for(path)

    return {path: content for path, content in entry.files.items() if is_used(path)}


def _refuse_reference_bots(contest: Contest, helpers: dict[str, bytes]) -> None:
    for name in contest.reference_bots if helpers else ():
        bots = [bot for bot in as_handed_in(name) if isinstance(bot, Entry)]
        secrets = [] if name in OWN_BOTS else [bot.files[bot.main] for bot in bots]
        for path in (path for path, content in helpers.items() if content in secrets):
            raise UsageError(
                f"The starter {contest.starters[-1]} uses {path}, which is the contest's bot "
                f"{name}. Anybody can read a workshop, so write the starter without it."
            )
