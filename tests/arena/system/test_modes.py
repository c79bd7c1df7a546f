"""Who else on the computer can read what the commands write."""

import os
from pathlib import Path

import pytest

from tests.arena.commands.pages import command
from tests.arena.league.conftest import Term, bot, moodle
from tests.conftest import POSIX

pytestmark = [POSIX, pytest.mark.slow]


@pytest.fixture
def term(desk):
    usual = os.umask(0o002)
    term = Term()
    term.add(moodle({"Ada_1": "print('hello')\n" + bot(4), "Bo_2": bot(2)}))
    term.run("w")
    yield term
    os.umask(usual)


def mode(path):
    return Path(path).stat().st_mode & 0o777


def test_private_files_are_their_owners_and_pages_for_everyone_follow_the_umask(desk, term):
    desk.write("grades.toml", "[grades]\nplays = 50\ngames = 1\nbeats = { random = 70 }")
    desk.write("book.csv", "Identifier,Full name,Grade\nParticipant 1,Ada,\n")
    given = {Path(path).relative_to(desk.folder) for path in desk.files() if "L" not in path.parts}
    for words in (
        "report L/runs/w --anonymous -o posted.html",
        "report L/runs/w --private -o mine.html",
        "feedback L/runs/w -o pages --games 0",
        "feedback L/runs/w -o pages.zip --games 0",
        "standings L/runs/w -o standings.txt",
        "league show L -o league.txt",
        "league site L -o site",
        "grade L --contest grades.toml --gradebook book.csv --out grading --trusted -j 1",
    ):
        command(*words.split())
    modes = {path: mode(path) for path in Path().rglob("*") if path not in given}
    assert {str(path): bits for path, bits in modes.items() if bits & 0o077} == {
        "site": 0o775,
        **dict.fromkeys(["site/index.html", "site/report.html", "posted.html"], 0o664),
        **dict.fromkeys(["L/runs/w/report.html", "grading/report.html"], 0o664),
    }
    assert {Path("L/runs/w/report-key.csv"), Path("book-graded.csv")} <= modes.keys()


def test_writing_again_narrows_a_mode_and_never_widens_it(desk, term):
    Path(desk.write("posted.html", "")).chmod(0o640)
    Path(desk.write("mine.html", "")).chmod(0o644)
    command("report", "L/runs/w", "-o", "posted.html")
    command("report", "L/runs/w", "--private", "-o", "mine.html")
    assert (mode("posted.html"), mode("mine.html")) == (0o640, 0o600)


def test_a_run_and_a_league_that_are_open_to_all_are_closed_when_they_go_on(term):
    paths = [Path(path) for path in ("L", "L/league.sqlite", "L/runs/w", "L/runs/w/run.sqlite")]
    for path in paths:
        path.chmod(0o755)
    command("resume", "L/runs/w", "--games", 8, "--trusted", "-j", 1)
    command("league", "invite", "L")
    assert list(map(mode, paths)) == [0o700] * 4
