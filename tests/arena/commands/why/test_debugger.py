import re

import pytest

import arena
from tests.arena.commands.why.conftest import COUNTER, QUICKLY, numbers_of, play_a_run

pytestmark = pytest.mark.slow


def debug(desk, typed, *flags, **options):
    number = numbers_of("should_draw")[9]
    return desk.arena("why", "run", "mine", 1, number, "--debug", *flags, input=typed, **options)


def test_it_stops_once_inside_the_function_with_the_bots_memory(desk, run):
    said = debug(desk, "p f'so far {asked}'\nc\n").stdout
    assert said.index("Pot:") < said.index("should_draw()\n->")
    assert "so far 9" in said
    assert "question 10\n" in said
    assert said.count("should_draw()\n->") == 1
    assert "as in the game" in said


@pytest.mark.parametrize(
    ("source", "function"),
    [
        (
            "class Bot:\n def should_draw(self, view):\n  return view.me.white_total < 5",
            "should_draw",
        ),
        (
            "from functools import wraps\ndef logged(f): return wraps(f)(lambda view: f(view))\n"
            "@logged\ndef should_draw(view):\n return view.me.white_total < 5",
            "should_draw",
        ),
        (
            "from functools import partial\ndef below(most, view):\n"
            " return view.me.white_total < most\nshould_draw = partial(below, 5)",
            "below",
        ),
        ("should_draw = lambda view: view.me.white_total < 5", "<lambda>"),
        ("def choose(view, decision):\n return decision.choices[-1]", "choose"),
    ],
)
def test_it_stops_in_any_shape_of_bot(desk, source, function):
    play_a_run(desk, source)
    said = debug(desk, "p type(view).__name__\nc\n").stdout
    assert f"){function}()" in said
    assert "'View'" in said


def test_the_users_own_debugger_is_called_from_the_bots_function(desk, run):
    hook = "import sys\ndef stop(): print('stopped in', sys._getframe(1).f_code.co_name)"
    desk.write("tools/hook.py", hook)
    env = {"PYTHONBREAKPOINT": "hook.stop", "PYTHONPATH": str(desk.folder / "tools")}
    assert debug(desk, "", env=env).stdout.count("stopped in should_draw\n") == 1


@pytest.mark.parametrize("typed", ["q\ny\n", ""])
def test_leaving_the_debugger_is_no_fault(desk, run, typed):
    said = debug(desk, typed)
    assert "fault" not in said.stdout + said.stderr


def test_a_bot_from_a_download_is_not_run_unasked(desk):
    telltale = f"open({str(desk.folder / 'ran')!r}, 'w').close()\n"
    for name in ("mine", "other"):
        desk.write(f"class/{name}.py", telltale + COUNTER)
    arena.run(["class"], games=2, out="run", **QUICKLY)
    (desk.folder / "ran").unlink()
    assert "If you trust it, add --trusted" in debug(desk, "c\n", status=1).stderr
    assert "add --trusted" in debug(desk, "c\n", "--with", "run/entries/other", status=1).stderr
    assert not (desk.folder / "ran").exists()
    assert "(Pdb)" in debug(desk, "c\n", "--trusted").stdout
    desk.write("own.py", COUNTER)
    assert "(Pdb)" in debug(desk, "c\n", "--with", "own.py").stdout


@pytest.mark.parametrize("step", ["n", "s"])
@pytest.mark.parametrize("answer", ["view.me.white_total < 9", "1 / 0"])
def test_stepping_past_the_bots_end_leads_into_no_other_code(desk, step, answer):
    play_a_run(desk, f"def should_draw(view):\n    return {answer}")
    number = numbers_of("should_draw")[0]
    said = desk.arena("why", "run", "mine", 1, number, "--debug", input=f"{step}\n" * 9).stdout
    assert set(re.findall(r"> .*?(\w+\.py)\(", said)) == {"mine.py"}
    assert "mine answers True" in said or "mine has a fault here" in said
