"""A bot that a library's compiler runs out of time. A few lines stand in for numba."""

import json
import sys

import pytest

from arena.host.compile_time import CompileTime

ADVICE = "Warm it up at the top level"
NUMBA = """
import time

def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass

class njit:
    def __init__(self, seconds): self.seconds = seconds
    def _compile_for_args(self):
        work(self.seconds)
        self.seconds = 0
    def __call__(self):
        if self.seconds: self._compile_for_args()
"""
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it is sampled coarsely")


@pytest.fixture
def messages(desk):
    desk.write("site/numba/__init__.py", NUMBA)
    desk.write("site/numba-1.dist-info/METADATA", "")  # So that the sandbox lets it be read.

    def check(source, status=1):
        bot = desk.write("bots/mine.py", f"from numba import njit, work\n{source}")
        words = ("--games", 1, "--against", "house", "--time-limit", 0.5, "--format", "json")
        env = {"PYTHONPATH": str(desk.folder / "site")}
        result = json.loads(desk.arena("check", bot, *words, env=env, status=status).stdout)
        return [problem["message"] for problem in result["problems"]]

    return check


@ON_LINUX
@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        "fast = njit(9)\ndef buy(view): fast()",
        "fast = njit(9)\nclass Bot:\n def __init__(self): fast()\n def buy(self, view): pass",
        "def should_draw(view): njit(0.2)(); return view.me.white_total < 5",
        "fast = njit(0.4)\ndef buy(view): fast(); work(0.03); return ()",
    ],
    ids=["at once", "in a constructor", "for each decision", "later in the game"],
)
def test_a_bot_that_compiling_runs_out_of_time_is_told_to_warm_up(messages, source):
    (message,) = messages(source)
    assert message.startswith("Out of time")
    assert "numba took" in message
    assert ADVICE in message


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        "def buy(view): work(9)",
        "fast = njit(0.6)\nfast()\ndef buy(view): fast(); work(9)",
        "fast = njit(0.2)\ndef buy(view): fast(); work(9)",
        "fast = njit(0.2)\ndef buy(view): fast(); 10**10**8",
        "fast = njit(0.2)\ndef buy(view): work(0.45); fast()",
        "def compile(): work(9)\ndef buy(view): compile()",
    ],
    ids=["in the library", "warm", "after", "in compiled code", "before", "its own function"],
)
def test_a_bot_that_is_slow_for_another_reason_is_not(messages, source):
    (message,) = messages(source)
    assert message == "Out of time: it used up its 0.5 s of CPU time for one game."


@pytest.mark.slow
def test_a_bot_that_follows_the_advice_plays(messages):
    assert messages("fast = njit(0.6)\nfast()\ndef buy(view): fast(); return ()", 0) == []


@pytest.mark.slow
def test_numba_is_asked_for_threads_that_survive_a_fork(messages):
    source = "import os\nassert os.environ['NUMBA_THREADING_LAYER'] == 'forksafe'\n"
    assert messages(source + "def buy(view): return ()", 0) == []


@pytest.mark.parametrize(("reached", "is_advised"), [(2, False), (6, True)])
def test_the_rest_of_the_game_must_fit_in_the_limit(reached, is_advised):
    hint = CompileTime("numba", 0.5, 0.0).hint(1.0, 1.0, reached, is_compiling=False)
    assert (ADVICE in hint) == is_advised
