"""A submission whose own package is called engine, bots or arena."""

import shutil
import sys
from pathlib import Path

import pytest

import arena
import engine
from arena.host.bot import BotSource
from arena.host.our_packages import OUR_ROOT
from arena.seats.in_process import InProcessSeat
from arena.seats.seat import Limits
from tests.arena.entries.samples import bot, contents, gathered, write, zipped

OURS = {"engine": "Chip", "bots": "gambler", "arena": "run"}
ODDS = "LIMIT = 4\n"
FORMS = [
    "from {0}.odds import LIMIT",
    "from {0}.odds import *",
    "from {0} import odds\nLIMIT = odds.LIMIT",
    "import {0}.odds\nLIMIT = {0}.odds.LIMIT",
    "import {0}.odds as o\nLIMIT = o.LIMIT",
    "import importlib\nLIMIT = importlib.import_module('{0}.odds').LIMIT",
]


def source(imports):
    return f"{imports}\nassert LIMIT == 4\n{bot()}"


def load(spec):
    """Load the one entry in this process. A failing import or assert in it raises."""
    (entry,) = gathered(spec)[0].values()
    entry.write_to(Path("copy"))
    seat = InProcessSeat(BotSource(str(Path("copy").resolve()), entry.main), Limits())
    try:
        assert seat.load_once().kinds == seat.load_once().kinds == ("should_draw",)
    finally:
        seat.close()
    return entry


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("init", [[], ["__init__.py"]])
@pytest.mark.parametrize("top", OURS)
@pytest.mark.slow
def test_its_module_and_our_names_are_both_found(top, init, form):
    imports = f"{form.format(top)}\nfrom {top} import {OURS[top]}"
    write({"ann/bot.py": source(imports)})
    write({"odds.py": ODDS, **dict.fromkeys(init, "")}, f"ann/{top}")
    load("ann")
    assert f"{top}.odds" not in sys.modules
    assert not hasattr(sys.modules[top], "odds")


@pytest.mark.parametrize(
    ("imports", "files"),
    [
        ("from engine import *\nChip", {"engine/__init__.py": ODDS}),
        ("from engine import LIMIT, Chip\nimport engine.chips", {"engine.py": ODDS}),
        ("from engine.rules import LIMIT, Rules", {"engine/rules.py": ODDS}),
        ("from engine import rules\nLIMIT = rules.LIMIT", {"engine/rules.py": ODDS}),
        ("import engine.a.b\nLIMIT = engine.a.b.LIMIT\nengine.Chip", {"engine/a/b.py": ODDS}),
        ("from engine.odds import *", {"engine/odds.py": f"from .chips import Chip\n{ODDS}"}),
        ("import engine, h\nLIMIT = h.LIMIT", {"h.py": FORMS[0], "engine/odds.py": ODDS}),
    ],
)
@pytest.mark.slow
def test_a_named_file_brings_the_package_beside_it(imports, files):
    write({"mine.py": source(imports), **{k: v.format("engine") for k, v in files.items()}})
    assert load("mine.py").files.keys() == {"mine.py", *files}
    assert not hasattr(engine.rules, "LIMIT")


def test_a_copy_of_our_package_gives_only_what_was_added_to_it():
    shutil.copytree(OUR_ROOT / "engine", "engine", ignore=shutil.ignore_patterns("__pycache__"))
    write({"engine/odds.py": ODDS, "a.py": bot(1, "engine.rules"), "b.py": bot(2, "engine.odds")})
    assert contents(gathered("a.py", "b.py")[0]) == {"a": ["a.py"], "b": ["b.py", "engine/odds.py"]}


def test_importing_a_built_in_bot_does_not_bring_a_folder_called_bots():
    write({"ann.py": bot(1, "bots.house"), "bots/house.py": bot(2)}, "class")
    assert contents(gathered("class")[0]) == {"ann": ["ann.py"], "bots": ["house.py"]}


def test_a_bot_in_its_own_bots_folder_can_build_on_ours_of_the_same_name():
    main = source("from bots.cautious import should_draw\nfrom limit import LIMIT")
    write(
        {
            "class.zip": zipped(
                {"ann_1_2_x.zip": zipped({"bots/cautious.py": main, "limit.py": ODDS})}
            )
        }
    )
    assert load("class.zip").main == "bots/cautious.py"


@pytest.mark.parametrize("is_package", [False, True])
def test_only_a_package_hides_a_built_in_bot(is_package):
    check = f"from bots import gambler\nassert hasattr(gambler, 'LIMIT') == {is_package}\n"
    write({"bot.py": check + bot(), "bots/gambler.py": ODDS}, "ann")
    write({"ann/bots/__init__.py": ""} if is_package else {})
    assert load("ann").notes == (() if is_package else ("imports the built-in bot gambler",))


@pytest.mark.slow
@pytest.mark.parametrize("trusted", [False, True])
def test_each_plays_with_its_own_as_a_folder_a_zip_and_a_file(trusted):
    def tree(number):
        main = (
            "from engine import Chip\nfrom engine.odds import N\nimport bots.tip, arena.map\n"
            "def should_draw(view):\n"
            "    from importlib import import_module\n"
            f"    assert N == bots.tip.N == arena.map.N == {number}\n"
            "    assert import_module('engine.odds').N == N\n"
            "    assert all(type(chip) is Chip for chip in view.me.bag)\n"
            "    return view.me.white_total < 5\n"
        )
        modules = ("engine/odds.py", "bots/tip.py", "bots/__init__.py", "arena/map.py")
        return {"mine.py": main, **dict.fromkeys(modules, f"N = {number}")}

    write(tree(1), "ann")
    write({"bo.zip": zipped(tree(2)), **tree(3)})
    result = arena.run(["ann", "bo.zip", "mine.py"], games=4, players=3, trusted=trusted, jobs=1)
    assert {row.bot: row.faults for row in result.standings} == {"ann": 0, "bo": 0, "mine": 0}
