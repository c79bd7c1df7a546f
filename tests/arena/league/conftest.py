import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.classroom import trials
from arena.classroom.database import transaction
from arena.classroom.records import read_files
from arena.cli import main
from arena.entries.entry import Entry
from arena.league.add import add
from arena.league.new import new_league
from arena.league.play import play
from arena.league.show import overview
from arena.records.trials import Trial
from arena.tournament.contest import read_contest
from arena.tournament.field import gather
from tests.arena.commands.pages import command

BROKEN = "import no_such_package\n\ndef should_draw(view):\n    return False\n"
RULES = 'games = 2\nplayers = 2\nbots = ["house"]\n'
GRADES = "[grades]\ngames = 4\nplays = 50\n"
LATE = "late = { days = 3, per_day = 10 }\n"


def bot(limit):
    return f"def should_draw(view):\n    return view.me.white_total <= {limit}\n"


def moodle(bots):
    return {f"{who}_assignsubmission_file/bot.py": source for who, source in bots.items()}


def blackboard(who, time, source):
    return {f"Quacks_{who}_attempt_{time}_bot.py": source}


def write_zip(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for path, source in files.items():
            archive.writestr(path, source)
    return name


def unpack_format_1():
    zipfile.ZipFile(Path(__file__).with_name("format_1.zip")).extractall()


def tables_of(file):
    with closing(sqlite3.connect(file)) as db:
        return list(db.iterdump())


def files_with(text):
    """The league's files that have this text in their bytes or their path."""
    files = (path for path in Path("L").rglob("*") if path.is_file())
    return [path for path in files if text.encode() in path.read_bytes() or text in str(path)]


def settle(league, version, points=40, forfeits=0, said="", notes=()):
    """Give a waiting upload a made-up trial of 60 games."""
    entry = Entry("bot", "bot.py", {"bot.py": league.upload_of(version)}, notes=notes)
    trial = Trial(points, points - 1, points + 1, 60, 0.1, said, forfeits)
    trials.keep_points(league, version, entry, trial, [said] if said else [])


def files_of(league, version):
    with transaction(league.folder) as db:
        return read_files(db, version)


def waiting_in(league):
    versions = (version for member in league.members() for version in league.versions(member))
    return [version for version in versions if version.status == "waiting"]


class Term:
    """A league in the current folder, whose bots play in this process."""

    def __init__(self, roster=None, teams=None):
        Path("contest.toml").write_text(RULES)
        if roster:
            Path("roster.csv").write_text(roster, encoding="utf-8")
        self.league = new_league(
            Path("L"), Path("contest.toml"), roster and Path("roster.csv"), teams
        )
        self._downloads = 0

    def add(self, files, **options):
        """Add a download, or a path. Returns each member's result and current version."""
        if isinstance(files, dict):
            self._downloads += 1
            files = write_zip(f"download{self._downloads}.zip", files)
        added = add(self.league, [files], trusted=True, jobs=1, **options)
        return {one.name: (one.result, one.version) for one in added}

    def upload(self, who, source, began=None, loads=True, **trial):
        """Do as the server does. With `loads=None`, the upload stays waiting."""
        deadline = read_contest(self.league.contest_file).deadline
        member, content = self.league.member(who), source.encode()
        version = self.league.receive(member, "bot.py", content, deadline, began)
        if loads:
            settle(self.league, version, **trial)
        elif loads is not None:
            trials.reject(self.league, version, Entry("bot", "bot.py", {"bot.py": content}))

    def set(self, deadline=None, grades=LATE):
        due = f"deadline = {deadline}\n" if deadline else ""
        self.league.contest_file.write_text(RULES + due + GRADES + grades)

    def read(self, roster, *flags, status=0):
        Path("again.csv").write_text(roster, encoding="utf-8")
        return command("league", "roster", "L", "again.csv", *flags, status=status)

    def grade(self, *words, bots="L"):
        """Returns the rows by name. `warnings` are kept beside them."""
        flags = ["--contest", "L/contest.toml", "--format", "json", "--trusted", "-j", "1"]
        result = CliRunner().invoke(main, ["grade", bots, *flags, *words], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        self.warnings = " ".join((grading := json.loads(result.stdout))["warnings"])
        return {row["name"]: row for row in grading["grades"]}

    def run(self, name=None, **options):
        return play(self.league, name, **{"trusted": True, "jobs": 1, "seed": 1, **options})

    @property
    def members(self):
        return {one.name: one for one in overview(self.league).members}

    @property
    def bots(self):
        entries, skipped = gather([self.league.folder])
        return {one.name: one for one in (*entries, *skipped)}


@pytest.fixture
def term(desk):
    return Term()
