"""With trusted bots and one job, the core needs no more of its system than a browser has."""

import pytest

SCRIPT = """
import _thread, os, signal, subprocess, sys, threading

for module in ("_multiprocessing", "fcntl", "psutil", "resource", "termios"):
    sys.modules[module] = None  # Importing it now fails.
for name in ("alarm", "setitimer", "getitimer", "SIGALRM", "pthread_sigmask"):
    if hasattr(signal, name):
        delattr(signal, name)

started = []

def refuse(*arguments, **_):
    started.append(arguments)  # In case the error is caught.
    raise OSError("There is no operating system here.")

os.fork = os.posix_spawn = os.system = subprocess.Popen.__init__ = refuse
_thread.start_new_thread = threading.Thread.start = refuse

import arena
from engine import Game, Rules

bots, here = ["lone.py", "team", "notebook.ipynb"], {"trusted": True}
assert Game(Rules(players=3), 1).play_out([arena.load(bot) for bot in bots]).scores
assert arena.play(bots, contest="contest.toml", **here).page()
assert arena.check("team", games=2, contest="contest.toml", **here).ok
assert "Did you mean use_flask?" in arena.check("slip.py", games=2, **here).problems[0].message
results = arena.run([*bots, "lone.py:RISK=0.4"], games=4, jobs=1, out="run", **here)
assert [row.faults for row in results.standings] == [0] * 4
assert arena.run(["class"], games=2, jobs=1, store=False, **here).total_games == 2
assert arena.compare("lone.py", "team", games=12, jobs=1, contest="contest.toml", **here).games
assert arena.review("run", "lone", games=1).games == 1
assert arena.why("run", "team", 1, 30, **here).differences == []
assert arena.why("run", "team", 1, 30, bot="notebook.ipynb", **here).differences
assert arena.ask("team", Game(Rules(players=2), 1), "0 0 0", **here).has_answer
assert started == [], started
print("done")
"""
LONE = "RISK = 0.2\ndef should_draw(view): return view.me.explosion_chance <= RISK\n"


@pytest.mark.slow
@pytest.mark.parametrize("portable", ["", "1"])
def test_the_core_starts_no_process_and_no_thread(desk, portable):
    for name in ("lone.py", "starter.py", "class/ann.py", "class/bo.py"):
        desk.write(name, LONE)
    desk.write("slip.py", LONE + "def use_flsk(view): return False\n")
    desk.write("team/bot.py", "from odds import RISK\n" + LONE.partition("\n")[2])
    desk.write("team/odds.py", "RISK = float(open('Risk.txt').read())")
    desk.write("team/risk.txt", "0.3")
    cell = '{"cell_type": "code", "source": ["def should_draw(view): return False"]}'
    desk.write("notebook.ipynb", f'{{"cells": [{cell}]}}')
    desk.write("contest.toml", 'starter = "starter.py"\nbots = ["house"]')
    script = desk.write("script.py", SCRIPT)
    said = desk.arena(python=[script], env={"QUACKS_ARENA_PORTABLE": portable})
    assert (said.stdout, said.stderr) == ("done\n", "")
