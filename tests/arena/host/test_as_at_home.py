"""What ran on its author's computer runs here, and what cannot is explained."""

import builtins
import gc
import sys

import pytest

from arena.host.bot import BotSource
from arena.records.faults import Fault
from arena.records.role import Role
from arena.seats.loaded_bots import load_each
from arena.seats.seat import Limits

FILES = {
    "data/Risk.txt": "7",
    "policy.pkl": "c__main__\nPolicy\n(tR.",
    "train.py": "class Policy: pass",
}


@pytest.fixture
def load(tmp_path):
    def fault_of(source, files=FILES, trusted=True, packages=None, role=Role.STUDENT):
        for name, text in {"bot.py": f"{source}\ndef buy(view): return ()", **files}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        bot = BotSource(str(tmp_path), "bot.py", role=role)
        (trial,) = load_each([bot], Limits(trusted=trusted, packages=packages), 1)
        return trial.message if isinstance(trial, Fault) else ""

    return fault_of


@pytest.mark.parametrize("trusted", [True, False])
def test_a_file_is_found_in_another_case_and_with_backslashes(load, trusted):
    source = r"""
import glob, os, pathlib, numpy
for name in ("DATA/risk.TXT", "data\\Risk.txt", os.path.dirname(__file__) + "\\Data\\risk.txt"):
    with open(file=name) as file:
        assert file.read() == pathlib.Path(name).read_text() == "7"
    assert os.path.isfile(name) and pathlib.Path(name).exists() and numpy.loadtxt(name) == 7
assert len(glob.glob("Data/*.txt")) == 1 and not os.path.exists("Data/other.txt")
"""
    gc.collect()  # A player from an earlier test keeps `open` wrapped until it is collected.
    before = builtins.open
    assert load(source, trusted=trusted) == ""
    assert builtins.open is before


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize("defined", ["class Policy: pass", "from train import Policy"])
def test_a_pickle_finds_its_class_of_main(load, defined, trusted):
    source = f"""{defined}
import pathlib, pickle
for loads in (pickle.loads, pickle._loads):  # joblib uses the second.
    assert type(loads(pathlib.Path("policy.pkl").read_bytes())) is Policy
"""
    before = sys.modules["__main__"]
    assert load(source, trusted=trusted) == ""
    assert sys.modules["__main__"] is before


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (r"open('C:\\Users\\me\\Risk.txt')", "absolute path"),
        ("import numpy; numpy.loadtxt('/content/drive/Risk.txt')", "absolute path"),
        ("open('risk.txt')", 'that file is "data/Risk.txt"'),
        ("open('data/Risks.txt')", 'Did you mean "data/Risk.txt"'),
        ("open('../elsewhere.csv')", "leads out of"),
        ("open('out/log.csv', 'w')", 'no folder "out"'),
        ("open('weights.npy')", "has no such file"),
        ("import subprocess; subprocess.run('no-such-program')", "That program"),
        ("import pathlib, pickle; pickle.loads(pathlib.Path('policy.pkl').read_bytes())", "needs"),
        (r"import pickle; pickle.loads(b'\x80\x04c__main__\nNet.Layer\n.')", "needs Net.Layer."),
        ("from google.colab import drive", "only inside Colab"),
        ("import engine.chps", "nothing to install. Did you mean chips?"),
        ("import bots.hous", "nothing to install. Did you mean house?"),
        ("import no_such_package", "not installed where the arena runs"),
        ("from engine import make_view\nmake_view().me.space > 20", "use its .index"),
        ("from engine import Chip\n(Chip('O1'),).color", "only a chip has a color"),
        ("count = 0\ndef f():\n count += 1\nf()", "`global count` at the top of f()"),
        ("def f():\n count += 1\nf()", "Give count a value"),
    ],
)
def test_each_trouble_gets_its_own_hint(load, source, says):
    assert says in load(source)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("```python", "``` are not Python"),
        ("print(view)", "Move this line into one, or delete it"),
        (r"{\rtf1\ansi x = 1}", "saved as rich text"),
        ("Python 3.12.1 (main) on win32\n>>> x = 1", "Python's shell"),
        ("if True:\n\xa0\xa0x = 1", "type new ones"),
    ],
)
def test_lines_that_are_no_part_of_a_bot_are_explained(load, source, says):
    assert says in load(source)


@pytest.mark.parametrize(
    "source",
    [
        "import numpy",
        "from numpy.linalg import norm",
        "import importlib as i\ni.import_module('numpy')",
    ],
)
def test_only_the_contests_packages_can_be_imported(load, source):
    assert "allows only click besides" in load(source, packages=frozenset({"click"}))
    assert load(source, packages=frozenset({"numpy"})) == ""
    assert load(source, packages=frozenset(), role=Role.OPPONENT) == ""


def test_a_package_may_import_others_and_the_rest_is_always_allowed(load):
    source = "import pytest, json, train, engine, importlib.util\nfrom bots import expert"
    assert load(source, trusted=False, packages=frozenset({"pytest"})) == ""
