"""A run keeps its own copy of each built-in bot, so whatever those copies import is stored format.

`built_in_bots.zip` is never made again. It holds a run of release 2.0.0 with every built-in bot,
and what that release exported after it had extended the run to 12 games.
"""

import ast
import re
import shutil
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest

import arena
import engine
from arena.entries.built_in import built_in_paths, own_bot
from arena.entries.finding import Finder
from arena.host.our_packages import OWN_BOTS
from arena.store.old_formats import was_built_in
from arena.store.reader import StoredRun
from engine import Game, Rules
from engine.reference import RULES_VERSION
from tests.conftest import ROOT

SAMPLE = Path(__file__).with_name("built_in_bots.zip")
FIRST_RELEASE = ROOT / "tests/arena/tournament/first_methods.zip"


def stored_sources():
    for sample in (SAMPLE, FIRST_RELEASE):
        with ZipFile(sample) as archive:
            yield from (archive.read(name) for name in archive.namelist() if name.endswith(".py"))


def private_imports(source):
    """The modules and names of ours that a file imports, but for those that `engine` offers."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and not node.level:
            found = [(node.module, alias.name) for alias in node.names]
        elif isinstance(node, ast.Import):
            found = [(alias.name, "") for alias in node.names if "." in alias.name]
        else:
            continue
        for module, name in found:
            is_public = module == "engine" and name in engine.__all__
            if module.partition(".")[0] in ("arena", "bots", "engine") and not is_public:
                yield module, name


def test_the_docs_list_each_private_name_that_a_stored_bot_imports():
    page = (ROOT / "docs/logs.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `((?:engine|bots)\.[\w.]+)` \|(.*)", page, re.MULTILINE)
    listed = {(module, name) for module, names in rows for name in re.findall(r"\w+", names)}
    assert listed == {pair for source in stored_sources() for pair in private_imports(source)}
    assert [pair for pair in listed if not hasattr(import_module(pair[0]), pair[1])] == []


def test_a_file_of_a_built_in_bot_that_has_changed_imports_only_public_names():
    stored = set(stored_sources())
    for path in (ROOT / "bots").rglob("*.py"):
        source = path.read_bytes().replace(b"\r\n", b"\n")
        if source not in stored:
            # A built-in bot's own functions are public: docs/bots.md builds on them.
            modules = {module for module, _ in private_imports(source)}
            assert {module for module in modules if not module.startswith("bots")} == set(), path


def test_a_released_bot_is_still_known_as_built_in(desk):
    shutil.unpack_archive(SAMPLE, desk.folder)
    with StoredRun("run") as run:
        for name, checksum in zip(run.names, run.checksums, strict=True):
            assert was_built_in(checksum) or checksum == own_bot(name).checksum, name


@pytest.mark.parametrize("name", OWN_BOTS)
def test_a_built_in_bot_is_read_as_any_other_would_be(name):
    (as_any_other,) = Finder().read(built_in_paths()[name])
    assert (own_bot(name).main, own_bot(name).files) == (as_any_other.main, as_any_other.files)


@pytest.mark.slow
def test_the_planner_decides_as_it_was_released(desk):
    """Grades rest on it. Today's plays game after game, and the released one is loaded afresh."""
    shutil.unpack_archive(SAMPLE, desk.folder)
    players = arena.load("planner"), arena.load("run/entries/planner")
    for seed in range(12):
        rules = Rules(2 + seed % 3, books="random" if seed % 4 else 1, test_tubes=seed > 8)
        today, released = games = Game(rules, seed), Game(rules, seed)
        for game, player in zip(games, players, strict=True):
            game.play_out(player)
        assert today.events == released.events, seed


@pytest.mark.slow
def test_todays_bots_below_the_expert_play_a_whole_run_as_the_released_ones_did(desk):
    shutil.unpack_archive(SAMPLE, desk.folder)
    names = [name for name in OWN_BOTS if name != "expert"]
    for out, bots in (("then", [f"run/entries/{name}" for name in names]), ("now", names)):
        arena.run(bots, games=12, seed=1, trusted=True, jobs=1, out=out, on_fault="raise")
    assert desk.export("now") == desk.export("then")


@pytest.mark.slow
@pytest.mark.skipif(RULES_VERSION != 1, reason="it was played under version 1 of the rules")
def test_a_run_of_every_built_in_bot_goes_on_to_the_same_games(desk):
    shutil.unpack_archive(SAMPLE, desk.folder)
    results = arena.resume("run", games=12, jobs=1, on_fault="raise")
    assert len(results.standings) == 8
    assert desk.export() == (desk.folder / "resumed.jsonl").read_text(encoding="utf-8")
    assert "24 games" in desk.arena("verify", "run").stdout
