import textwrap
from contextlib import closing

import pytest

from arena.host.bot import BotSource
from arena.records.faults import BotFault
from arena.seats.in_process import InProcessSeat
from arena.seats.referee import referee
from arena.seats.seat import Limits
from engine import KINDS, Game, Rules


@pytest.fixture
def seat_for(tmp_path):
    seats = []

    def make(source, main="bot.py", **others):
        folder = tmp_path / str(len(seats))
        for name, text in {main: source, **others}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text))
        seats.append(InProcessSeat(BotSource(str(folder), main), Limits()))
        return seats[-1]

    yield make
    for seat in seats:
        seat.close()


def play(seat, rival, seed=1):
    game = Game(Rules(2), seed)
    return referee(game, [seat, rival])[0], game


@pytest.fixture
def outcome_of(seat_for):
    rival = seat_for("def use_flask(view): return False")
    return lambda *args, **others: play(seat_for(*args, **others), rival)[0]


def load_error(seat):
    with pytest.raises(BotFault) as caught:
        seat.load_once()
    return str(caught.value.fault)


def test_functions_go_before_choose_and_house_gets_the_rest(seat_for):
    assert seat_for("def buy(view): return ()").load_once().kinds == ("buy",)
    seat = seat_for("""
        def should_draw(view): return False
        def choose(view, decision):
            assert decision.kind != "should_draw"
            return decision.choices[-1]
    """)
    assert seat.load_once().kinds == KINDS
    outcome, game = play(seat, seat_for("def buy(view): return ()"))
    assert outcome.faults == 0
    assert not any(0 in event["draw"] for event in game.events if event["type"] == "beat")


@pytest.mark.parametrize(
    "source",
    [
        "def should_draw(view, risk=0.2): return view.me.explosion_chance <= risk",
        "def buy(view, choices=None): return choices[-1]",
        "def buy(*arguments): return arguments[1][-1]",
        "from functools import partial\nbuy = partial(lambda n, view, choices: choices[n], -1)",
        "from functools import lru_cache\n@lru_cache\ndef should_draw(view): return False",
        "def should_draw(view): return 1 if view.me.white_total < 5 else 0",
        "def buy(view, choices): return [chip.code for chip in choices[-1]][::-1]",
        "from bots.house import *",
        """
        from __future__ import annotations
        from dataclasses import dataclass
        from engine import Chip, Game, Rules, View
        @dataclass
        class Mine:
            risk: float = 0.2
            def should_draw(self, view: View) -> bool: return view.me.explosion_chance < self.risk
            @staticmethod
            def buy(view, choices): return choices[0]
        class Helper: pass
        if __name__ == "__main__": raise SystemExit
        """,
        """
        class Base:
            def should_draw(self, view): raise NotImplementedError
        class Mine(Base):
            def should_draw(self, view): return False
        """,
    ],
)
def test_ordinary_python_plays_without_a_fault(outcome_of, source):
    assert outcome_of(source).incidents == []


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("def should_draw(view):\n    return 1 / 0", "bot.py, line 2: ZeroDivisionError"),
        ("def should_draw(view): pass", "Is a `return` missing?"),
        ("def buy(view): return ['B1', 'B2']", "two chips must differ in color"),
        ("def should_draw(view): return 'maybe'", "the choices are False, True"),
        ("def should_draw(): return True", "must take (view) or (view, choices)"),
        ("def should_draw(view): return view.me.rubys", "Did you mean rubies?"),
        ("def should_draw(view): return view.white_total", "Did you mean view.me.white_total?"),
        ("def should_draw(view): return true", "it is written True"),
        ("def should_draw(view): return random.random() < 0.5", "Write `import random`"),
        ("def should_draw(view): return white_total < 5", "Did you mean view.me.white_total?"),
        ("def should_draw(view): return view.me.count(white)", 'in quotes: "white"'),
        ("def should_draw(view): return veiw.round < 5", "Did you mean view?"),
        ("def buy(view): return choices[-1]", "only if its `def` names it"),
        ("def should_draw(view): return sum(view.me.pot) < 7", "use its .value"),
        ("def should_draw(view): return view['me']", "Use a dot"),
        ("def should_draw(view): return view.me['score']", "Use a dot"),
        ("def should_draw(view): view.me.score += 10", "read-only"),
        ("def buy(view, choices): choices.sort()", "read-only"),
        ("def should_draw(view): raise SystemExit", "it does not exit"),
        ("def should_draw(view): return should_draw(view)", "RecursionError"),
        ("def should_draw(view): open('weights.json')", "A bot with data files is a folder"),
    ],
)
def test_a_mistake_costs_one_decision_and_is_explained(outcome_of, source, says):
    outcome = outcome_of(source)
    (incident,) = outcome.incidents
    assert says in str(incident.fault)
    assert incident.count == outcome.faults > 1
    assert not outcome.forfeit


