import gc
import json
import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import arena
from arena.entries.built_in import built_in_paths
from bots import house
from engine import Game, Rules, make_view

DUEL = Rules(players=2)
COUNTER = """
    import random, sys
    from pathlib import Path
    print("loaded")
    random.seed(3)
    sys.stdout = sys.stderr
    left = int(Path("draws.txt").read_text())

    def should_draw(view):
        global left
        left -= 1
        return left > 0 and random.random() < 0.8
"""


class Risky:
    def __init__(self, risk=0.2):
        self.risk = risk

    def should_draw(self, view):
        return view.me.explosion_chance <= self.risk * 2 * random.random()


def events(players, seed):
    game = Game(DUEL, seed)
    game.play_out(players)
    return game.events


def ask(player, **situation):
    view = make_view(**situation)
    return player(view, view.decision)


@pytest.fixture
def counter(desk):
    desk.write("counter/draws.txt", "20")
    desk.write("counter/bot.py", COUNTER)
    return "counter"


@pytest.mark.parametrize("bot", [*built_in_paths(), "counter", Risky])
@pytest.mark.slow
def test_game_after_game_and_at_two_seats_it_plays_as_new_ones_would(counter, bot):
    used = arena.load(bot)
    events(used, 1)
    assert events(used, 2) == events([arena.load(bot), arena.load(bot)], 2)


def test_it_plays_as_in_a_tournament(desk, counter):
    from arena.seats.in_process import InProcessSeat
    from arena.seats.prints import prints_captured
    from arena.seats.referee import referee
    from arena.seats.seat import Limits
    from arena.tournament.field import one_entry
    from arena.tournament.loading import scratch_copies

    game = Game(DUEL, 5)
    with scratch_copies(map(one_entry, [counter, "planner"])) as sources, prints_captured():
        seats = [InProcessSeat(source, Limits()) for source in sources]
        referee(game, seats)
        for seat in seats:
            seat.close()
    assert events([arena.load(counter), arena.load("planner")], 5) == game.events


def test_house_answers_the_rest():
    class Shy:
        def should_draw(self, view):
            return False

    def shy(view, decision):
        return False if decision.kind == "should_draw" else house.choose(view, decision)

    assert events(arena.load(Shy), 1) == events(shy, 1)
    assert ask(arena.load(partial(Risky, 1e9)), pot="W3 W2 W2") is True


@pytest.mark.parametrize("bot", ["counter", Risky, "random"])
def test_the_caller_keeps_its_random_state_streams_and_folder(desk, counter, bot, capsys):
    random.seed(5)
    before = sys.stdin, sys.stdout, sys.stderr, Path.cwd(), list(sys.path)
    events(arena.load(bot), 1)
    assert random.random() == random.Random(5).random()
    assert (sys.stdin, sys.stdout, sys.stderr, Path.cwd(), sys.path) == before
    assert capsys.readouterr() == ("", "")


DIARY = """
    import json
    memory = json.load(open("Memory.json"))
    assert memory == {"draws": 0}

    def should_draw(view):
        memory["draws"] += 1
        with open("memory.json", "w") as file:
            json.dump(memory, file)
        return view.me.explosion_chance <= 0.25
"""


def test_each_game_finds_the_files_as_they_were_handed_in(desk):
    desk.write("diary/memory.json", '{"draws": 0}')
    desk.write("diary/bot.py", DIARY)
    usual = open, os.stat
    player = arena.load("diary")
    assert events(player, 1) == events(player, 1)
    assert (open is usual[0], os.stat is usual[1]) == (True, True)


def test_a_bot_that_answers_nothing_is_told_why(desk):
    with pytest.raises(arena.ArenaError, match="Did you mean should_draw"):
        arena.load(desk.write("a.py", "def shoud_draw(view): return True"))


def test_plain_functions_and_parameters(desk):
    assert ask(arena.load(lambda view: view.me.white_total == 7), pot="W3 W2 W2") is True
    desk.write("a.py", "MOST = 5\ndef should_draw(view): return view.me.white_total <= MOST")
    assert [ask(arena.load(bot), pot="W3 W2") for bot in ("a.py", "a.py:MOST=4")] == [True, False]


@pytest.mark.slow
def test_players_in_threads_play_as_they_would_alone(counter):
    def play(seed):
        return events([arena.load(counter), arena.load(Risky)], seed)

    before, interval = (sys.stdout, Path.cwd()), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            played = list(pool.map(play, range(3)))
    finally:
        sys.setswitchinterval(interval)
    assert played == list(map(play, range(3)))
    assert (sys.stdout, Path.cwd()) == before


def test_its_copy_of_the_files_goes_with_it(desk, capsys):
    player = arena.load(desk.write("a.py", "def should_draw(view): print(__file__); return True"))
    ask(player, pot="W1")
    copy = Path(capsys.readouterr().out.strip())
    assert copy.exists()
    del player
    gc.collect()
    assert not copy.exists()


def test_faults_name_the_file_and_line(desk):
    with pytest.raises(arena.UsageError, match="Did you mean planner"):
        arena.load("planer")
    with pytest.raises(arena.UsageError, match="is not a bot"):
        arena.load(3)
    with pytest.raises(arena.ArenaError, match=r"a cannot be loaded. a.py, line 1: ZeroDivision"):
        arena.load(desk.write("a.py", "1 / 0\ndef buy(view): return ()"))
    player = arena.load(desk.write("b.py", "\ndef should_draw(view): return view.mee"))
    with pytest.raises(arena.ArenaError, match=r"b failed. b.py, line 2") as caught:
        ask(player, pot="W1")
    assert isinstance(caught.value.__cause__, AttributeError)


@pytest.mark.slow
@pytest.mark.parametrize("guards", [{}, {"trusted": True}])
def test_a_bot_loads_the_built_in_bots_that_its_contest_allows(desk, guards):
    source = """
        import json, arena
        policy = arena.load(arena.load({!r}))
        def choose(view, decision):
            if view.round == 9 and decision.kind == "should_draw":
                print(json.dumps(view.to_dict()))
            return policy(view, decision)
    """
    names = ("cautious", "expert", "investor", "planner")
    bots = [desk.write(f"as_{name}.py", source.format(name)) for name in names]
    options = {
        "games": 2,
        "jobs": 1,
        "time_limit": 20,
        "out": "run",
        "on_fault": "ignore",
        **guards,
    }
    results = arena.run(bots, forbid=["investor"], **options)
    assert {row.bot: row.faults for row in results.standings} == {"as_cautious": 0, "as_expert": 0}
    assert len(results.skipped) == 2  # The planner imports the investor.
    for one in results.skipped:
        assert "does not allow the built-in bot investor" in one.reason
    shown = next(line for line in desk.log("as_cautious").splitlines() if "{" in line)
    assert len(json.loads(shown[shown.index("{") :])["players"]) == 2
