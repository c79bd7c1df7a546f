"""Bots as people write them, and as they break, in processes of their own."""

import os
import signal
import sys
import time

import psutil
import pytest

from arena.store.bot_logs import PRINTS_CAP
from arena.system import PORTABLE_SWITCH
from tests.conftest import UNASKED
from tests.processes import is_running

pytestmark = pytest.mark.slow

SOUND = "def should_draw(view):\n    return view.me.explosion_chance <= 0.2\n"
ENDLESS = "def should_draw(view):\n    while True: pass\n"

BOTH_PATHS = pytest.mark.parametrize(
    "env", [{}, {PORTABLE_SWITCH: "1"}], ids=["native", "portable"]
)

# Each with the words that its fault must have, and whether it forfeits.
BROKEN = {
    "endless": (ENDLESS, "endless.py, line 2: Out of time", True),
    "stubborn": (
        "def buy(view):\n    while True:\n        try: sum(range(999))\n"
        "        except BaseException: pass",
        "Out of time",
        True,
    ),
    "dawdler": (
        "import time\ndef should_draw(view):\n    end = time.process_time() + 0.1\n"
        "    while time.process_time() < end: pass\n    return True",
        "Out of time",
        True,
    ),
    "hog": (
        "def buy(view):\n    hoard = []\n    while True: hoard.append(b'x' * 50_000_000)",
        "memory",
        True,
    ),
    "quitter": ("import os\ndef buy(view): os._exit(3)", "exited with status 3", True),
    "crasher": (
        "import os\ndef buy(view):\n    os.abort()",
        "crasher.py, line 3: Its process",
        True,
    ),
    "babbler": (
        "import os\ndef buy(view):\n    for pipe in range(3, 9):\n"
        "        try: os.write(pipe, b'\\xff\\x00\\x02no')\n        except OSError: pass",
        "the pipe that carries its answers",
        True,
    ),
    "asker": ("def buy(view): return input()", "cannot ask for input()", False),
    "exiter": ("import sys\ndef buy(view): sys.exit()", "it does not exit", False),
    "interrupter": ("def buy(view): raise KeyboardInterrupt", "KeyboardInterrupt", False),
    "recursive": ("def buy(view): return buy(view)", "RecursionError", False),
    "wordy": (
        "def buy(view): raise ValueError('\\x1b[2J\\ud800' + 'x' * 10**6)",
        "\\x1b[2J",
        False,
    ),
}


@BOTH_PATHS
def test_a_dozen_broken_bots_harm_nobody_else(desk, env):
    bots = [desk.write(f"{name}.py", source) for name, (source, _, _) in BROKEN.items()]
    sound = [desk.write("sound.py", SOUND), "house", "investor"]
    rows = desk.run(*bots, *sound, "--time-limit", 0.3, "--memory", 150, games=8, env=env)
    told = desk.last.stderr
    assert "\x1b" not in told
    for name, (_, says, forfeits) in BROKEN.items():
        assert says in desk.log(name), name
        assert f"\n  {name}: " in told
        assert rows[name]["forfeits"] == (6 if forfeits else 0)
        assert (f"{name} is withdrawn" in told) == forfeits
    assert [rows[name]["faults"] for name in ("sound", "house", "investor")] == [0, 0, 0]
    for game in desk.games():
        assert all(seat["forfeit"] <= (seat["place"] == 4) for seat in game["seats"])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the backstop is much longer")
@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("import time\ndef buy(view):\n    time.sleep(600)", "line 3: Out of time: it slept"),
        ("import time\ndef buy(view):\n    time.sleep(0.5)\n    return ()", "it slept"),
        ("def buy(view):\n    return 10**10**8", "line 2: Out of time: it used"),
        (
            "import threading, time\ndef buy(view):\n    threading.stack_size(65536)\n"
            "    while True: threading.Thread(target=time.sleep, args=(9,)).start()",
            "threads",
        ),
    ],
)
def test_other_ways_to_stall_forfeit(desk, source, says):
    told = desk.arena("play", desk.write("bot.py", source), "--time-limit", 0.3).stdout
    assert says in told
    assert told.count("forfeited") == 1


def test_if_all_forfeit_nobody_wins(desk):
    bot = desk.write("endless.py", ENDLESS)
    rows = desk.run(bot, bot, "--time-limit", 0.05)
    assert [(row["win_rate"], row["mean_place"]) for row in rows.values()] == [(0, 2), (0, 2)]


def test_withdrawal_goes_by_game_number_whatever_the_jobs(desk):
    bot = desk.write(
        "flaky.py",
        "import os\ndef choose(view, decision):\n"
        "    if decision.kind == 'should_draw' and view.round == 1:\n"
        "        if view.rng.random() < 0.785: os._exit(1)\n"
        "    return decision.choices[0]",
    )
    for jobs in (1, 4):
        desk.run(bot, "house", "cautious", "--players", 2, "--jobs", jobs, out=jobs, games=30)
    assert desk.export(1) == desk.export(4)
    seats = [seat for game in desk.games(4) for seat in game["seats"] if seat["bot"] == "flaky"]
    story = "".join("F" if seat["forfeit"] else "." for seat in seats)
    assert "F." in story, "it plays the next game afresh"
    played = next(
        games
        for games in range(len(story))
        if story[:games].count("F") == 6 + 3 * story[:games].count(".")
    )
    assert set(story[played:]) == {"F"}


