import shutil

import pytest

import arena
from arena.commands.verify import verify
from arena.entries.parameters import split_parameters
from arena.tournament.field import gather
from arena.tournament.listener import Listener

BOT = """\
RISK = 0.1
def should_draw(view):
    return view.me.explosion_chance <= RISK
"""


def globals_of(spec):
    (entry,), _ = gather([spec])
    found = {}
    exec(entry.files[entry.main], found)
    return found


@pytest.mark.parametrize(
    "path", [r"C:\bots\a.py", "C:/bots/a=b.py", "C:a.py", r"\\host\share\a.py", r"\\?\C:\a.py"]
)
def test_a_windows_path_is_one_piece(path):
    assert split_parameters(path) == (path, "")
    assert split_parameters(f"{path}:A=1,B='x:y=z'") == (path, "A=1,B='x:y=z'")


@pytest.mark.parametrize(
    "source",
    [
        b"A = 1  # A comment.\nB = 0",
        b"\xef\xbb\xbfA: int = 1\r\nB = 0",
        "B, A = 'é', 1".encode(),
        "# coding: latin-1\nB = 'é'; A = 1".encode("latin-1"),
        b"A = B = [\n    1,\n]",
        b"from math import pi as A, e as B",
        b"try:\n    A = 1 / 0\nexcept Exception: A = B = 1",
    ],
)
@pytest.mark.slow
def test_later_code_sees_the_value_and_keeps_its_line(desk, source):
    desk.write("a.py", source + b"\nTWICE = 2 * A\ndef should_draw(view): return False\n")
    found = globals_of("a.py:A=-4,B=('한', None)")
    assert (found["A"], found["B"], found["TWICE"]) == (-4, ("한", None), -8)
    assert found["should_draw"].__code__.co_firstlineno == source.count(b"\n") + 3


@pytest.mark.parametrize(
    ("parameters", "says"),
    [
        ("RISC=1", "no global called RISC. Did you mean RISK?"),
        ("view=1", "no global called view. It has RISK."),
        ("should_draw=1", "no global called should_draw"),
        ("RISK=high", "not a Python literal"),
        ("RISK=print(1)", "not a Python literal"),
        ("RISK=1,RISK=2", "twice"),
        ("RISK=0,3", "cannot be read"),
        ("RISK=1)(A=2", "cannot be read"),
        ("RISK=", "cannot be read"),
        ("RISK", "cannot be read"),
    ],
)
@pytest.mark.slow
def test_a_wrong_parameter_is_named(desk, parameters, says):
    with pytest.raises(arena.UsageError, match=says):
        gather([f"{desk.write('a.py', BOT)}:{parameters}"])


def test_a_built_in_bot_takes_them_too():
    assert globals_of("cautious:RISK=0.5")["RISK"] == 0.5


@pytest.mark.slow
def test_an_isolated_run_keeps_them(desk):
    desk.write("a.py", BOT)
    desk.write("edited.py", BOT.replace("0.1", "0.6"))
    name, options = "a RISK=0.6", {"against": ["house"], "players": 2, "seed": 1, "jobs": 1}
    arena.run(["a.py:RISK=0.6"], games=2, out="first", **options)
    (desk.folder / "a.py").unlink()
    shutil.rmtree(f"first/entries/{name}")
    arena.resume("first", games=4, sandbox="available", jobs=1)
    assert verify(desk.folder / "first", 1, Listener(), print).ok
    arena.run([f"first/entries/{name}"], games=4, out="again", **options)
    arena.run({name: "edited.py"}, games=4, out="edited", **options)
    assert list(arena.games("first")) == list(arena.games("again")) == list(arena.games("edited"))
