"""A game goes as it would in a newly started process."""

import json
import os
import signal
import textwrap
from contextlib import ExitStack, closing

import pytest

import arena
from arena.seats.in_process import InProcessSeat
from arena.seats.isolated import IsolatedSeat
from arena.seats.loaded_bots import LoadedBots
from arena.seats.prints import prints_captured
from arena.seats.referee import referee
from arena.seats.seat import Limits
from arena.system import PORTABLE_SWITCH
from arena.system.sandbox import available
from arena.tournament.field import gather
from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded, scratch_copies
from arena.tournament.settings import Settings
from engine import Game, Rules
from tests.conftest import UNASKED

PLAY = "\ndef should_draw(view): return view.me.explosion_chance <= 0.25\n"

# Each fails its own assertion if anything is left from an earlier game.
CLEARED = {
    "a log handler": """
        import logging
        log = logging.getLogger("mine")
        assert not log.handlers and not log.level
        log.addHandler(logging.FileHandler("log.txt"))
        log.setLevel(logging.DEBUG)
    """,
    "basicConfig": """
        import logging, os
        logging.basicConfig(filename="log.txt")
        assert os.path.exists("log.txt")
    """,
    "dictConfig": """
        import logging.config
        logging.config.dictConfig({"version": 1})
        assert not logging.getLogger("mine").disabled
    """,
    "copies and shelves": """
        import shelve, shutil
        shutil.copytree("data", "backup")
        shutil.copy("bot.py", "backup")
        with shelve.open("notes") as notes:
            assert not notes
            notes["seen"] = True
    """,
    "a library's attribute": "import math\nassert not hasattr(math, 'note')\nmath.note = 1",
    "a patched function": "import random\nassert random.choice.__self__\nrandom.choice = lambda: 1",
    "a patched class": "from engine import View\nassert not hasattr(View, 'mine')\nView.mine = 1",
    "a built-in bot": "from bots import house\nassert not hasattr(house, 'x')\nhouse.x = 1",
    "a built-in bot by name": """
        import importlib
        planner = importlib.import_module("bots.planner")
        assert vars(planner).setdefault("seen", []) == []
        planner.seen.append(1)
    """,
    "settings": """
        import decimal, os, sys, numpy
        assert sys.getrecursionlimit() != 4321 and decimal.getcontext().prec != 3
        assert "MINE" not in os.environ and numpy.geterr()["divide"] != "raise"
        sys.setrecursionlimit(4321)
        decimal.getcontext().prec = 3
        os.environ["MINE"] = "1"
        numpy.seterr(all="raise")
    """,
    "files": """
        import os, pathlib, shutil, sqlite3, tempfile
        assert sorted(os.listdir()) == [".main", "bot.py", "data", "lib"]
        assert not os.listdir(tempfile.gettempdir())
        with open("data/memory.json", "r+") as file:
            assert file.read() == "0"
            file.seek(0)
            file.write("1")
        os.rename("lib", tempfile.mkdtemp() + "/moved")
        pathlib.Path("lib").write_text("a file now")
        db = sqlite3.connect("notes.db")
        db.execute("CREATE TABLE notes (text)")
        db.close()
        (pathlib.Path.home() / "cache").write_text("may stay")
        os.chdir("data")
    """,
    "a module on its path": """
        import sys
        sys.path.append("lib")
        import memory
        memory.games.append(1)
        assert memory.games == [1]
    """,
    "a module loaded by hand": """
        import importlib.util, sys
        assert "by_hand" not in sys.modules
        spec = importlib.util.spec_from_file_location("by_hand", "lib/memory.py")
        sys.modules["by_hand"] = importlib.util.module_from_spec(spec)
    """,
}
REPLACED = {
    "a thread": """
        import threading
        assert not [thread for thread in threading.enumerate() if thread.name == "mine"]
        threading.Thread(target=threading.Event().wait, daemon=True, name="mine").start()
    """,
    "open files": "import os\nfor _ in range(70): os.open(__file__, os.O_RDONLY)",
}


@pytest.fixture
def table(desk):
    """Seats bots for several games. Returns a function that plays one."""
    with ExitStack() as stack:

        def seat(*bots, trusted=False):
            limits = Limits(5, trusted=True) if trusted else Limits(5, sandbox=available())
            sources = stack.enter_context(scratch_copies(gather(bots)[0]))
            loaded = stack.enter_context(closing(LoadedBots(sources, limits)))

            def play(seed=1, **more):
                game = Game(Rules(len(bots)), seed)
                with prints_captured():
                    return referee(game, loaded.seats_for(range(len(bots))), **more), game

            play.seats = loaded.seats_for(range(len(bots)))
            return play

        yield seat


def project(desk, source, name="mine"):
    desk.write(f"{name}/bot.py", textwrap.dedent(source) + PLAY)
    desk.write(f"{name}/lib/memory.py", "games = []")
    desk.write(f"{name}/data/memory.json", "0")
    return name


@pytest.mark.parametrize("name", [*CLEARED, *REPLACED])
@pytest.mark.slow
def test_nothing_is_left_from_the_last_game(desk, table, name):
    source = "import os\nprint(os.getpid())\n" + textwrap.dedent((CLEARED | REPLACED)[name])
    play = table(project(desk, source), "house")
    outcomes = [play(seed)[0][0] for seed in range(3)]
    assert [(outcome.incidents, outcome.retried) for outcome in outcomes] == [([], None)] * 3
    assert len({outcome.printed for outcome in outcomes}) == (1 if name in CLEARED else 3)


