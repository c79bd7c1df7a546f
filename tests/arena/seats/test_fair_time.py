"""All of a bot's time is on some account, whatever the bot says of it."""

import json
import re
import sys

import pytest

import arena
from arena.seats.retries import MOST_RETRIES
from tests.conftest import UNASKED

pytestmark = pytest.mark.slow

THINK = """
import os, pathlib, sys, threading, time
def think(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
"""
PLAY = "\ndef should_draw(view): return view.me.explosion_chance <= 0.25\n"

UNDER_COVER_OF_AN_IMPORT = {
    "a hook": """
class Hook:
    def find_spec(self, name, path=None, target=None):
        if name == "colorsys": think(1)
def buy(view):
    sys.meta_path.insert(0, Hook())
    exec("import colorsys")
    return ()
""",
    "a hook for a missing module": """
class Hook:
    def find_spec(self, name, path=None, target=None):
        if name == "an_idea": think(1)
def buy(view):
    if view.round == 1:
        sys.meta_path.insert(0, Hook())
        try: import an_idea
        except ImportError: pass
    return ()
""",
    "a library that calls back": """
def buy(view):
    if view.round == 1:
        sys.settrace(lambda *_: sys.settrace(None) or think(1))
        exec("import colorsys")
    return ()
""",
}


@pytest.mark.parametrize("name", UNDER_COVER_OF_AN_IMPORT)
def test_thinking_inside_an_import_is_on_the_clock(desk, name):
    bot = desk.write("sly.py", THINK + UNDER_COVER_OF_AN_IMPORT[name])
    assert desk.run(bot, "house", "--time-limit", 0.2, games=2)["sly"]["forfeits"] == 2
    assert "Out of time" in desk.log("sly")


def test_a_library_that_a_late_helper_imports_is_free_and_an_unused_one_is_not_loaded(desk):
    desk.write("site/heavy-1.dist-info/METADATA", "")
    desk.write("site/heavy.py", THINK + "think(0.5)")
    desk.write("site/for_training.py", "")
    desk.write("late/helper.py", "import heavy")
    desk.write(
        "late/bot.py",
        """
        import os, sys
        def train(): import for_training
        def advice(): import helper
        def should_draw(view):
            advice()
            assert "for_training" not in sys.modules
            return False
        if __name__ == "__main__": train()
        """,
    )
    env = {"PYTHONPATH": str(desk.folder / "site")}
    row = desk.run("late", "house", "--time-limit", 0.2, env=env)["late"]
    assert (row["faults"], row["retries"]) == (0, 0)


DIES_ONCE_IT_HAS_PLAYED = """
MARK = pathlib.Path.home() / "played"
IS_NEW = not MARK.exists()
def buy(view):
    MARK.touch()
    return () if IS_NEW else os._exit(0)
"""


def test_after_a_few_retries_a_death_is_a_forfeit_and_the_standings_tell_of_both(desk):
    bot = desk.write("dies.py", THINK + DIES_ONCE_IT_HAS_PLAYED)
    row = desk.run(bot, "house", "--jobs", 2, games=24)["dies"]
    assert row["retries"] == MOST_RETRIES == desk.last.stderr.count("needed a retry")
    assert row["forfeits"] > 0
    assert re.findall(r"\(retry (\d+)\)", desk.log("dies")) == ["1", "2", "3"]
    table = desk.arena("standings", "run").stdout
    assert table.splitlines()[0].split()[-2:] == ["Forfeits", "Retries"]

    desk.arena("resume", "run", "--games", 48, *UNASKED)
    (later,) = (row for row in arena.standings("run").standings if row.bot == "dies")
    assert (later.retries, later.forfeits > row["forfeits"]) == (MOST_RETRIES, True)
    desk.arena("verify", "run")


def test_check_holds_a_bot_to_the_same_retries(desk):
    bot = desk.write("dies.py", THINK + DIES_ONCE_IT_HAS_PLAYED)
    found = json.loads(desk.arena("check", bot, "--format", "json", status=1).stdout)
    assert any("needed a retry" in warning for warning in found["warnings"])
    assert "exited with status 0" in found["problems"][0]["message"]


@pytest.mark.parametrize("jobs", [1, 6])
def test_a_bot_that_a_used_process_fails_never_forfeits_for_it(desk, jobs):
    source = """
        import copyreg, os
        copyreg.dispatch_table[os.urandom(8)] = None  # Too deep to be noticed.
        def buy(view):
            if sum(type(key) is bytes for key in copyreg.dispatch_table) > 1:
                raise MemoryError
            return ()
    """
    row = desk.run(desk.write("leaks.py", source), "house", "--jobs", jobs, games=40)["leaks"]
    assert (row["forfeits"], row["retries"]) == (0, 1)


def test_a_retry_that_ends_in_a_forfeit_is_not_counted(desk):
    source = "import os\ndef buy(view): return os._exit(3) if view.rng.random() < 0.05 else ()"
    row = desk.run(desk.write("flaky.py", source), "house", games=20)["flaky"]
    assert (row["forfeits"] > 0, row["retries"]) == (True, 0)


def test_a_bot_that_loads_slowly_from_its_second_game_on_is_cut_short_and_named(desk):
    source = """
MARK = pathlib.Path.home() / "played"
if MARK.exists(): think(25)
def buy(view):
    MARK.touch()
    return ()
"""
    row = desk.run(desk.write("stalls.py", THINK + source), "house", games=40)["stalls"]
    assert (row["forfeits"], row["retries"]) == (0, 1)
    assert "stalls: game 2 needed a retry" in desk.last.stderr
    assert "to load again" in desk.last.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it sleeps for longer elsewhere")
def test_a_bot_that_must_be_loaded_again_for_each_game_is_named(desk):
    source = "threading.Thread(target=time.sleep, args=(99,), daemon=True).start()\ntime.sleep(1)"
    row = desk.run(desk.write("slow.py", THINK + source + PLAY), "house", "--jobs", 1, games=8)
    assert row["slow"]["faults"] == 0
    assert "slow: it is loaded again for its games" in desk.last.stderr
