"""A user's bots and scripts pass `mypy --strict` with no cast."""

import ast
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from arena.commands.new import new
from engine import KINDS, make_view
from examples import typed_bot
from tests.conftest import ROOT
from tests.test_docs import blocks

pytestmark = pytest.mark.slow

PAGES = ["README.md", "docs/bots.md", "docs/python.md", "docs/search.md", "docs/tutorial.md"]
TYPED = [ROOT / "examples" / "typed_bot.py", Path(__file__).with_name("script.py")]

CHOICE_OF = {"should_draw": "bool", "use_flask": "bool", "buy": "Basket", "fortune": "Option"}
IMPORTS = "from engine import Basket, Option, View\n"
AROUND_A_FRAGMENT = """
from random import Random

import arena
from bots import house
from engine import make_view

view, seed, answer = make_view(), 1, True
game = view.simulate()
"""


def annotated(source):
    """Annotate the functions as docs/bots.md says, and change nothing else."""
    tree = ast.parse(source)
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        choice = CHOICE_OF.get(function.name)
        types = {"view": "View", "choices": f"tuple[{choice}, ...]", "risk": "float"}
        for argument in function.args.args:
            argument.annotation = argument.annotation or ast.Name(types[argument.arg])
        returns = choice or ("bool" if function.args.args else "None")
        function.returns = function.returns or ast.Name(returns)
    is_whole = "def " in source or "import " in source
    return IMPORTS + ("" if is_whole else AROUND_A_FRAGMENT) + ast.unparse(tree)


@pytest.fixture(scope="module")
def mypy(tmp_path_factory):
    """Runs outside the checkout, where mypy reads a package only if it has `py.typed`."""
    pytest.importorskip("mypy")
    cache = tmp_path_factory.mktemp("mypy")

    def check(*files):
        command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", cache, *files]
        return subprocess.run(command, capture_output=True, text=True).stdout

    return check


@pytest.fixture
def typed(desk):
    return [desk.write(path.name, path.read_bytes()) for path in TYPED]


def test_the_starter(desk, mypy):
    starter = annotated(new("my_bot").read_text(encoding="utf-8"))
    assert mypy(desk.write("my_bot.py", starter)).startswith("Success")


def test_the_docs_examples(desk, mypy):
    pages = [*PAGES, "docs/learning.md"] if find_spec("pettingzoo") else PAGES
    files = [
        desk.write(f"{Path(page).stem}_{number}.py", annotated(code))
        for page in pages
        for number, (_, language, code) in enumerate(blocks(page))
        if language == "python" and "ctypes" not in code  # What C returns has no type.
    ]
    assert (said := mypy(*files)).startswith("Success"), said


def test_a_bot_for_every_kind_and_a_script(typed, mypy):
    assert (said := mypy(*typed)).startswith("Success"), said
    for path in TYPED:
        assert not re.search(r"cast\(|type: ignore", path.read_text(encoding="utf-8"))


def test_mistakes_are_still_found(desk, mypy):
    mistakes = [
        "view.decision.choice",
        "view.me.explosion_chanse",
        "view.me.pot[-1].value + 'a'",
        "view.card.upper()",
        "view.solo().decision.kind",
        "view.simulate().result.score",
        "view.simulate().play_out(house.choose, until='round').scores",
    ]
    lines = ["from bots import house; import engine; view = engine.make_view()", *mistakes]
    said = mypy(desk.write("wrong.py", "\n".join(lines)))
    assert re.findall(r"wrong.py:(\d+): error", said) == [str(n + 2) for n in range(len(mistakes))]


def test_the_bot_and_the_script_also_run(desk, typed):
    for kind in KINDS:
        view = make_view(asked=kind)
        answer = getattr(typed_bot, kind)
        arguments = (view, view.decision.choices)[: answer.__code__.co_argcount]
        assert answer(*arguments) in view.decision.choices
    assert desk.arena(python=["-W", "error", "script.py"]).stderr == ""