@pytest.mark.parametrize("name", ["a log handler", "a built-in bot", "a module on its path"])
@pytest.mark.slow
def test_trusted_bots_are_fresh_and_apart_too(desk, table, name):
    rival = CLEARED[name] if name != "a log handler" else ""
    play = table(project(desk, CLEARED[name]), project(desk, rival, "other"), trusted=True)
    assert [outcome.incidents for seed in range(3) for outcome in play(seed)[0]] == [[]] * 6


@pytest.mark.slow
@pytest.mark.parametrize("trusted", [False, True])
def test_a_bot_that_wraps_the_expert_plays_its_games(desk, table, trusted):
    source = "from bots.expert import bot\ndef choose(view, d): return bot.choose(view, d)"
    wrapped = table(desk.write("wraps.py", source), "house", trusted=trusted)
    real = table("expert", "house")
    for seed in range(4):
        assert wrapped(seed)[1].events == real(seed)[1].events


def test_only_our_own_bots_play_without_a_process(desk, table):
    play = table("expert", desk.write("expert.py", PLAY))
    assert [type(seat) for seat in play.seats] == [InProcessSeat, IsolatedSeat]


def test_a_forfeit_that_an_earlier_game_caused_does_not_count(desk, table):
    source = """
        import copyreg, os
        copyreg.dispatch_table[os.urandom(8)] = None  # Too deep to be noticed.
        def buy(view, choices):
            if view.round == 3 and sum(type(key) is bytes for key in copyreg.dispatch_table) > 1:
                raise MemoryError
            print(view.round, len(view.opponents), end=" ")
            return choices[-1]
    """
    play = table(project(desk, source), "house")
    (first, _), game = play()
    (second, _), again = play()
    assert (first.retried, second.retried.cause, second.faults) == (None, "memory", 0)
    assert (again.events, second.printed) == (game.events, first.printed)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_after_a_kill_from_outside_the_answers_given_stand(desk, table):
    source = """
        import os, pathlib
        note = pathlib.Path.home() / "note"
        assert not note.exists()
        note.touch()
        def buy(view, choices):
            choice = choices[os.urandom(1)[0] % len(choices)]
            print(os.getpid(), view.round, "".join(choice))
            return choice
    """
    play = table(project(desk, source), "house")
    before = []

    def kill_after_three_purchases(_game, seat, fault):
        if len(before) < 3:
            before.extend(line.split(" ") for line in play.seats[0].printed().splitlines())
            if len(before) == 3:
                os.kill(int(before[0][0]), signal.SIGKILL)

    (outcome, _), game = play(watch=kill_after_three_purchases)
    assert (outcome.faults, outcome.retried.cause) == (0, "died")
    history = game.view(0).me.history
    assert [bought for *_, bought in before] == [
        "".join(history[int(round) - 1].bought) for _, round, _ in before
    ]
    asked_again = [line.split(" ")[1] for line in outcome.printed.splitlines()[:3]]
    assert asked_again == [round for _, round, _ in before]


@pytest.mark.slow
def test_a_forfeit_that_happens_again_counts_and_its_retry_is_logged(desk):
    source = "import os\ndef buy(view): os._exit(3)"
    assert desk.run(desk.write("dies.py", source), "house", games=2)["dies"]["forfeits"] == 2
    assert desk.log("dies").count("tried again in a new process (in vain)") == 2


@pytest.mark.slow
def test_top_level_code_that_computes_a_little_and_sleeps_is_slow(desk):
    source = """
        import time
        end = time.process_time() + 0.03
        while time.process_time() < end: pass
        time.sleep(1)
    """
    (entry,) = all_loaded(gather([project(desk, source)])[0], Settings(), 1, Listener())
    assert entry.load_time.is_slow
    assert entry.load_time.seconds > 0.9


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "env"),
    [([], {}), (["--trusted"], {}), (["--sandbox", "off"], {PORTABLE_SWITCH: "1"})],
    ids=["sandboxed", "trusted", "portable"],
)
@pytest.mark.parametrize("seconds", [0, 0.1], ids=["quick", "slow to load"])
def test_a_bot_that_saves_a_file_leaves_the_run_whole(desk, flags, env, seconds):
    source = f"""
        import json, pathlib, time
        end = time.process_time() + {seconds}
        while time.process_time() < end: pass
        made, memory = pathlib.Path("made.txt"), pathlib.Path("data/memory.json")
        made.write_text("at the top")
        def after_explosion(view): return "buy"
        def buy(view, choices):
            assert int(memory.read_text()) == view.round - 1
            assert view.round > 1 or made.read_text() == "at the top"
            memory.write_text(str(view.round))
            made.write_text("in the game")
            return ()
    """
    bots = [project(desk, source), "house", "--no-cards", "--jobs", 1]
    assert desk.run(*bots, *flags, env=env)["mine"]["faults"] == 0
    assert json.loads((desk.folder / "mine/data/memory.json").read_text()) == 0
    desk.arena("resume", "run", "--games", 6, *(flags or UNASKED), env=env)
    assert arena.standings("run").total_games == 6
    desk.arena("verify", "run")
