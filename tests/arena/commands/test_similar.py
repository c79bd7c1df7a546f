import json
import zipfile
from random import Random

import pytest

import arena
from arena.commands.similar.job import find_pairs, similar
from arena.commands.similar.result import describe
from arena.tournament.field import gather
from arena.tournament.listener import Listener
from benchmarks import copies
from tests.conftest import ROOT, UNASKED

KEEN = copies.keen_student(Random(5))
INVESTOR = (ROOT / "bots" / "investor.py").read_text(encoding="utf-8")
PLANNER = (ROOT / "bots" / "planner.py").read_text(encoding="utf-8")


def by_code(sources):
    return find_pairs(copies.as_entries(sources), [], None, 1, Listener())


def test_code_is_the_same_whatever_was_renamed_reordered_or_padded():
    sources = {one.__name__: one(KEEN) for one in (copies.renamed, copies.reordered, copies.padded)}
    result = by_code({"ada": KEEN, "other": copies.keen_student(Random(6)), **sources})
    shares = {pair.bots[1]: pair.code for pair in result.pairs if pair.bots[0] == "ada"}
    assert shares == dict.fromkeys(sources, 1)
    assert not any("other" in pair.bots for pair in result.pairs)
    for line in result.pairs[0].lines[0]:
        assert (sources | {"ada": KEEN})[line.bot].splitlines()[line.line - 1].strip() == line.text


@pytest.mark.slow
def test_beginners_and_broken_files_are_no_pairs():
    random = Random(1)
    sources = {f"s{n}": copies.beginner(random) for n in range(20)}
    assert not by_code(sources | {"broken": "def (", "deep": "x = " + "-" * 3000 + "1"}).pairs


def test_a_quoted_line_cannot_steer_the_terminal():
    source = KEEN.replace("\n", "  # \x1b[2J\n")
    text = describe(by_code({"ada": source, "bob": source}))
    assert "ada and bob: code 100%" in text
    assert "no verdict" in text
    assert "\x1b" not in text


def test_a_built_in_bot_in_disguise_is_noted_unless_it_is_the_starter(desk):
    desk.write("ada.py", copies.padded(INVESTOR))
    desk.write("bob.py", "def should_draw(view): return view.me.explosion_chance <= 0.15")
    desk.write("cy.py", "import arena\nchoose = arena.load('expert')")
    entries, _ = gather(["ada.py", "bob.py", "cy.py"])
    assert [entry.notes for entry in entries] == [
        ("has 100% of the code of the built-in bot investor",),
        (),
        ("imports the built-in bot expert",),
    ]
    assert not gather(["ada.py"], desk.write("given.py", INVESTOR))[0][0].notes


@pytest.mark.slow
def test_a_run_remembers_its_starter(desk):
    desk.write("contest.toml", f"starter = '{desk.write('given.py', KEEN)}'")
    bots = [desk.write(f"s{n}.py", f"{KEEN}\nMINE = {n}") for n in range(2)]
    arena.run(bots, games=1, trusted=True, jobs=1, out="without")
    arena.run(bots, games=1, trusted=True, jobs=1, out="with", contest="contest.toml")
    assert similar(desk.folder / "without", by_play=False).pairs
    assert not similar(desk.folder / "without", by_play=False, starter="given.py").pairs
    (desk.folder / "given.py").unlink()
    assert not similar(desk.folder / "with", by_play=False).pairs


@pytest.mark.slow
def test_play_finds_hidden_code_but_not_plain_rules_or_coins(desk):
    plain = "def should_draw(view): return view.me.explosion_chance <= 0.25"
    coin = "def choose(view, decision): return view.rng.choice(decision.choices)"
    sources = {"hidden": copies.encoded(PLANNER), "a": plain, "b": plain, "c": coin, "d": coin}
    sources["quits"] = "import os\ndef should_draw(view): os._exit(1)"
    bots = [desk.write(f"{name}.py", source) for name, source in sources.items()]
    arena.run(bots, against=["house"], games=1, jobs=1, out="run")
    result = json.loads(desk.arena("similar", "run", "--format", "json", *UNASKED).stdout)
    (pair,) = result["pairs"]
    assert (pair["bots"], pair["code"], pair["play"]) == (["hidden", "planner"], 0, 1)
    assert pair["answers"]
    assert "quits" in result["notes"][0]


@pytest.mark.slow
def test_a_run_in_format_1_is_compared(desk):
    with zipfile.ZipFile(ROOT / "tests/arena/store/format_1.zip") as archive:
        archive.extractall("old")
    result = similar(next(desk.folder.rglob("run.sqlite")).parent, by_play=False)
    assert result.entries
    assert "--starter" in result.notes[-1]


@pytest.mark.slow
def test_many_copies_do_not_hide_each_other():
    assert len(by_code({f"s{n}": KEEN for n in range(30)}).pairs) == 30 * 29 // 2
