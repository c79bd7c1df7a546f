"""The question before a course download runs without the full sandbox."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from arena.entries.gather import gather
from arena.system import PORTABLE_SWITCH

NO_SANDBOX = {PORTABLE_SWITCH: "1"}
QUESTION = "Run them anyway?"
CANVAS = ["leeann_101_9001_bot.py", "raybo_102_9002_bot.py"]


@pytest.fixture
def download(desk):
    """A class whose bots leave a mark when they run."""
    source = f"open({str(desk.folder / 'ran')!r}, 'w').close()\ndef buy(view): return ()"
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
    assert QUESTION not in desk.arena("run", download, "--games", 2, env=NO_SANDBOX).stderr
    for words in ([download, "--sandbox", "off"], ["house", "house", "--out", "own"]):
        status, shown = on_a_terminal(desk, "n\n", *words)
        assert (status, QUESTION in shown) == (0, False)


@pytest.mark.slow
def test_what_counts_as_a_download(desk):
    def marks(path):
        return [entry.is_from_download for entry in gather([path])[0]]

    source = "def buy(view): return ()"
    for name in (*(f"unpacked/{name}" for name in CANVAS), "mine/a.py", "mine/b.py"):
        desk.write(name, source)
    for name, members in (("several.zip", ["a.py", "b.py"]), ("one.zip", ["bot.py"])):
        with ZipFile(name, "w") as archive:
            for member in members:
                archive.writestr(member, source)
    assert marks("unpacked") == marks("several.zip") == [True, True]
    assert marks("mine") + marks("one.zip") == [False] * 3