def test_bots_are_repeatable_without_their_authors_help(desk):
    sources = {
        "dice": "import random\nMOOD = random.random()\n"
        "def should_draw(view): return random.random() < 0.5 + MOOD / 2",
        "set_order": "def buy(view, choices): return choices[hash('red') % len(choices)]",
        "early_numpy": "import numpy as np\nMOOD = np.random.rand()\n"
        "def should_draw(view): return np.random.rand(1)[0] + MOOD > 0.5\n"
        "def buy(view, choices): return np.array([c.code for c in choices[-1]])[::-1]",
        "late_numpy": "def should_draw(view):\n    import numpy\n"
        "    return numpy.random.rand() < 0.8",
    }
    bots = [desk.write(f"{name}.py", source) for name, source in sources.items()]
    for jobs in (1, 2):
        rows = desk.run(
            *bots, "--jobs", jobs, out=jobs, games=24, env={"PYTHONHASHSEED": str(jobs)}
        )
        assert not any(row["faults"] for row in rows.values())
    assert desk.export(1) == desk.export(2)


def test_every_way_to_seat_the_built_in_bots_gives_the_same_games(desk):
    rules = ["--books", "random", "--test-tubes"]
    desk.run(*rules, out="sandboxed")
    desk.run(*rules, "--sandbox", "off", out="open")
    desk.run(*rules, "--trusted", out="trusted")
    desk.run(*rules, out="portable", env={PORTABLE_SWITCH: "1"})
    assert "NO sandbox (not available" in desk.last.stderr
    assert len({desk.export(run) for run in ("sandboxed", "open", "trusted", "portable")}) == 1


def test_ordinary_python_works_in_a_bots_own_folder(desk):
    source = """
        import asyncio, logging, os, pickle, sys
        from concurrent.futures import ThreadPoolExecutor
        import numpy
        logging.basicConfig(level=logging.INFO)

        async def nothing(): return ()

        def buy(view):
            import helpers
            assert sys.path[0] == os.getcwd() == os.path.dirname(__file__)
            assert os.environ["OMP_NUM_THREADS"] == "1" and "SECRET" not in os.environ
            with open("team.pickle", "rb") as file, open(os.devnull, "w"):
                assert pickle.load(file) is helpers.Team
            logging.info("team %s, %d", helpers.Team.name, numpy.linalg.det(numpy.eye(2)))
            with ThreadPoolExecutor(2) as threads:
                return threads.submit(asyncio.run, nothing()).result()
    """
    for team in "ab":
        desk.write(f"{team}/bot.py", source)
        desk.write(f"{team}/helpers.py", f"class Team: name = {team!r}")
        desk.write(f"{team}/team.pickle", b"chelpers\nTeam\n.")
    desk.write(
        "numbers.py", "import numpy, numbers\ndef should_draw(view): return numbers.Real is int"
    )
    desk.write("elsewhere/engine.py", "from engine import View\nimport tool\nbuy = tool.pick")
    desk.write("elsewhere/tool.py", "def pick(view): return ()")
    (desk.folder / "numbers.py").rename(desk.folder / "elsewhere" / "numbers.py")
    rows = desk.run("a", "b", "elsewhere/numbers.py", "elsewhere/engine.py", env={"SECRET": "1"})
    assert {name: row["faults"] for name, row in rows.items()} == dict.fromkeys(
        ["a", "b", "numbers", "engine"], 0
    )
    assert "team a, 1" in desk.log("a")
    assert "team a" not in desk.log("b")


def test_a_slow_import_is_not_charged_to_a_game_nor_paid_for_each(desk):
    slow = """
        import time
        print("building")
        end = time.process_time() + 0.4
        while time.process_time() < end: pass
        def should_draw(view): return False
    """
    late = "def should_draw(view):\n    import numpy, asyncio, unittest\n    return False"
    rows = desk.run(
        desk.write("slow.py", slow),
        desk.write("late.py", late),
        "--time-limit",
        0.08,
        "--jobs",
        1,
        games=8,
    )
    assert [row["faults"] for row in rows.values()] == [0, 0]
    assert desk.log("slow").count("building") == (1 if sys.platform == "linux" else 8)


def test_one_games_memory_does_not_count_against_the_next(desk):
    source = """
        class Bot:
            def buy(self, view):
                Bot.table = vars(Bot).get("table") or bytearray(b"x") * 70_000_000
                return ()
    """
    assert (
        desk.run(desk.write("big.py", source), "house", "--memory", 130, "--jobs", 1)["big"][
            "faults"
        ]
        == 0
    )