def test_a_traceback_holds_the_bots_frames_only(outcome_of):
    outcome = outcome_of(
        "import helper\ndef buy(view): return helper.pick(view)",
        **{"helper.py": "def pick(view):\n    return view.price('Z9')"},
    )
    files = [
        line.strip() for line in outcome.incidents[0].fault.traceback.splitlines() if "File" in line
    ]
    assert files == ['File "bot.py", line 2, in buy', 'File "helper.py", line 2, in pick']


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("x = 1\ndef should_draw(view)\n    pass", "bot.py, line 2: SyntaxError"),
        ("import no_such_package", "bot.py, line 1: ModuleNotFoundError"),
        ("class A:\n def buy(s, v): pass\nclass B:\n def buy(s, v): pass", "A and B could each be"),
        ("class A:\n def __init__(s, x): pass\n def buy(s, v): pass", "TypeError"),
    ],
)
def test_a_bot_that_cannot_load_says_why(seat_for, source, says):
    assert says in load_error(seat_for(source))


def test_every_game_starts_from_fresh_modules(seat_for):
    source = """
        import helper
        calls = []
        def buy(view):
            calls.append(view.round)
            helper.calls.append(view.round)
            assert calls == helper.calls == sorted(set(calls))
            return ()
    """
    seat, rival = (
        seat_for(source, **{"helper.py": "calls = []"}),
        seat_for("from bots.house import *"),
    )
    assert [play(seat, rival, seed)[0].faults for seed in range(3)] == [0, 0, 0]


@pytest.mark.parametrize(
    "imports",
    [
        "import helpers",
        "from . import helpers",
        "import importlib; helpers = importlib.import_module('helpers')",
        "from tools import more as helpers",
        "import tools.more; helpers = tools.more",
        "import importlib; helpers = importlib.import_module('tools.more')",
    ],
)
def test_two_bots_each_get_their_own_helpers(seat_for, imports):
    def team(name):
        source = (
            f"def buy(view):\n    {imports}\n    assert helpers.NAME == {name!r}\n    return ()"
        )
        return seat_for(
            source, **dict.fromkeys(["helpers.py", "tools/more.py"], f"NAME = {name!r}")
        )

    outcomes = referee(Game(Rules(2), 1), [team("a"), team("b")])
    assert [outcome.incidents for outcome in outcomes] == [[], []]


@pytest.mark.parametrize("name", ["random", "engine", "bots", "json"])
def test_a_bot_may_be_named_like_a_module_that_it_imports(outcome_of, name):
    source = """
        import json, random
        from bots import house
        from engine import Chip
        def buy(view, choices): return json.loads(json.dumps(random.choice(choices)))
    """
    assert outcome_of(source, f"{name}.py", **{"notes.txt": ""}).incidents == []


def test_a_folder_reads_its_data_files(outcome_of):
    source = "def should_draw(view):\n    with open('risk.txt') as f: return f.read() == 'no'"
    assert outcome_of(source, **{"risk.txt": "0.2"}).incidents == []


def test_a_factory_is_called_once_for_each_game(seat_for):
    made = []

    class Mine:
        def __init__(self):
            made.append(self)

        def should_draw(self, view):
            return False

    with closing(InProcessSeat(BotSource(factory=Mine), Limits())) as seat:
        for seed in range(3):
            play(seat, seat_for("from bots.house import *"), seed)
    assert len(made) == 3
