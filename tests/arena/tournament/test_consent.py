"""Other people's code runs unguarded only if the user says so."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import arena
from arena.system import PORTABLE_SWITCH
from arena.tournament.field import gather
from tests.arena.commands.pages import command
from tests.arena.store.editing import change

NO_SANDBOX = {PORTABLE_SWITCH: "1"}
QUESTION = "Run anyway?"
CANVAS = ["leeann_101_9001_bot.py", "raybo_102_9002_bot.py"]


@pytest.fixture
def download(desk):
    """A class whose bots leave a mark when they run."""
    source = f"""
        import contextlib
        with contextlib.suppress(OSError):
            open({str(desk.folder / "ran")!r}, "w").close()
        def buy(view): return ()
    """
    source = Path(desk.write("own.py", source)).read_text()
    with ZipFile("class.zip", "w") as archive:
        for name in CANVAS:
            archive.writestr(name, source)
    return "class.zip"


def on_a_terminal(desk, typed, *words):
    pty = pytest.importorskip("pty", reason="needs a Unix terminal", exc_type=ImportError)
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "arena", "run", "--games", "2", "--out", "run", *words]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | NO_SANDBOX
    ) as process:
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        try:
            while more := os.read(ours, 4096):
                shown += more
        except OSError:  # How Linux ends a terminal's output.
            pass
    os.close(ours)
    return process.returncode, shown.decode()


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "runs"), [("y\n", True), ("n\n", False), ("\n", False)])
def test_a_terminal_is_asked_once_before_any_bot_runs(desk, download, typed, runs):
    status, shown = on_a_terminal(desk, typed, download)
    assert shown.count(QUESTION) == 1
    assert status == (0 if runs else 1)
    assert (desk.folder / "ran").exists() == (desk.folder / "run").exists() == runs


@pytest.mark.slow
def test_nobody_else_is_asked(desk, download):
    for number, words in enumerate(
        (
            [download, "--sandbox", "off"],
            [download, "--sandbox", "available"],
            [download, "--trusted"],
            ["own.py", "house"],
        )
    ):
        status, shown = on_a_terminal(desk, "n\n", *words, "--out", f"run-{number}")
        assert (status, QUESTION in shown) == (0, False)


@pytest.fixture
def stored(desk, download):
    """Makes a league, a run and a grading of the class, all with these flags."""

    def make(*flags):
        desk.write("c.toml", "games = 2\n[grades]\ngames = 1\nplays = 1\nbeats = { random = 2 }")
        command("league", "new", "L", "--contest", "c.toml")
        command("league", "add", "L", download, *flags)
        command("run", download, "--games", 2, "--out", "run", *flags)
        command("grade", download, "--contest", "c.toml", "--out", "grading", *flags)
        Path("ran").unlink(missing_ok=True)

    return make


GOING_ON = [
    "resume run --games 4",
    "final run -o final.html --games 2",
    "grade grading --contest c.toml --games 13",
]


@pytest.mark.slow
def test_with_no_terminal_every_command_refuses_and_changes_nothing(desk, stored):
    stored("--sandbox", "available")
    before = desk.files()
    for words in (
        *GOING_ON,
        "run class.zip",
        "run class.zip --dry-run",
        "run run/entries",
        "run L",
        "play class.zip",
        "grade class.zip --contest c.toml",
        "grade run --contest c.toml",
        "similar run",
        "league add L class.zip",
        "league run L",
    ):
        said = desk.arena(*words.split(), env=NO_SANDBOX, status=1).stderr
        assert "--sandbox available" in said, words
        assert desk.files() == before, words
    for call in ("run('class.zip')", "resume('run', games=4)"):
        script = f"import arena\ntry: arena.{call}\nexcept arena.ArenaError as error: print(error)"
        assert 'sandbox="available"' in desk.arena(python=["-c", script], env=NO_SANDBOX).stdout
    assert desk.files() == before
    for words in GOING_ON:
        desk.arena(*words.split(), "--sandbox", "available", env=NO_SANDBOX)
        Path("ran").unlink()


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["--trusted", "--sandbox off"])
def test_a_stored_flag_must_be_given_again_before_any_bot_runs(desk, stored, flags):
    stored(*flags.split())
    for words in ("resume run", "grade grading --contest c.toml", "verify run"):
        command(*words.split())  # No game is left, so no bot runs.
    before = desk.files()
    for words in GOING_ON:
        assert f"pass {flags} again" in command(*words.split(), status=1)
        assert desk.files() == before
    for words in GOING_ON:
        desk.arena(*words.split(), *flags.split())
        Path("ran").unlink()
    assert "again" in command("resume", "run", "--games", 8, status=1)


@pytest.mark.slow
def test_built_in_bots_need_no_consent_and_are_known_by_their_files(desk):
    arena.run(["house", "random"], games=2, out="run", trusted=True, jobs=1)
    desk.arena("resume", "run", "--games", 4, env=NO_SANDBOX)
    desk.arena("final", "run", "-o", "final.html", "--games", 2, env=NO_SANDBOX)
    mark = f"open({str(desk.folder / 'ran')!r}, 'w')".encode()
    change("UPDATE files SET content = ? WHERE bot = 0", mark)("run/run.sqlite")
    for words in ("resume run --games 8", "final run -o final.html"):
        assert "--trusted" in command(*words.split(), status=1)
    assert not Path("ran").exists()


@pytest.mark.slow
def test_a_leagues_own_reference_bots_need_consent_too(desk, download):
    command("league", "new", "L", "--contest", desk.write("c.toml", 'bots = ["own.py"]'))
    command("league", "add", "L", "random", "--as", "Ann")
    assert "code: own." in desk.arena("league", "run", "L", env=NO_SANDBOX, status=1).stderr
    assert not Path("ran").exists()


@pytest.mark.slow
def test_what_counts_as_a_collection(desk):
    def marks(*paths):
        return [entry.is_from_collection for entry in gather(paths)[0]]

    source = "def buy(view): return ()"
    for name in (f"alone/{CANVAS[0]}", "several/a.py", "several/b.py", "one/bot.py"):
        desk.write(name, source)
    for name, members in (("several.zip", ["a.py", "b.py"]), ("one.zip", ["bot.py"])):
        with ZipFile(name, "w") as archive:
            for member in members:
                archive.writestr(member, source)
    assert marks("alone", "several", "several.zip") == [True] * 5
    assert marks("one", "one.zip", "several/a.py") == [False] * 3
