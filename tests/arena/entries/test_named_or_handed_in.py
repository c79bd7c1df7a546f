"""`arena check X` and a run agree on whether X is a bot, wherever X lies."""

import json

import pytest

import arena
from arena.entries.entry import Entry
from arena.entries.finding import as_one_hand_in
from arena.entries.starters import starter
from arena.tournament.field import as_handed_in
from tests.arena.commands.pages import command
from tests.arena.entries.samples import bot, write, zipped

MARK = "the work in question"
BOT = bot(MARK)
NOTEBOOK = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": [BOT]}]})
MADE_AS_IT_RUNS = f"globals()['should_' + 'draw'] = lambda view: False  # {MARK}\n"
WITH_A_TEST = BOT + "def test_it():\n    assert not should_draw(None)\n"

TAKEN = {
    **dict.fromkeys(("bot.py", "mine.py", "Bot.PY", "mine.pyw", "my bot (1).py", "봇.py"), BOT),
    **dict.fromkeys(("bot.py.txt", "mine.py.py", "random.py", "engine.py", "test.py"), BOT),
    **dict.fromkeys(("setup.py", "readme.py", "__init__.py", "conftest.py", "bot_test.py"), BOT),
    **dict.fromkeys(("mine.ipynb", "mine.ipynb.txt", "mine.ipynb.json", "cells.py"), NOTEBOOK),
    "utf16.py": BOT.encode("utf-16"),
    "tested.py": WITH_A_TEST,
    "test_lambda.py": f"should_draw = lambda view: False  # {MARK}\n",
    "bot (2).py": MADE_AS_IT_RUNS,
    "flat.zip": zipped({"mine.py": BOT}),
    "deep.zip": zipped({"a/b.zip": zipped({"c/mine.py": BOT})}),
    "with a report.zip": zipped({"mine.py": BOT, "report.pdf": ""}),
    "with a draft.zip": zipped({"bot.py": BOT, "old.py": bot()}),
    "project": {"src/mine.py": BOT, "README.md": "", "tests/test_it.py": "def test(): pass"},
    "with notes": {"mine.py": BOT, "notes.txt": ""},
    "with a script": {"mine.py": BOT, "train.py": ""},
    "with the starter": {"bot.py": starter(), "mine.py": BOT},
    "tests": {"mine.py": BOT},
}
REFUSED = {
    **dict.fromkeys(("bot.txt", "bot", "bot.md", "bot.json", "bot.html", "bot.python"), BOT),
    **dict.fromkeys(("bot.py.bak", "bot.py~", "bot.pdf", "bot.js", ".bot.py", "~$bot.py"), BOT),
    **dict.fromkeys(("test_bot.py", "my_test.py"), WITH_A_TEST),
    "dynamic.py": MADE_AS_IT_RUNS,
    "text.ipynb": BOT,
    "text.zip": BOT,
    "txt.zip": zipped({"bot.txt": BOT}),
    "dynamic.zip": zipped({"mine.py": MADE_AS_IT_RUNS}),
    "two.zip": zipped({"a.py": BOT, "b.py": bot()}),
    "txt": {"bot.txt": BOT},
    "a test alone": {"test_bot.py": WITH_A_TEST},
}
TWO_BOTS = ("with a draft.zip", "with the starter")
"""Named to a run, these give two bots, so `check` asks which is meant."""
PLACES = {
    "a class's folder": ("{}", "bo.py"),
    "a student's folder": ("ann/{}", "bo/bot.py"),
    "Moodle": ("Ann Kim_11_assignsubmission_file/{}", "Bo Li_12_assignsubmission_file/bot.py"),
    "Canvas": ("kimann_1101_5001_{}", "libo_1102_5002_bot.py"),
    "Blackboard": (
        "HW_ann_attempt_2027-03-01-10-00-00_{}",
        "HW_bo_attempt_2027-03-01-10-00-00_bot.py",
    ),
}


def tree_of(path, content):
    if isinstance(content, dict):
        return {f"{path}/{inner}": source for inner, source in content.items()}
    return {path: content}


def is_the_bot(found):
    return isinstance(found, Entry) and MARK.encode() in found.files[found.main]


def is_called_ready(place):
    try:
        result = arena.check(place, games=1, against="house", trusted=True)
    except arena.UsageError:
        return False
    return result.ok and not result.doubts


@pytest.mark.slow
@pytest.mark.parametrize("name", [*TAKEN, *REFUSED])
def test_a_bot_is_taken_everywhere_or_nowhere(name):
    content = (TAKEN | REFUSED)[name]
    write(tree_of(name, content), "home")
    taken = {} if name in TWO_BOTS else {"check": is_called_ready(f"home/{name}")}
    for number, (place, (path, classmate)) in enumerate(PLACES.items()):
        # These sites hand out a folder as a zip, and cannot tell a hidden file by its name.
        if "/" in classmate or place == "a class's folder" or name[0] not in ".~":
            tree = tree_of(path.format(name), content) | {
                classmate: bot("bo"),
                "cy/a.py": bot("cy"),
            }
            write({f"{number}.zip": zipped(tree)})
            taken[place] = any(map(is_the_bot, as_handed_in(f"{number}.zip")))
    assert taken == dict.fromkeys(taken, name in TAKEN)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "advice"),
    [("bot.txt", "as a .py file"), (".bot.py", "is hidden"), ("test_bot.py", "is a test")],
)
def test_check_and_run_refuse_a_named_file_in_the_same_words(name, advice):
    write({name: REFUSED[name]})
    assert advice in command("check", name, "--trusted", status=1)
    assert advice in command("run", name, "--trusted", status=1)


def test_a_student_whose_bot_looks_like_a_test_is_told_so():
    write({"ann/test_bot.py": WITH_A_TEST})
    (left_out,) = as_handed_in("ann")
    assert left_out.reason.startswith("test_bot.py is a test")


def test_a_download_of_a_class_is_not_one_hand_in():
    write({"kimann_1101_5001_bot.py": BOT, "libo_1102_5002_bot.pdf": ""}, "class")
    assert len(as_handed_in(as_one_hand_in("class"))) == 2


def test_a_class_is_not_checked_as_its_one_bot_py():
    write({"ann/bot.py": BOT, "bo/mine.py": bot("bo"), "cy.py": bot("cy")}, "class")
    assert "holds several bots" in command("check", "class", "--trusted", status=2)


def test_a_fault_of_a_bot_beside_a_report_has_its_command():
    write({"mine.py": "def should_draw(view): return 1 / 0", "report.pdf": ""}, "work")
    (problem,) = arena.check("work", games=1, trusted=True).problems
    assert problem.see.replace("\\", "/").startswith("arena play work/mine.py ")
