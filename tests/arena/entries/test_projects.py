"""A programmer's project is one bot, and a folder of several people's bots is not."""

import json

import pytest

from arena.entries.starters import starter
from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded
from arena.tournament.settings import Settings
from tests.arena.entries.samples import bot, contents, gathered, write

A_TEST = "class Timid:\n    def should_draw(self, view): pass\ndef test_it(): pass"
NOTEBOOK = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": [bot(7)]}]})
PACKAGE = {
    "brewer/__init__.py": "",
    "brewer/bot.py": bot(1, "brewer.settings"),
    "brewer/settings.py": "RISK = 0.25",
}
IN_SRC = {f"src/{path}": text for path, text in PACKAGE.items()}
AROUND = {
    "pyproject.toml": '[project]\nname = "brewer"',
    "README.md": "",
    "tests/test_bot.py": A_TEST,
    "tests/fakes.py": bot(2),
    "docs/plan.pdf": "",
    "scripts/tune.py": bot(3, "brewer.bot, bot"),
    "build/lib/brewer/bot.py": bot(4),
    "train.py": "import bot",
}


def loads(entry):
    return bool(all_loaded([entry], Settings.of(trusted=True), 1, Listener()))


@pytest.mark.parametrize(
    ("tree", "main"),
    [
        (IN_SRC | AROUND, "brewer/bot.py"),
        (IN_SRC | {"tests/test_bot.py": A_TEST}, "brewer/bot.py"),
        (PACKAGE | AROUND, "brewer/bot.py"),
        (PACKAGE, "brewer/bot.py"),
        (IN_SRC | {"src/brewer/__init__.py": "from .bot import *"} | AROUND, "brewer/bot.py"),
        (IN_SRC | {"src/brewer/__init__.py": "from .bot import should_draw"}, "brewer/bot.py"),
        ({"bot.py": bot(), "try.py": "from bot import should_draw", ".gitignore": ""}, "bot.py"),
        (IN_SRC | AROUND | {"try.py": "from brewer.bot import should_draw"}, "brewer/bot.py"),
        (IN_SRC | {".gitignore": "", "train.py": "", "old/bot.py": bot(8)}, "brewer/bot.py"),
        (PACKAGE | {"pyproject.toml": "", "paper.pdf": ""}, "brewer/bot.py"),
        ({"bot.py": bot(1, "base"), "base.py": bot(5)} | AROUND, "bot.py"),
        ({"bot.py": "from brewer.bot import *"} | PACKAGE | AROUND, "bot.py"),
        ({"mine.py": bot(), "train.py": "", "notes.txt": "", ".git/HEAD": ""}, "mine.py"),
        ({"b/__init__.py": "", "b/a.py": bot(1, "b.c"), "b/c.py": bot(), "setup.py": ""}, "b/a.py"),
    ],
)
def test_a_project_is_one_bot_with_no_note(hand_in, tree, main):
    entries, skipped = hand_in(tree)
    assert (list(entries), skipped) == (["work"], {})
    assert (entries["work"].main, entries["work"].notes) == (main, ())
    assert loads(entries["work"])


def test_a_project_is_the_same_bot_in_a_download(hand_in):
    write(IN_SRC | AROUND, "alone")
    tree = {f"ann/brewer-main/{path}": text for path, text in (IN_SRC | AROUND).items()}
    entries, _ = hand_in(tree | {"bo.py": bot()})
    assert entries["ann"].checksum == gathered("alone")[0]["alone"].checksum
    assert entries["ann"].notes == ()


def test_a_draft_in_the_package_is_named(hand_in):
    entries, _ = hand_in(IN_SRC | AROUND | {"src/brewer/v1.py": bot(6)})
    assert entries["work"].notes == ("took src/brewer/bot.py, not src/brewer/v1.py",)


def test_a_new_project_is_the_starter(hand_in):
    entries, _ = hand_in({"src/brewer/bot.py": starter(), "tests/test_bot.py": A_TEST})
    assert entries["work"].notes == ("is the untouched starter",)


@pytest.mark.parametrize("place", ["p/src/brewer", "p/src/brewer/bot.py"])
def test_a_package_that_is_named_can_import_itself(place):
    write(IN_SRC, "p")
    (entry,) = gathered(place)[0].values()
    assert entry.main == "brewer/bot.py"
    assert loads(entry)


