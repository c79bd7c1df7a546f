import json
import re
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest

from arena.classroom.guests import open_code
from arena.commands.submit import Server
from arena.league.new import new_league
from arena.seats.probe import find_protection

ROSTER = "name,id\nAda Lovelace,770101\nBob Stone,770202\n"
CONTEST = 'games = 2\nplayers = 2\nbots = ["house"]\n'


def pytest_runtest_setup():
    for package in ("flask", "flask_wtf", "limits", "tomli_w", "waitress"):
        pytest.importorskip(package, reason="the server's tests need the extra `server`")


def bot(limit=4, first=""):
    return f"{first}\ndef should_draw(view):\n    return view.me.white_total <= {limit}\n".encode()


class Club:
    """A league of Ada and Bob, with their tokens."""

    def __init__(self, folder):
        (folder / "contest.toml").write_text(CONTEST)
        (folder / "roster.csv").write_text(ROSTER)
        self.league = new_league(folder / "L", folder / "contest.toml", folder / "roster.csv")
        self.ada, self.bob = self.league.members()
        self.ada_token, self.bob_token = self.league.invite([self.ada, self.bob])

    def set(self, line):
        self.league.contest_file.write_text(f"{CONTEST}{line}\n")

    def open_code(self, places=100):
        codes = []
        open_code(self.league.folder, places, codes.append)
        return codes[0]

    def statuses(self, member):
        return [one.status for one in self.league.versions(member)]


class Running:
    def __init__(self, process):
        self.process = process
        said = process.stderr.readline() + process.stderr.readline()
        assert "Serving" in said, said
        self.url, self.port = re.search(r"http://127\.0\.0\.1:(\d+)", said).group(0, 1)

    def client(self, token):
        return Server(self.url, token)

    def standings(self):
        with urlopen(f"{self.url}/api/standings", timeout=60) as answer:
            return json.load(answer)


@pytest.fixture
def club(desk):
    return Club(Path(desk.folder))


@pytest.fixture
def serving(desk):
    @contextmanager
    def start(*more):
        sandbox = [] if find_protection().is_full else ["--sandbox", "off"]
        with desk.start("serve", "L", "--port", 0, "--jobs", 1, *sandbox, *more) as process:
            yield Running(process)

    return start
