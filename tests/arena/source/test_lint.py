import re
from collections import Counter

import pytest

from arena.source.lint.linter import Level, find_slips
from arena.source.lint.one_answer import unchanging_answers
from arena.source.parsing import one_parser
from tests.conftest import ROOT


@pytest.fixture(autouse=True, scope="module")
def _one_parser():
    with one_parser():
        yield


def slips(source, level=Level.DOUBT, answering=()):
    return list(map(str, find_slips({"bot.py": source.encode()}, "bot.py", level, answering)))


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("def f(view): return view.me.explosion_chance <= 25", "write 0.25"),
        ("MOST = 30\ndef f(v):\n risk = v.me.explosion_chance\n return MOST > risk", "write 0.3"),
        ("def f(v):\n chip = v.me.pot[-1]\n return chip == 'white'", "chip.color with 'white'"),
        ("def buy(v, cs): return [b for b in cs for c in b if c != 'red'][0]", "c.color"),
        ("def buy(v, cs): return [b for b in cs if 'red' in b][0]", "never in it"),
        ("def f(c): return c.color in ('red', 'Black')", "Write 'black'"),
        ("def f(c):\n color = c.color\n return color == 'K'", "Write 'black'"),
        ("def buy(v): pass\ndef buy(v): pass", "line 2: buy() is defined twice"),
        ("def buy(v): pass\ndef buy_chips(v): pass", "buy_chips() is never called"),
        ("def f(v):\n if v.round == 1 or 2: pass", "line 2: `v.round == 1 or 2` is always true"),
        ("def f(v): return v.round == 1 or 2 or 3", "Write `v.round in (1, 2, 3)`"),
        ("def f(c): return c.color != 'red' and 'blue'", "`c.color not in ('red', 'blue')`"),
        ("def f(v): return 'R1' or 'R2' in v.me.bag", "is always true, because 'R1' alone"),
        ("def f(v): return v.round > 7 or 2", "a whole comparison on each side"),
        ("def f(v): return v.round == (1 or 2)", "write `x in (1, 2)`"),
        ("def safe(v): pass\ndef f(v):\n if v.round and not safe: pass", "Call it: safe(...)"),
    ],
)
def test_a_likely_mistake_is_warned_of(source, says):
    (warning,) = slips(source)
    assert says in warning


@pytest.mark.parametrize(
    ("source", "answering", "says"),
    [
        (
            "def shoud_draw(v): pass",
            [],
            "line 1: shoud_draw() answers nothing. Did you mean should_",
        ),
        ("if True:\n def useFlask(view): pass", [], "Did you mean use_flask?"),
        ("@logged\ndef spend_rubys(view, choices): pass", [], "Did you mean spend_rubies?"),
        ("\nbuyy = lambda view, choices: ()", [], "line 2: buyy() answers nothing"),
        ("my_draw = lambda view: True\nshould_draw = my_draw", ["should_draw"], None),
        ("class Bot:\n def pick_and_buy(self, view): pass", [], "Did you mean buy?"),
        (
            "def buy(v): pass\nclass Bot:\n def fortune(s, v): pass",
            ["buy"],
            "Bot.fortune() is never",
        ),
        ("from bots.investor import *\ndef buys(view): pass", ["buy"], None),
        ("def shoud_draw(v): pass\nshould_draw = shoud_draw", ["should_draw"], None),
        ("def choose(v, d): return my_draw(v)\ndef my_draw(view): pass", ["choose"], None),
        ("if __name__ == '__main__':\n def try_draw(view): pass", [], None),
    ],
)
def test_a_function_that_is_never_asked_is_noted(source, answering, says):
    found = slips(source, Level.NOTE, answering)
    assert [says in slip for slip in found] == ([True] if says else [])


def test_sound_code_gets_no_warning():
    files = [*(ROOT / "bots").rglob("*.py"), ROOT / "arena/entries/starter.py.txt"]
    sources = [file.read_text(encoding="utf-8") for file in files]
    for page in ("bots.md", "tutorial.md"):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        sources += re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    sources += [
        "def f(v):\n risk = v.me.explosion_chance\n risk *= 100\n return risk <= 25",
        "def f(v): return v.me.explosion_chance * 100 <= 25 or v.me.pot[-1] == 'W3'",
        "def f(v):\n for chip in [c.color for c in v.me.pot]:\n  if chip == 'white': pass",
        "def buy(v): pass\nfirst = buy\ndef buy(v): return first(v)",
        "def buy_early(v): pass\ndef buy(v): return buy_early(v)",
        "def f(v): return 5 / (len(v.me.bag) or 1) > (v.round > 3 and 5 or 2)",
        "def f(v):\n choice = v.round < 6 and 'buy'\n return choice or 'points'",
        "def f(v): return v.round == 1 or v.round == 2 or True",
        "def safe(v): pass\ndef f(v, safe):\n if safe: pass",
    ]
    assert [slip for source in sources for level in Level for slip in slips(source, level)] == []


@pytest.mark.parametrize(
    ("source", "answers", "warnings"),
    [
        ("def use_flask(v): return v.round > 9", {False: 30}, 1),
        ("def use_flask(v): return v.round > 9", {False: 29}, 0),
        ("def use_flask(v): return v.round > 8", {False: 99, True: 1}, 0),
        ("def use_flask(v): return False", {False: 99}, 0),
        ("def should_draw(v): return True", {True: 99}, 1),
    ],
)
def test_one_answer_is_warned_of_unless_it_is_meant(source, answers, warnings):
    given = {kind: Counter(answers) for kind in ("use_flask", "should_draw")}
    assert len(list(unchanging_answers("bot.py", source.encode(), given))) == warnings