def test_prints_go_to_the_log_up_to_the_cap(desk):
    chatty = "import os\ndef should_draw(view):\n    print('x' * 999); os.write(1, b'raw\\n')\n"
    desk.write("a/bot.py", chatty + SOUND.partition("\n")[2])
    desk.write("b/bot.py", SOUND)
    desk.run("a/bot.py", "house", games=20)
    desk.run("b/bot.py", "house", games=20, out="quiet")
    assert desk.export() == desk.export("quiet")
    assert PRINTS_CAP <= len(desk.log("bot")) < PRINTS_CAP + 100
    assert "x\nraw\n" in desk.log("bot")


def test_a_search_bot_that_uses_up_time_left_is_in_time_even_with_too_many_jobs(desk):
    source = """
        from bots import house
        def buy(view, choices):
            until = view.time_left * (8 - view.round) / (9 - view.round)
            while view.time_left > until:
                view.simulate(view.rng).play_out(house.choose, until="round")
            return choices[-1]
    """
    rows = desk.run(
        desk.write("search.py", source), "house", "--time-limit", 0.2, "--jobs", 8, games=32
    )
    assert rows["search"]["faults"] == 0


@BOTH_PATHS
@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9"])
@pytest.mark.parametrize("source", [ENDLESS, "while True: pass"], ids=["playing", "loading"])
def test_no_process_is_left(desk, env, how, source):
    words = ["run", desk.write("stuck.py", source), "house", "--time-limit", 60, "--jobs", 2]
    with desk.start(*words, env=env, start_new_session=True) as main:
        family = wait_for_a_busy_descendant(main.pid)
        if how == "Ctrl-C":
            os.killpg(main.pid, signal.SIGINT)
            assert "Traceback" not in main.communicate(timeout=20)[1]
            assert main.returncode == 130
        else:
            main.kill()
    deadline = time.monotonic() + 10
    while any(map(is_running, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, family))


def wait_for_a_busy_descendant(pid):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        family = psutil.Process(pid).children(recursive=True)
        try:
            if any(process.cpu_times().user > 0.5 for process in family):
                return family
        except psutil.Error:
            pass
        time.sleep(0.05)
    raise AssertionError("the bot never started")


def test_an_old_view_still_shows_the_opponents_as_they_were(desk):
    source = """
        import copy
        first = []
        def should_draw(view):
            first.append(view)
            return view.me.explosion_chance == 0
        def buy(view):
            assert copy.deepcopy(first[1]) == first[1] != first[0]
            assert [(player.score, player.history) for player in first[0].opponents] == [(0, ())]
            assert first[2].simulate().decision.kind == "should_draw"
            return ()
    """
    assert desk.run(desk.write("old.py", source), "house", "--no-cards")["old"]["faults"] == 0


@pytest.fixture
def library(desk):
    """The environment in which an installed package, `heavy`, takes 0.4 s to import."""
    desk.write("site/heavy-1.dist-info/METADATA", "")
    desk.write(
        "site/heavy.py",
        "import time\nend = time.process_time() + 0.4\nwhile time.process_time() < end: pass",
    )
    return {"PYTHONPATH": str(desk.folder / "site")}


def test_two_bots_that_import_late_in_one_beat_are_both_in_time(desk, library):
    late = desk.write("bots_/late.py", "def should_draw(view):\n    import heavy\n    return False")
    rows = desk.run(late, late, late, "--time-limit", 0.2, "--jobs", 1, games=3, env=library)
    assert [row["faults"] for row in rows.values()] == [0, 0, 0]


def test_a_run_is_not_resumed_where_a_bots_library_is_missing(desk, library):
    desk.run(desk.write("needy.py", "import heavy\n" + SOUND), "house", games=2, env=library)
    refused = desk.arena("resume", "run", "--games", 8, *UNASKED, status=1)
    assert "needy no longer loads" in refused.stderr
    assert len(desk.games()) == 2


@pytest.mark.parametrize("flags", [["--sandbox", "off"], ["--trusted"]])
def test_meddling_with_streams_and_folders_harms_nobody(desk, flags):
    source = """
        import io, os, sys
        sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding="utf-8")
        os.chdir(os.path.dirname(__file__))
        open("notes.txt", "a").close()
        def buy(view):
            print("안녕", flush=True)
            return ()
    """
    bots = [
        desk.write("korean.py", source),
        desk.write("raw.py", "import sys\ndef buy(v): sys.stderr.write(b'x')"),
    ]
    rows = desk.run(*bots, "--jobs", 1, *flags, games=6)
    assert (rows["korean"]["faults"], rows["raw"]["forfeits"]) == (0, 0)
    assert "안녕" in desk.log("korean")
    assert "TypeError" in desk.log("raw")
    desk.arena("verify", "run")


def test_time_runs_out_for_a_bot_that_only_ever_raises(desk):
    source = "import time\ndef should_draw(view):\n    end = time.process_time() + 0.02\n"
    source += "    while time.process_time() < end: pass\n    raise ValueError"
    assert (
        "Out of time"
        in desk.arena("play", desk.write("slow.py", source), "--time-limit", 0.08).stdout
    )
