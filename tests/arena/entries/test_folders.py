from pathlib import Path

import pytest

from arena.entries.revisions import path_in
from arena.entries.starters import starter
from arena.errors import UsageError
from tests.arena.entries.samples import bot, contents, gathered, write, zipped


@pytest.mark.slow
def test_a_class_folder_loses_nobody_and_mixes_nobody(hand_in):
    entries, skipped = hand_in(
        {
            "bot.py": starter(),
            "ann.py": bot("ann", "odds, random"),
            "odds.py": "import tables.small",
            "tables/small.py": "",
            "random.py": bot("random"),
            "bo/src/main.py": bot("bo", "bots.gambler, bots.house"),
            "cy.zip": zipped(
                {"cy/bot.py": bot("cy"), "cy/env/pyvenv.cfg": "", "cy/env/a.py": bot()}
            ),
            "di.py": "def shuold_draw(view): pass",
            "ed.docx": "",
            "flo/": "",
            "gus/a.py": bot("a"),
            "gus/b.py": bot("b"),
            "hal.zip": "no zip",
            "README.md": "",
            "results/friday/run.sqlite": "",
            "results/friday/entries/x/bot.py": bot(),
        }
    )
    assert contents(entries) == {
        "bot": ["bot.py"],
        "ann": ["ann.py", "odds.py", "tables/small.py"],
        "random": ["random.py"],
        "bo": ["main.py"],
        "cy": ["bot.py"],
    }
    assert entries["bot"].notes == ("is the untouched starter",)
    assert entries["bo"].notes == ("imports the built-in bot gambler",)
    says = {
        "di": "Did you mean should_draw",
        "ed": "is a document",
        "flo": "is empty",
        "gus": "a.py and b.py could each be the bot",
        "hal": "is damaged",
    }
    assert skipped.keys() == says.keys()
    assert all(says[name] in reason for name, reason in skipped.items())


@pytest.mark.parametrize(
    ("tree", "main"),
    [
        ({"bot.py": bot(1, "base"), "base.py": bot(2), "train.py": "", "w.npy": ""}, "bot.py"),
        ({"bot.py": "from base import *", "base.py": bot(), "tests/a.py": bot(1)}, "bot.py"),
        ({"mine.py": bot("words.txt"), "data/words.txt": ""}, "mine.py"),
        ({"bot.py": "def shuold_draw(view): pass"}, "bot.py"),
    ],
)
@pytest.mark.slow
def test_one_bot_is_named_after_its_folder_and_keeps_its_files(hand_in, tree, main):
    entries, skipped = hand_in(tree)
    assert (contents(entries), skipped) == ({"work": sorted(tree)}, {})
    assert entries["work"].main == main


@pytest.mark.parametrize(
    ("tree", "main", "note"),
    [
        ({"bot.py": bot(1), "old.py": bot(2)}, "bot.py", "took bot.py, not old.py"),
        ({"bot.py": bot(1), "bot (1).py": bot(2)}, "bot.py", "took bot.py, not bot_1.py"),
        ({"bot.py": starter().replace(b"\n", b"\r\n"), "v2.py": bot()}, "v2.py", "starter"),
        ({"bot.py": bot(1), "top.py": bot(2, "bot")}, "top.py", ""),
        ({"a.py": "from b import B\nclass A(B): pass", "b.py": "class B:\n buy = 1"}, "a.py", ""),
        ({"test.py": bot()}, "test.py", ""),
        ({"pkg/bot.py": bot(1, "pkg.odds"), "pkg/odds.py": ""}, "pkg/bot.py", ""),
        ({"bot.py": bot(), "extra.zip": "no zip"}, "bot.py", "left out extra.zip"),
    ],
)
@pytest.mark.slow
def test_which_of_a_students_files_is_the_bot(hand_in, tree, main, note):
    entries, _ = hand_in({"bo.py": bot("bo"), **{f"ann/{k}": v for k, v in tree.items()}})
    assert entries["ann"].main == main
    assert note in "; ".join(entries["ann"].notes)


