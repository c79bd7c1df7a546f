import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

import arena

BOT = """
import random, time
def should_draw(view):
    time.sleep(0)  # Lets another thread in.
    print("from the bot")
    with open("risk.txt") as file:
        return view.me.explosion_chance < float(file.read()) * random.random()
"""


def shared_state():
    return sys.stdin, sys.stdout, sys.stderr, Path.cwd(), list(sys.path), random.getstate()


@pytest.mark.slow
def test_runs_in_threads_give_what_they_give_alone(desk, capsys):
    for name, risk in (("low", "0.3"), ("high", "0.9")):
        desk.write(f"{name}/bot.py", BOT)
        desk.write(f"{name}/risk.txt", risk)

    def run(bot):
        return arena.run([bot, "house"], games=6, seed=1, trusted=True, jobs=1, store=False)

    alone, before = [run("low"), run("high")], shared_state()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(run, ["low", "high"] * 2)) == alone * 2
    assert shared_state() == before
    print("afterwards")
    assert capsys.readouterr() == ("afterwards\n", "")


def test_another_thread_prints_as_usual_while_a_bot_thinks(capsys):
    thinking, printed = Event(), Event()

    def should_draw(view):
        print("from the bot")
        thinking.set()
        return not printed.wait(30)

    with ThreadPoolExecutor(1) as threads:
        game = threads.submit(arena.play, [should_draw], trusted=True)
        assert thinking.wait(30)
        print("out", flush=True)
        print("err", file=sys.stderr)
        kept = sys.stdout
        printed.set()
    kept.write("later\n")
    assert capsys.readouterr() == ("out\nlater\n", "err\n")
    assert "from the bot" in game.result().text
