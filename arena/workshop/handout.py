"""The part of a contest that goes into a workshop, where anybody can read it."""

import json
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from arena.entries.entry import Entry, Skipped
from arena.entries.finding import as_one_hand_in
from arena.entries.starters import editable, starter
from arena.errors import UsageError
from arena.file_tree.archives import zipped
from arena.host.our_packages import OWN_BOTS
from arena.host.packages import ALWAYS_ALLOWED
from arena.lessons.course import BOSS_SEED
from arena.saving.private_files import private_files_in
from arena.source.imports import with_imports
from arena.source.mentions import Mentions
from arena.source.outline import outline
from arena.source.parsing import one_parser
from arena.text.english import listed
from arena.tournament.contest import RULE_KEYS, Contest
from arena.tournament.field import as_handed_in
from arena.tournament.settings import Settings
from engine import Rules

CONTEST_FILE, STARTER_FOLDER = "contest.toml", "starter"
MAIN = "bot.py"


class Handout(NamedTuple):
    settings: Settings
    opponents: list[str]
    """The contest's opponents that are built in, and therefore no secret."""
    code: str
    """What the editor starts with."""
    main: str
    """The path of the edited file, among the `helpers`."""
    helpers: dict[str, bytes]
    """The starter's other files, which go with the bot as they are."""
    is_graded: bool
    notes: list[str]
    """What the teacher should know of what is in it, and what is not."""

    @property
    def fits_the_lessons(self) -> bool:
        """Whether it has the books, cards and starter that the lessons speak of."""
        rules, is_usual_starter = self.settings.rules, self.code == editable(starter())
        return is_usual_starter and rules == Rules(rules.players)

    def bot_with(self, code: bytes) -> dict[str, bytes]:
        """The files of the bot that has this code in the editor."""
        return {**self.helpers, self.main: code}

    def starter_zip(self) -> bytes:
        return zipped(self._starter_files(), dated=False)

    def contest_zip(self) -> bytes:
        """A contest file and its starter, as `arena check --contest` takes them."""
        values = {name: getattr(self.settings, name) for name in RULE_KEYS}
        values["forbid"] = [name for name in OWN_BOTS if name in self.settings.limits.forbidden]
        values |= {"against": self.opponents, "starter": STARTER_FOLDER}
        lines = [
            f"{key} = {json.dumps(value)}\n" for key, value in values.items() if value is not None
        ]
        return zipped([(CONTEST_FILE, "".join(lines)), *self._starter_files()], dated=False)

    def _starter_files(self) -> list[tuple[str, bytes]]:
        files = self.bot_with(self.code.encode())
        return [(f"{STARTER_FOLDER}/{path}", files[path]) for path in sorted(files)]


@one_parser(trusted=True)  # The teacher's own files.
def handout_of(contest: Contest) -> Handout:
    main, files, notes = MAIN, {MAIN: starter()}, []
    if contest.starters:
        entry = _starter_at(contest.starters[-1])
        main, files = entry.main, _used_files(entry)
        notes.append(f"Of the starter, anybody can read {listed(sorted(files))}.")
        if unused := sorted(entry.files.keys() - files.keys()):
            notes.append(f"Left out, as its code does not name them: {listed(unused, most=10)}.")
        if lacking := _packages_of(files):
            notes.append(f"The starter imports {listed(lacking)}, which the browser does not have.")
    code = editable(files.pop(main))
    _refuse_reference_bots(contest, files)
    if secret := [Path(name).name for name in contest.opponents if name not in OWN_BOTS]:
        notes.append(f"Left out, so that they stay secret: {listed(secret)}.")
    opponents = [name for name in contest.opponents if name in OWN_BOTS]
    settings, is_graded = contest.settings(seed=BOSS_SEED), contest.grades is not None
    return Handout(settings, opponents, code, main if files else MAIN, files, is_graded, notes)


def _starter_at(place: str) -> Entry:
    """Read the one bot at a starter's place. A guess among several could publish a solution."""
    way_out = "Anybody can read a workshop, so name the starter's own file in the contest."
    if private := next(private_files_in(Path(place)), None):
        raise UsageError(f"The starter {place} holds the private file {private}. {way_out}")
    found = as_handed_in(as_one_hand_in(place, only_for_bot_py=True))
    bots = [bot for bot in found if isinstance(bot, Entry)]
    if not bots:
        reason = next(bot.reason for bot in found if isinstance(bot, Skipped))
        raise UsageError(f"The starter {place} holds no bot. {reason}")
    if len(bots) > 1:
        names = listed(bot.name for bot in bots)
        raise UsageError(f"The starter {place} holds several bots: {names}. {way_out}")
    return bots[0]


def _used_files(entry: Entry) -> dict[str, bytes]:
    """What a starter's code imports or names. Its folder may also hold a solution or a roster."""
    imported = with_imports(entry.main, entry.files)
    mentions = Mentions.of(entry.main, entry.files)
    packages = {
        f"{folder}/__init__.py" for path in imported for folder in PurePosixPath(path).parents
    }

    def is_used(path: str) -> bool:
        file_and_folders = (path, *map(str, PurePosixPath(path).parents[:-1]))
        return path in imported or path in packages or any(map(mentions.names, file_and_folders))

    return {path: content for path, content in entry.files.items() if is_used(path)}


def _packages_of(files: dict[str, bytes]) -> list[str]:
    sources = (content for path, content in files.items() if path.endswith(".py"))
    imported = {name.partition(".")[0] for source in sources for name in outline(source).imports}
    own = {step.removesuffix(".py") for path in files for step in path.split("/")}
    return sorted(imported - own - ALWAYS_ALLOWED - {""})


def _refuse_reference_bots(contest: Contest, helpers: dict[str, bytes]) -> None:
    paths = {content: path for path, content in helpers.items()}
    if not paths:
        return
    for name in set(contest.reference_bots).difference(OWN_BOTS):
        for bot in as_handed_in(name):
            if isinstance(bot, Entry) and (path := paths.get(bot.files[bot.main])):
                raise UsageError(
                    f"The starter {contest.starters[-1]} uses {path}, which is the contest's bot "
                    f"{name}. Anybody can read a workshop, so write the starter without it."
                )
