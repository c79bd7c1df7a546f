import shlex

import pytest

import arena

COUNTER = """\
asked = 0


def should_draw(view):
    global asked
    asked += 1
    print("question", asked)
    return view.me.explosion_chance <= 0.25
"""
QUICKLY = {"seed": 1, "trusted": True, "jobs": 1, "on_fault": "ignore"}


def play_a_run(desk, source=COUNTER, games=2, **options):
    desk.write("mine.py", source)
    arena.run(["mine.py", "house"], games=games, out="run", **QUICKLY | options)


def numbers_of(kind, game=1, name="mine"):
    """The numbers of a bot's decisions of one kind."""
    turns = enumerate(arena.decisions("run", name, game=game), start=1)
    return [number for number, (_, decision, _) in turns if decision.kind == kind]


def words_after(label, text):
    """The words of the first command that follows a label, without `arena`."""
    line = text.split(f"{label} arena ")[1].splitlines()[0]
    return shlex.split(line.replace("\\", "/"))


@pytest.fixture
def run(desk):
    play_a_run(desk)
    return "run"