@pytest.mark.parametrize(
    "bots",
    [
        {"ann.py": bot(1), "bo.py": bot(2)},
        {"ann.py": bot(1, "bo"), "bo.py": bot(2)},
        {"ann/bot.py": bot(1), "bo/bot.py": bot(2)},
        {"ann/bot.py": bot(1), "bo/bot.py": starter()},
        {"ann/bot.py": bot(1), "bo/Bot.py.txt": "def shuold_draw(view): pass"},
        {"ann/src/a/bot.py": bot(1), "ann/pyproject.toml": "", "bo.py": bot(2)},
        {"bots/__init__.py": "", "bots/ann.py": bot(1), "bots/bo.py": bot(2)},
        {"bots/__init__.py": "", "bots/ann/bot.py": bot(1), "bots/bo/bot.py": bot(2)},
        {"bots/__init__.py": "", "bots/ann/bot.py": bot(1), "bots/bo/mine.py": bot(2)},
        {"src/ann/bot.py": bot(1), "src/bo/bot.py": bot(2)},
    ],
)
def test_several_peoples_bots_stay_several_in_git(hand_in, bots):
    around = {".git/HEAD": "", "pyproject.toml": "", "tests/test_all.py": A_TEST, "docs/a.rst": ""}
    entries, skipped = hand_in(bots | around)
    assert (entries.keys(), skipped) == ({"ann", "bo"}, {})


@pytest.mark.parametrize(
    ("tree", "names"),
    [
        ({"ann/bot.py": bot(1, "bo.bot"), "bo/bot.py": bot(2)}, "ann bo"),
        ({"ann/bot.py": bot(1, "bo.mine"), "bo/mine.py": bot(2)}, "ann bo"),
        ({"b/__init__.py": "", "b/ann.py": bot(1), "b/bo.py": bot(2, "ann")}, "ann bo"),
        ({"ann/bot.py": bot(), "bo/main.py": "", "doc/bot.py": bot(2)}, "ann bo doc"),
        ({"ann.py": bot(), "bo.pdf": ""}, "ann bo"),
        ({"ann.py": bot(), "bo.py": "def shuold_draw(view): pass"}, "ann bo"),
        ({"src/ann.py": bot(1), "src/bo.py": bot(2), "src/bot.py": bot(3)}, "ann bo bot"),
        ({"ann/__init__.py": "", "ann/bot.py": bot(), "bo.ipynb": NOTEBOOK}, "ann bo"),
        (
            {"a.py": bot(), "b.py": bot(), "test/bot.py": bot(), "test/test_it.py": A_TEST},
            "a b test",
        ),
    ],
)
def test_git_alone_makes_no_class_one_bot(hand_in, tree, names):
    entries, skipped = hand_in(tree | {".git/HEAD": "", ".gitignore": ""})
    assert sorted([*entries, *skipped]) == names.split()


@pytest.mark.parametrize(
    ("tree", "main"),
    [
        ({"test/bot.py": bot(), "test/test_bot.py": A_TEST, "train.py": ""}, "bot.py"),
        ({"test/mine.py": bot(), "test/test_mine.py": A_TEST}, "mine.py"),
        ({"base.py": bot(), "scripts/bot.py": bot(1, "base")}, "scripts/bot.py"),
    ],
)
def test_a_students_only_bot_py_plays_wherever_it_is(hand_in, tree, main):
    ann = {f"ann/{path}": text for path, text in (tree | {".gitignore": ""}).items()}
    assert hand_in(ann | {"bo.py": bot(2), "cy.py": bot(3)})[0]["ann"].main == main


def test_requirements_outside_the_bot_leave_its_checksum_alone():
    write(IN_SRC, "plain")
    write(IN_SRC | {"requirements.txt": "numpy"}, "with")
    entries, _ = gathered("plain", "with")
    assert entries["with"].checksum == entries["plain"].checksum


def test_tests_do_not_stand_in_for_a_broken_bot(hand_in):
    tests = {"tests/test_bot.py": A_TEST, "tests/fakes.py": bot(), "scripts/try.py": bot(1)}
    entries, _ = hand_in({"bot.py": "def shuold_draw(view): pass", "setup.py": ""} | tests)
    assert entries["work"].main == "bot.py"


def test_a_folder_called_test_with_no_test_is_somebodys(hand_in):
    entries, _ = hand_in({"ann/bot.py": bot(1), "test/bot.py": bot(2)})
    assert contents(entries) == {"ann": ["bot.py"], "test": ["bot.py"]}


def test_work_in_a_side_folder_goes_before_the_starter(hand_in):
    ann = {"ann/.git/HEAD": "", "ann/bot.py": starter(), "ann/experiments/v2.py": bot()}
    assert hand_in(ann | {"bo.py": bot(2)})[0]["ann"].main == "v2.py"
