"""`--quiet` leaves results, errors, warnings and questions."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.arena.commands.pages import command
from tests.arena.league.conftest import BROKEN, Term, bot, moodle
from tests.arena.tournament.test_consent import NO_SANDBOX
from tests.conftest import POSIX

pytestmark = pytest.mark.slow
SMALL = "--trusted -j 1 --games 2"
CLASS = {"Ada Ames_11": bot(3), "Bo Berg_12": bot(4), "Cy Cole_13": bot(2)}


@pytest.fixture
def term(desk):
    term = Term()
    term.set()
    term.add(moodle(CLASS))
    return term


def on_a_terminal(words, typed="", env=None):
    """All that a command shows on a terminal, where `typed` is waiting to be read."""
    ours, theirs = os.openpty()
    arena, screen = [sys.executable, "-m", "arena", *words.split()], b""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(arena, env=os.environ | (env or {}), **streams):
        os.close(theirs)
        os.write(ours, typed.encode())
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while more := os.read(ours, 4096):
                screen += more
    os.close(ours)
    return screen.decode()


@pytest.mark.parametrize(
    "words",
    [
        f"run house random {SMALL} --seed 1",
        "resume L/runs/w --trusted -j 1 --games 8",
        f"compare house random {SMALL} --seed 1",
        "check house --trusted --games 2 --against random --format json",
        "play house random --trusted --seed 1 --html game.html",
        f"grade L --contest L/contest.toml {SMALL} --seed 1 --format csv",
        f"final L/runs/w -o final.html {SMALL}",
        f"league run L {SMALL}",
        "league add L download1.zip --trusted",
        "similar L --sandbox off",
        "verify L/runs/w -j 1",
        "review L/runs/w house --games 1",
        "report L/runs/w --anonymous",
    ],
)
def test_only_the_result_is_left(desk, term, words):
    term.run("w")
    said = desk.arena(*words.split(), "--quiet")
    assert said.stdout
    assert said.stderr == ""


def test_the_result_is_the_same_and_the_next_command_is_not_quiet(desk):
    words = f"run house random {SMALL} --seed 1".split()
    assert command(*words, "-q") == desk.arena(*words).stdout
    assert "Guards:" in command(*words)


@POSIX
@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("run L", ["no_such_package", "has the same code as"]),
        ("run L --dry-run", ["no_such_package"]),
        ("run L --format csv", ["No row for Di Dorn", "no_such_package"]),
        ("grade L --contest L/contest.toml", ["has the same code as"]),
    ],
)
def test_a_screen_gets_no_bar_and_no_pointer_to_hidden_notes(term, words, says):
    term.add(moodle(CLASS | {"Di Dorn_14": BROKEN, "Ed Eng_15": bot(3)}))
    screen = on_a_terminal(f"{words} {SMALL} --quiet")
    assert [text for text in says if text not in screen] == []
    assert [text for text in ("above", "Guards:", " left\r", "In (") if text in screen] == []


@POSIX
def test_a_question_keeps_its_words(desk, term):
    desk.write("bot.py", bot(1))
    screen = on_a_terminal("league add L bot.py --trusted --quiet", typed="0\n")
    assert "Who is bot?" in screen
    assert "0  leave it out" in screen
    assert "Error: It is not certain" in screen


def test_a_gradebook_that_is_left_alone_is_named(desk, term):
    desk.write("book.csv", "Student,ID,Bots (7)\nAda Ames,11,\n")
    desk.write("book-graded.csv", "edited")
    words = f"grade L --contest L/contest.toml {SMALL} --gradebook book.csv --quiet"
    assert "left alone. Use book-graded-2.csv" in desk.arena(*words.split()).stderr


@POSIX
def test_consent_is_still_asked_for(term):
    screen = on_a_terminal("league run L --quiet", typed="n\n", env=NO_SANDBOX)
    warning, question, refusal = screen.partition("Run anyway?")
    assert question
    assert "this may be other people's code" in warning
    assert "No bot was run" in refusal


@pytest.mark.parametrize("words", ["run mine.py house --games 2 -j 1", "play mine.py"])
def test_a_missing_guard_is_named_unless_it_was_turned_off(desk, words):
    desk.write("mine.py", bot(3))
    words = [*words.split(), "--quiet"]
    assert "NO sandbox" in desk.arena(*words, env=NO_SANDBOX).stderr
    assert desk.arena(*words, "--sandbox", "off", env=NO_SANDBOX).stderr == ""


def test_an_autograder_is_still_warned_of_a_forged_grade(desk, term):
    words = f"grade {desk.write('mine.py', bot(3))} --contest L/contest.toml {SMALL} --quiet"
    assert "forge its grade" in desk.arena(*words.split(), "--format", "gradescope").stderr
