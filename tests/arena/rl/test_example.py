"""The code of docs/learning.md, and the trained bot of examples/learning."""

import shutil
import subprocess
import sys

import pytest

import arena
from tests.conftest import ROOT
from tests.test_docs import blocks


def code_with(word):
    return [code for _, _, code in blocks("docs/learning.md") if word in code]


def test_the_pages_environments_play_a_game(capsys):
    pytest.importorskip("gymnasium")
    pytest.importorskip("pettingzoo")
    for code in code_with("arena.rl."):
        exec(code, {})
    assert len(capsys.readouterr().out.splitlines()) == 1 + 3


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.delitem(vars(arena), "rl", raising=False)
    for name in [name for name in sys.modules if name.startswith("arena.rl")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(ModuleNotFoundError, match=r'needs gymnasium.*pip install -e "\.\[rl\]"'):
        arena.rl.env()


@pytest.mark.slow
def test_the_trained_bot_plays_in_the_sandbox_and_outscores_house(desk):
    rows = desk.run(ROOT / "examples/learning/learned", "house", "--jobs", 1, games=16)
    assert rows["learned"]["faults"] == 0
    assert rows["learned"]["adjusted_score"] > rows["house"]["adjusted_score"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs cc on Linux")
def test_the_pages_compiled_bot_plays_as_the_same_rule_in_python(desk):
    desk.write("native/risk.c", *code_with("-shared"))
    desk.write("native/bot.py", *code_with("ctypes.CDLL"))
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "risk.so", "risk.c"], cwd="native", check=True)
    desk.write("plain.py", "def should_draw(view): return view.me.explosion_chance <= 0.2")
    rows = desk.run("native", "plain.py", "--against", "house", "--jobs", 1)
    assert rows["native"]["faults"] == 0
    assert rows["native"]["mean_score"] == rows["plain"]["mean_score"]