def test_a_bot_that_a_classmate_imports_is_still_an_entry(hand_in):
    entries, _ = hand_in({"ann.py": bot(1, "bo"), "bo.py": bot(2)})
    assert contents(entries) == {"ann": ["ann.py", "bo.py"], "bo": ["bo.py"]}


def test_a_lone_bot_does_not_swallow_a_classmates_text_file(hand_in):
    entries, skipped = hand_in({"ann.py": bot(1), "bo.txt": bot(2)})
    assert (contents(entries), list(skipped)) == ({"ann": ["ann.py"]}, ["bo"])


def test_nothing_is_not_silence(hand_in):
    entries, skipped = hand_in({"README.md": ""})
    assert (entries, list(skipped)) == ({}, ["work"])


def test_a_runs_copies_are_the_same_bots():
    write({"ann/a.py": bot(1), "ann/bot.py": bot(2), "ann/t (1).txt": "", "bo.py": bot(3)}, "class")
    entries, _ = gathered("class")
    for entry in entries.values():
        entry.write_to(Path("run/entries", entry.name))
    write({"run/run.sqlite": ""})
    for again, _ in (gathered("run/entries"), gathered("run/entries/ann", "run/entries/bo")):
        assert {n: e.checksum for n, e in again.items()} == {
            n: e.checksum for n, e in entries.items()
        }
    assert "entries folder" in gathered("run")[1]["run"]


def test_a_named_file_is_an_entry_whatever_it_holds_and_is_not_run():
    write({"a.py": "import b\nopen('ran', 'w')", "b.py": "import c", "c.py": "", "d.py": ""})
    write({"e.ipynb": "{}", "f.rar": ""})
    entries, skipped = gathered("a.py", "e.ipynb", "f.rar")
    assert contents(entries) == {"a": ["a.py", "b.py", "c.py"]}
    assert "notebook" in skipped["e"]
    assert "Hand in a .zip" in skipped["f"]
    assert not Path("ran").exists()


def test_a_name_may_start_with_a_tilde_that_is_nobodys_home():
    write({"~draft.py": bot(1), "~$bot.py": bot(2)})
    entries, skipped = gathered("~draft.py", "~$bot.py")
    assert list(entries) == ["~draft"]
    assert "is hidden" in skipped["~$bot"]
    assert path_in("~draft.py@HEAD:RISK=1") == Path("~draft.py")
    with pytest.raises(UsageError, match="is not a file"):
        gathered("~gone.py")


STARTER_IN_PARTS = {
    "bot.py": "import strategy\ndef should_draw(view): return strategy.keep_going(view)",
    "strategy.py": "def keep_going(view): return view.round < int(open('limit.txt').read())",
    "limit.txt": "0",
    "README.md": "Your name:",
}


@pytest.mark.parametrize(
    ("edited", "main"),
    [("strategy.py", "bot.py"), ("limit.txt", "bot.py"), ("README.md", "experiment.py")],
)
def test_a_starter_is_touched_through_what_it_imports_or_reads(hand_in, edited, main):
    write({f"given/{path}": content for path, content in STARTER_IN_PARTS.items()})
    work = {**STARTER_IN_PARTS, edited: STARTER_IN_PARTS[edited] + "\n1", "experiment.py": bot()}
    tree = {f"ann/{path}": content for path, content in work.items()}
    entries, _ = hand_in({**tree, "bo/bot.py": bot(2)}, starter="given")
    assert entries["ann"].main == main
    assert any("untouched" in note for note in entries["ann"].notes) == (main != "bot.py")


def test_a_bot_among_students_who_edited_only_a_helper_does_not_swallow_them(hand_in):
    write({f"given/{path}": content for path, content in STARTER_IN_PARTS.items()})
    tree = {"bot.py": bot()}
    for name in ("ann", "bo"):
        work = {**STARTER_IN_PARTS, "strategy.py": f"def keep_going(view): return {name!r} < 'b'"}
        tree |= {f"{name}/{path}": content for path, content in work.items()}
    assert hand_in(tree, starter="given")[0].keys() == {"ann", "bo", "bot"}
