import pickle
import sys

import pytest

from arena.host.bot import BotSource
from arena.host.imported_packages import MOST_PACKAGES, valid_packages
from arena.seats.loaded_bots import load_each
from arena.seats.seat import Limits

ANSWER = "\ndef use_flask(view): return False\n"
INSTALLED = {
    "outer/__init__.py": "import inner",
    "inner.py": "class Model: pass",
    "spaced/part.py": "",
    "swapped.py": "import sys\nclass Module: pass\nsys.modules[__name__] = Module()",
}


@pytest.fixture
def packages_of(desk, monkeypatch):
    for name, source in INSTALLED.items():
        desk.write(f"site/{name}", source)
    monkeypatch.syspath_prepend(desk.folder / "site")
    monkeypatch.setenv("PYTHONPATH", str(desk.folder / "site"))

    def load(source, **limits):
        desk.write("bot/bot.py", source + ANSWER)
        desk.write("bot/helper.py", "")
        desk.write("bot/lib/extra.py", "")
        desk.write("bot/model.pkl", b"cinner\nModel\n" + pickle.STOP)
        (loaded,) = load_each([BotSource(str(desk.folder / "bot"), "bot.py")], Limits(**limits), 1)
        return loaded.packages

    yield load
    for name in ("outer", "inner", "spaced", "spaced.part", "swapped"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize(
    ("source", "packages"),
    [
        ("import json, engine, helper, multiprocessing\nfrom bots import house", ()),
        (
            "import sys, sysconfig\nsysconfig.get_config_vars()\nsys.path += ['lib']\nimport extra",
            (),
        ),
        ("try: import not_installed\nexcept ImportError: pass", ()),
        ("import outer", ("inner", "outer")),
        ("from spaced import part\nimport swapped", ("spaced", "swapped")),
        ("import numpy.linalg", ("numpy",)),
        ("import pickle\npickle.load(open('model.pkl', 'rb'))", ("inner",)),
        ("def buy(view):\n    import inner, not_installed", ("inner",)),
    ],
)
def test_loading_names_the_installed_packages(packages_of, source, packages, trusted):
    assert packages_of(source, trusted=trusted) == packages


@pytest.mark.parametrize(
    "source",
    [
        "import inner",
        "import importlib\nkept = importlib.import_module('inner')",
        "import pickle\npickle.load(open('model.pkl', 'rb'))",
    ],
)
def test_a_package_counts_though_it_was_imported_before(packages_of, source):
    assert packages_of("import outer", trusted=True) == ("inner", "outer")
    assert packages_of(source, trusted=True) == ("inner",)


@pytest.mark.parametrize("trusted", [False, True])
def test_a_package_that_the_contest_refuses_does_not_count(packages_of, trusted):
    source = "def buy(view):\n    import inner"
    assert packages_of(source, trusted=trusted, packages=frozenset()) == ()


def test_what_a_process_sends_is_checked_and_capped():
    assert valid_packages(["a\x1b[2J", "a\n", "x" * 101, "", None, ["a"], "engine"]) == ()
    assert len(valid_packages(f"p{number}" for number in range(5000))) == MOST_PACKAGES
