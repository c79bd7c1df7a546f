"""However slow a bot is to load, each game begins from the state just after loading."""

import sys
import textwrap
from contextlib import ExitStack, closing
from dataclasses import replace

import psutil
import pytest

import arena
from arena.records.load_time import LoadTime
from arena.seats.loaded_bots import LoadedBots
from arena.seats.referee import referee
from arena.seats.seat import Limits
from arena.system import PORTABLE_SWITCH, confinement, sandbox
from arena.system.sandbox import Sandbox, available
from arena.tournament.field import gather
from arena.tournament.loading import scratch_copies
from engine import Game, Rules
from tests.conftest import until

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
NEEDS_SECCOMP = pytest.mark.skipif(not available().seccomp, reason="needs seccomp")

SLOW = "import time\nend = time.process_time() + 0.15\nwhile time.process_time() < end: pass\n"
COUNTER = """
stops = 0
def should_draw(view):
    global stops
    if stops < 9 and view.me.explosion_chance <= 0.25:
        return True
    stops += 1
    return False
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "env"),
    [
        (["--jobs", 1], {}),
        (["--jobs", 2], {}),
        (["--sandbox", "off"], {}),
        (["--trusted"], {}),
        (["--sandbox", "off"], {PORTABLE_SWITCH: "1"}),
    ],
    ids=["one job", "two jobs", "no sandbox", "trusted", "portable"],
)
def test_a_slow_bot_plays_the_games_that_it_would_if_it_were_quick(desk, flags, env):
    desk.run(desk.write("quick/counter.py", COUNTER), "house", games=8, out="quickly")
    desk.run(desk.write("slow/counter.py", SLOW + COUNTER), "house", *flags, games=8, env=env)
    assert desk.export() == desk.export("quickly")


def test_a_loaded_player_that_is_slow_starts_each_game_afresh(desk):
    def events(source):
        player, games = arena.load(desk.write("bot.py", source)), []
        for seed in (1, 2):
            game = Game(Rules(2), seed)
            while decision := game.decision:
                game.apply(player(game.view(decision.seat), decision))
            games.append(game.events)
        return games

    assert events(SLOW + COUNTER) == events(COUNTER)


@pytest.fixture
def slow_bot(desk):
    """Seats a bot that counts as slow to load. Returns a function that plays it a game."""
    with ExitStack() as stack:

        def seat(source, sandbox=None, seconds=5):
            head = "import os, pathlib, signal, sys, threading, time\nprint('loading')\n"
            desk.write("mine/bot.py", head + textwrap.dedent(source))
            desk.write("mine/data.txt", "one\ntwo\n")
            mine, house = gather(["mine"])[0] + gather(["house"])[0]
            entries = [replace(mine, load_time=LoadTime(is_slow=True)), house]
            sources = stack.enter_context(scratch_copies(entries))
            limits = Limits(seconds, sandbox=available() if sandbox is None else sandbox)
            loaded = stack.enter_context(closing(LoadedBots(sources, limits)))

            def play(seed=1):
                return referee(Game(Rules(2), seed), loaded.seats_for([0, 1]))[0]

            play.loaded = loaded
            return play

        yield seat


def loads(outcomes):
    return sum(outcome.printed.count("loading") for outcome in outcomes)


# Top-level code, and then what each game does once. That fails if an earlier game shows.
FORKED = {
    "a library's insides": ("import copyreg", "assert copyreg.dispatch_table.pop(complex)"),
    "an open file": ("file = open('data.txt')", "assert file.readline() == 'one\\n'"),
    "a log": (
        "log = open('log.txt', 'a')",
        "log.write('x'); log.flush(); assert os.path.getsize('log.txt') == 1",
    ),
    "its home": (
        "note = pathlib.Path.home() / 'note'; note.write_text('0')",
        "assert note.read_text() == '0'; note.write_text('1')",
    ),
    "a database": (
        "import sqlite3; db = sqlite3.connect('x.db'); db.executescript('CREATE TABLE t (x)')",
        "assert not db.execute('SELECT * FROM t').fetchall(); "
        "db.executescript('INSERT INTO t VALUES (1)')",
    ),
    "a signal to itself": (
        "heard = []; signal.signal(signal.SIGUSR2, lambda *_: heard.append(1))",
        "signal.raise_signal(signal.SIGUSR2); assert heard == [1]",
    ),
}
LOADED_AGAIN = {
    "a thread": (
        "helper = threading.Thread(target=threading.Event().wait, daemon=True); helper.start()",
        "assert helper.is_alive()",
    ),
    "shared memory": (
        "import mmap; memory = mmap.mmap(-1, 1)",
        "assert memory[0] == 0; memory[0] = 1",
    ),
    "memory that is shared only for writing": (
        "import mmap; memory = mmap.mmap(-1, 1, prot=mmap.PROT_WRITE)",
        "memory[0] = 1",
    ),
    "a pipe": (
        "out, into = os.pipe(); os.write(into, b'a')",
        "os.write(into, b'b'); assert os.read(out, 1) == b'a'",
    ),
    "a deleted file": (
        "import tempfile; file = tempfile.TemporaryFile(buffering=0)",
        "assert not file.read(); file.write(b'x')",
    ),
    "an open file that a game deletes": (
        "file = open('data.txt', 'r+b', 0)",
        "assert file.read(3) == b'one'; file.seek(0); file.write(b'x'); os.remove('data.txt')",
    ),
}


@ON_LINUX
@pytest.mark.parametrize("name", [*FORKED, *LOADED_AGAIN])
def test_no_game_sees_the_last_and_the_load_is_paid_once_if_a_fork_will_do(slow_bot, name):
    top, once = (FORKED | LOADED_AGAIN)[name]
    play = slow_bot(f"{top}\ndef buy(view):\n    if view.round == 1: {once}\n    return ()")
    outcomes = [play(seed) for seed in (1, 1, 1)]
    assert [(outcome.incidents, outcome.retried) for outcome in outcomes] == [([], None)] * 3
    assert loads(outcomes) == (1 if name in FORKED else 3)


@ON_LINUX
@pytest.mark.parametrize(
    ("trouble", "says"),
    [
        ("os._exit(3)", "exited with status 3"),
        ("os.abort()", "line 6: Its process was ended by SIGABRT"),
        ("sum(iter(int, 1))", "line 6: Out of time"),
    ],
)
def test_a_forfeit_ends_the_fork_and_not_the_load(slow_bot, trouble, says):
    source = f"""
        def buy(view):
            if view.round == 2 and view.rng.random() < 0.5:
                {trouble}
            return ()
    """
    play = slow_bot(source, seconds=0.2)
    outcomes = [play(seed) for seed in range(8)]
    assert {outcome.forfeit for outcome in outcomes[1:]} == {True, False}
    assert all(says in str(outcome.incidents[0].fault) for outcome in outcomes if outcome.forfeit)
    assert loads(outcomes[1:]) == 0


FORKS = "try: os.fork() or os._exit(0)\nexcept PermissionError: print('refused')\n"


@NEEDS_SECCOMP
def test_the_bot_can_fork_neither_as_it_loads_nor_in_a_game(slow_bot):
    source = f"{FORKS}def buy(view):\n    if view.round == 1: exec({FORKS!r})\n    return ()"
    guarded, unguarded = slow_bot(source), slow_bot(source, Sandbox())
    assert [guarded().printed.count("refused") for _ in range(2)] == [2, 1]
    assert "refused" not in unguarded().printed


@NEEDS_SECCOMP
def test_a_fork_cannot_signal_its_parent_or_the_referee(slow_bot):
    source = f"""
        def buy(view):
            for pid in (os.getppid(), {psutil.Process().pid}):
                try: os.kill(pid, signal.SIGCONT)
                except PermissionError: continue
                raise AssertionError
            return ()
    """
    assert slow_bot(source)().incidents == []


@NEEDS_SECCOMP
def test_a_second_fork_for_one_game_is_refused(slow_bot):
    source = f"""
        real_fork = os.fork
        def fork_twice():
            first, os.fork = real_fork(), real_fork
            exec({FORKS!r})
            return first
        os.fork = fork_twice
        def buy(view): return ()
    """
    assert slow_bot(source)().printed.count("refused") == 2  # The parent's try, and the fork's.


@ON_LINUX
def test_what_the_parent_thinks_is_the_games_time_too(slow_bot):
    source = """
        def think_instead(pid, flags):
            while True: pass
        os.waitpid = think_instead
        def buy(view):
            time.sleep(0.2)
            return ()
    """
    assert "of CPU time for one game" in str(slow_bot(source, seconds=0.1)().incidents[0].fault)


@ON_LINUX
def test_a_parent_that_names_another_process_as_its_fork_forfeits(slow_bot):
    source = "fork = os.fork\nos.fork = lambda: fork() and os.getpid()\ndef buy(view): return ()"
    assert slow_bot(source)().forfeit


@NEEDS_SECCOMP
def test_where_no_gate_can_be_put_up_the_bot_is_loaded_again_and_cannot_fork(slow_bot, monkeypatch):
    rules = sandbox.fork_rules

    def refused_by_the_system(*arguments) -> confinement.ForkRules:
        return rules(*arguments)._replace(gate=b"")

    monkeypatch.setattr(sandbox, "fork_rules", refused_by_the_system)
    play = slow_bot(f"{FORKS}def buy(view): return ()")
    assert [play().printed for _ in range(2)] == ["loading\nrefused\n"] * 2


@ON_LINUX
def test_the_parent_may_not_run_on_between_games(slow_bot):
    source = """
        import pickle
        real_load = pickle.load
        def load(file):
            while os.getpid() == parent: pass
            return real_load(file)
        parent, pickle.load = os.getpid(), real_load
        os.register_at_fork(after_in_parent=lambda: setattr(pickle, "load", load))
        def buy(view):
            print(os.getppid())
            return ()
    """
    play = slow_bot(source)
    parent = int(play().printed.split()[-1])
    until(lambda: play.loaded.seats_for([1, 1]) and not psutil.pid_exists(parent), 20)


@ON_LINUX
@pytest.mark.slow
def test_a_fork_ends_with_the_arena_even_if_it_has_chosen_not_to(desk):
    source = "import sys\nsys.modules['arena.host.serve'].die_with_parent = int\n"
    source += f"{SLOW}def buy(view):\n    while True: pass"
    with desk.start("run", desk.write("clings.py", source), "house", "--time-limit", 60) as main:

        def spinning():
            family = psutil.Process(main.pid).children(recursive=True)
            return [
                process for process in family if cpu_of(process) > 1.5 and not process.children()
            ]

        forks = until(spinning)
    until(lambda: not any(map(cpu_of, forks)), 20)


def cpu_of(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE and process.cpu_times().user
    except psutil.Error:
        return 0
