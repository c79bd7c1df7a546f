"""A contest's `forbid`, by every route, with and without a sandbox."""

import py_compile
import sys

import pytest

import arena
import arena.commands.review.judge  # So that a trusted bot finds the expert loaded already.
from arena.commands.check.job import check
from arena.commands.check.result import describe
from arena.entries.entry import Entry
from arena.errors import UsageError
from arena.records.faults import Fault
from arena.store.reader import StoredRun
from arena.system.sandbox import _all_but
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries
from arena.tournament.settings import Settings
from tests.conftest import ROOT

BOTS = ROOT / "bots"
COMPILED = BOTS / "__pycache__" / f"investor.{sys.implementation.cache_tag}.pyc"
ANSWER = "\ndef should_draw(view): return False\n"
ROUTES = {
    "import": "import bots.expert.bot",
    "from": "from bots import investor",
    "importlib": "import importlib; importlib.import_module('bots.expert.appraisal')",
    "runpy": "import runpy; runpy.run_module('bots.investor')",
    "exec": f"exec(open({str(BOTS / 'investor.py')!r}).read(), {{}})",
    "compiled": f"open({str(COMPILED)!r}, 'rb').close()",
    "data": f"open({str(BOTS / 'expert' / '..' / 'expert' / 'network.json')!r}).close()",
    "another bot": "import bots.planner",
    "review": "from arena.commands.review import judge",
}


def load(sources, **options):
    py_compile.compile(str(BOTS / "investor.py"), str(COMPILED))
    entries = [Entry("a", "a.py", {"a.py": (source + ANSWER).encode()}) for source in sources]
    return load_entries(entries, Settings.of(**options), 2, Listener())


@pytest.mark.slow
@pytest.mark.parametrize("guards", [{}, {"sandbox": "off"}, {"trusted": True}])
def test_every_route_is_refused_and_other_bots_are_not(guards):
    allowed = "import bots.gardener, importlib; importlib.import_module('bots.house')"
    *trials, other = load([*ROUTES.values(), allowed], forbid=["expert", "investor"], **guards)
    for route, trial in zip(ROUTES, trials, strict=True):
        assert "does not allow the built-in bot" in str(trial), route
    assert not isinstance(other, Fault)


@pytest.mark.slow
def test_every_route_works_when_nothing_is_forbidden():
    assert not [
        loading for loading in load(ROUTES.values(), trusted=True) if isinstance(loading, Fault)
    ]


@pytest.mark.slow
def test_the_sandbox_refuses_the_files_to_compiled_code_too():
    if not Settings.of().protection.sandbox.landlock:
        pytest.skip("needs Landlock")
    paths = (BOTS / "investor.py", COMPILED, BOTS / "expert" / "network.json", BOTS / "house.py")
    sources = [f"import ctypes; assert ctypes.CDLL(None).open({bytes(p)!r}, 0) > 0" for p in paths]
    trials = load(sources, forbid="expert,investor")
    assert ["AssertionError" in str(trial) for trial in trials] == [True, True, True, False]


def test_an_installed_arena_is_cut_out_of_its_libraries(desk):
    for name in ("numpy/a.py", "bots/house.py", "bots/expert/bot.py"):
        desk.write(f"lib/{name}", "")
    lib = desk.folder / "lib"
    assert set(_all_but([lib / "bots/expert"], lib)) == {lib / "numpy", lib / "bots/house.py"}


@pytest.mark.slow
def test_a_run_keeps_the_rule_and_its_reference_bots_play(desk):
    desk.write("contest.toml", 'forbid = ["investor"]\nbots = ["planner", "ours.py"]\nplayers = 2')
    for name in ("ours.py", "early.py"):
        desk.write(name, "from bots.investor import should_draw")
    desk.write("late.py", "def buy(view):\n    import bots.investor\n    return ()")
    first = arena.run(["early.py", "late.py"], contest="contest.toml", games=1, jobs=1, out="run")
    assert [bot.name for bot in first.skipped] == ["early"]
    with StoredRun("run") as run:
        played = run.total_games
    arena.resume("run", games=8, sandbox="available", jobs=1)
    with StoredRun("run") as run:
        seats = [seat for game in run.results(played + 1) for seat in game.seats]
        assert {run.names[seat.bot] for seat in seats if seat.faults} == {"late"}


@pytest.mark.slow
def test_check_says_so_at_home(desk):
    desk.write("contest.toml", 'forbid = ["expert"]')
    desk.write("mine.py", "import math\nfrom bots.expert.bot import choose")
    result = check("mine.py", contest="contest.toml")
    assert (result.ok, result.forbidden, result.problems[0].line) == (False, ["expert"], 2)
    assert "This contest does not allow the built-in bot expert." in describe(result)
    assert "install" not in describe(result)


def test_only_built_in_bots_can_be_forbidden():
    with pytest.raises(UsageError, match="Did you mean expert"):
        Settings.of(forbid=["exprt"])
    with pytest.raises(UsageError, match="a list of built-in bots"):
        Settings.of(forbid=True)


@pytest.mark.slow
def test_an_unchanged_copy_of_a_built_in_bot_is_told_its_line(desk):
    source = (ROOT / "bots/planner.py").read_bytes()
    line = 1 + source.splitlines().index(b"from bots.investor import after_explosion, buy")
    (problem,) = arena.check(desk.write("planner.py", source), forbid=["investor"]).problems
    assert (problem.file, problem.line) == ("planner.py", line)
