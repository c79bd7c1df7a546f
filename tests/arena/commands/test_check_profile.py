import json
from dataclasses import replace

import pytest

import arena
from arena.host.timings import MOST_ROWS, Timing, read_profile
from arena.system import PORTABLE_SWITCH
from tests.arena.seats.test_sandbox import needs_sandbox
from tests.arena.test_no_operating_system import SCRIPT

BOT = """\
from lib.odds import count
def should_draw(view):
    print(open("data.txt").read(), len(view.opponents))
    count(view)
    return view.me.white_total < 5
"""
ODDS = """\
import statistics

def count(view):
    view.simulate(view.rng)
    return statistics.mean(range(2000))
"""
SMALL = {"games": 2, "against": "house"}


@pytest.fixture
def team(desk):
    desk.write("team/bot.py", BOT)
    desk.write("team/lib/odds.py", ODDS)
    desk.write("team/data.txt", "")
    return "team"


def places(rows):
    return [(row.function, row.file, row.line) for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize("trusted", [False, True])
def test_the_profile_has_the_bots_functions_and_what_they_call(team, trusted):
    result = arena.check(team, profile=True, trusted=trusted, **SMALL)
    profile = result.profile
    assert places(profile.functions) == [("should_draw", "bot.py", 2), ("count", "lib/odds.py", 3)]
    asked, counted = profile.functions
    assert asked.calls == counted.calls > 9
    assert counted.own_seconds < counted.seconds < asked.seconds <= profile.seconds
    called = {(row.function.rpartition(".")[2], row.file): row.calls for row in profile.called}
    for function in (("mean", "statistics.py"), ("simulate", "engine/view.py"), ("print", "")):
        assert called[function] == asked.calls
    assert not [file for _, file in called if "arena" in file]
    assert not profile.cut_short

    plain = arena.check(team, trusted=trusted, **SMALL)
    assert replace(result, profile=None, longest_seconds=0) == replace(plain, longest_seconds=0)


@pytest.mark.slow
def test_the_command_prints_the_profile_and_puts_it_in_the_json(desk, team):
    words = ("check", team, "--games", 1, "--against", "house", "--profile")
    assert "lib/odds.py, line 3" in desk.arena(*words).stdout
    profile = json.loads(desk.arena(*words, "--format", "json").stdout)["profile"]
    assert (profile["games"], profile["functions"][0]["function"]) == (1, "should_draw")


@pytest.mark.slow
@pytest.mark.parametrize("env", [{}, {PORTABLE_SWITCH: "1"}], ids=["native", "portable"])
@pytest.mark.parametrize("top", ["", "import time\nwhile time.process_time() < 0.3: pass"])
def test_a_bot_that_never_answers_has_a_profile(desk, top, env):
    bot = desk.write("bot.py", f"def spin():\n    while True: pass\ndef buy(view): spin()\n{top}")
    words = ("--games", 1, "--against", "house", "--time-limit", 0.1, "--format", "json")
    result = json.loads(desk.arena("check", bot, "--profile", *words, status=1, env=env).stdout)
    assert [problem["times"] for problem in result["problems"]] == [1]
    assert [row["function"] for row in result["profile"]["functions"]] == ["buy", "spin"]
    assert result["profile"]["cut_short"]


@pytest.mark.slow
@pytest.mark.parametrize("top", ["", "while time.process_time() < 0.3: pass"])
def test_the_profilers_overhead_is_no_fault(desk, top):
    source = f"""
        import sys, time
        {top}
        is_slowed = "cProfile" in sys.modules
        def buy(view):
            end = time.process_time() + 0.1 * is_slowed
            while time.process_time() < end: pass
            return ()
    """
    bot = desk.write("bot.py", source)
    result = arena.check(bot, profile=True, time_limit=0.4, games=1, against="house")
    assert (result.ok, result.warnings, result.profile.cut_short) == (True, [], False)
    assert result.profile.seconds > result.time_limit


@pytest.mark.slow
@pytest.mark.parametrize("trusted", [False, True])
def test_work_in_other_threads_is_profiled_too(desk, trusted):
    source = """
        from multiprocessing.pool import ThreadPool
        def work(size): return sum(range(size))
        def buy(view):
            with ThreadPool(2) as pool: pool.map(work, [9999] * 3)
            return ()
    """
    profile = arena.check(
        desk.write("bot.py", source), profile=True, trusted=trusted, **SMALL
    ).profile
    rows = {row.function: row for row in profile.functions}
    assert rows["work"].calls == 3 * rows["buy"].calls
    assert rows["buy"].seconds <= profile.seconds


@pytest.mark.slow
def test_a_trusted_profile_needs_no_operating_system(desk, team):
    script = SCRIPT.partition("from engine")[0]
    script += "result = arena.check('team', games=1, trusted=True, profile=True)\n"
    script += "print(result.profile.functions[0].function, started)"
    assert desk.arena(python=[desk.write("script.py", script)]).stdout == "should_draw []\n"


@needs_sandbox
@pytest.mark.slow
def test_a_profiled_bot_stays_in_the_sandbox(desk):
    source = f"""
        def buy(view):
            try: open({str(desk.folder / "out.txt")!r}, "w")
            except PermissionError: return ()
    """
    result = arena.check(desk.write("bot.py", source), profile=True, **SMALL)
    assert (result.ok, result.profile.functions[0].function) == (True, "buy")
    assert not (desk.folder / "out.txt").exists()


@pytest.mark.slow
def test_a_bot_that_dies_is_told_that_there_is_no_profile(desk):
    bot = desk.write("bot.py", "import os\ndef buy(view): os._exit(3)")
    told = desk.arena("check", bot, "--profile", "--games", 1, "--against", "house", status=1)
    assert "There is no profile" in told.stdout


@pytest.mark.slow
def test_a_notebooks_functions_are_placed_in_their_cells(desk):
    sources = ["import math", "x = 1\ndef buy(view): return ()"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    bot = desk.write("nb.ipynb", json.dumps({"cells": cells}))
    profile = arena.check(bot, profile=True, trusted=True, **SMALL).profile
    assert places(profile.functions) == [("buy", "nb.ipynb, cell 2", 2)]


@pytest.mark.slow
def test_a_class_and_a_built_in_bot_have_their_own_functions():
    class Mine:
        def buy(self, view):
            return ()

    for bot, file in ((Mine, "test_check_profile.py"), ("cautious", "cautious.py")):
        profile = arena.check(bot, profile=True, trusted=True, **SMALL).profile
        assert profile.functions[0].file == file


def test_what_a_process_sends_is_checked_and_capped():
    sound = ["f\x1b[2J\nx", "a" * 999, 1, 2, 0.5, 0.25]
    unsound = [7, ["f"], ["f", "", 1, -1, 0.5, 0.5], ["f", "", 1, 1, float("nan"), 0.5]]
    profile = read_profile([1.0, [*unsound, sound], [sound] * 999])
    assert profile.functions == [Timing("f\\x1b[2J x", "a" * 120, 1, 2, 0.5, 0.25)]
    assert len(profile.called) == MOST_ROWS
    assert [read_profile(sent) for sent in (None, [], [float("inf"), [], []])] == [None] * 3
