import json
import shlex

import pytest

import arena
from engine import KINDS


def check(desk, source, status, *words):
    words = ["--games", 4, "--against", "house", "--format", "json", *words]
    return json.loads(
        desk.arena("check", desk.write("bot.py", source), *words, status=status).stdout
    )


@pytest.mark.parametrize(
    ("source", "line", "says"),
    [
        ("\ndef should_draw(view)\n    pass", 2, "SyntaxError"),
        ("import pygaem\ndef buy(view): pass", 1, "No module named 'pygaem'"),
        ("def shuold_draw(view): pass", 1, "Did you mean should_draw?"),
        ("def buy(view): return ()\ndef shuold_draw(view): pass", 2, "Did you mean should_draw?"),
        ("def buy(view): return ()\nclass B:\n def use_flask(s, v): pass", 3, "never called"),
        ("def should_draw(view):\n    return view.me.rubys", 2, "Did you mean rubies?"),
        ("def buy(view): return ['O1', 'O1']", 1, "differ in color"),
        ("def buy(view):\n    while True: pass", 2, "Out of time"),
        ("import os\ndef should_draw(view): return os.urandom(1)[0] > 40", 0, "went differently"),
        ("def should_draw(self, view): return True", 1, "must take (view)"),
        ("async def should_draw(view): return True", 1, "leave out the `async`"),
        ("def should_draw(view): return view.me.explosion_chance()", 1, "leave out the ()"),
        ("def should_draw(view): return view.me.explosion_chance", 1, "0.0 is not a choice"),
        ("def should_draw(view): return view.me.bag.count('white') > 3", 1, "never in it"),
        ("def use_flask(view):\n    return True\n    def buy(view): pass", 3, "inside use_flask"),
        # In its own games it never explodes, and set 1 has no test tubes.
        ("def after_explosion(view): 'buy'", 1, "Is a `return` missing?"),
        ("def move_droplet(view): return 'cup'", 1, "the choices are 'pot', 'tube'"),
    ],
)
@pytest.mark.slow
def test_check_says_what_is_wrong_and_where(desk, source, line, says):
    result = check(desk, source, 1, "--time-limit", 0.2)
    (problem,) = result["problems"]
    assert (result["ok"], problem["file"], problem["line"]) == (False, "bot.py", line)
    assert says in problem["message"]


@pytest.mark.slow
def test_check_meets_every_kind_and_leaves_helpers_alone(desk):
    source = "def chooser(d): return d.choices[0]\ndef choose(view, d): return chooser(d)"
    result = check(desk, source, 0)
    assert (result["answers"], result["left_to_house"], result["warnings"]) == (list(KINDS), [], [])


@pytest.mark.slow
def test_the_command_that_check_gives_shows_the_fault(desk):
    source = "def buy(view):\n    assert view.rng.random() < 0.9, view.me.pot\n    return ()"
    (problem,) = check(desk, source, 1, "--books", "2", "--no-cards")["problems"]
    assert problem["message"] in desk.arena(*shlex.split(problem["see"])[1:]).stdout


@pytest.mark.slow
def test_a_doubtful_bot_passes_but_is_not_called_ready(desk):
    bot = desk.write("bot.py", "def should_draw(view): return view.me.explosion_chance <= 25")
    told = desk.arena("check", bot, "--games", 2, "--against", "house").stdout
    assert "ready" not in told
    assert "write 0.25" in told
    assert "should_draw() answered True all" in told


@pytest.mark.slow
def test_a_function_named_after_an_unanswered_kind_is_a_problem(desk):
    source = "def use_flask(view): return False\ndef buy_chips(view, choices): return ()"
    (problem,) = check(desk, source, 1)["problems"]
    assert problem["message"] == "buy_chips() answers nothing. Did you mean buy?"


@pytest.mark.slow
def test_zero_is_a_seed(desk):
    bot = desk.write("a.py", "def should_draw(view): return 1 / 0")
    result = arena.check(bot, games=1, against="house", seed=0, trusted=True)
    assert "--seed 0-0" in result.problems[0].see
