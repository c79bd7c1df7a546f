import zipfile
from pathlib import Path

import pytest

from arena.league.add import add
from arena.league.new import new_league
from arena.league.play import play
from arena.league.show import overview
from arena.tournament.field import gather

BROKEN = "import no_such_package\n\ndef should_draw(view):\n    return False\n"


def bot(limit):
    return f"def should_draw(view):\n    return view.me.white_total <= {limit}\n"


def moodle(bots):
    return {f"{who}_assignsubmission_file/bot.py": source for who, source in bots.items()}


def write_zip(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for path, source in files.items():
            archive.writestr(path, source)
    return name


class Term:
    """A league in the current folder, whose bots play in this process."""

    def __init__(self, roster=None):
        Path("contest.toml").write_text('games = 2\nplayers = 2\nbots = ["house"]\n')
        if roster:
            Path("roster.csv").write_text(roster, encoding="utf-8")
        self.league = new_league(Path("L"), Path("contest.toml"), roster and Path("roster.csv"))
        self._downloads = 0

    def add(self, files, **options):
        """Add a download, or a path. Returns each member's result and current version."""
        if isinstance(files, dict):
            self._downloads += 1
            files = write_zip(f"download{self._downloads}.zip", files)
        added = add(self.league, [files], trusted=True, jobs=1, **options)
        return {one.name: (one.result, one.version) for one in added}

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
