import pickle
from functools import partial

import pytest

import arena
from arena.entries.functions import entry_from_callable
from bots import house


def buy(view, choices):
    return ()


def careful(view, risk=0.0):
    return view.me.explosion_chance <= risk


def played(bot):
    return arena.play({"mine": bot}, seed=1, trusted=True, on_fault="raise").events


@pytest.mark.slow
def test_a_function_plays_as_the_file_with_that_function_does(desk):
    desk.write("buys.py", "def buy(view): return ()")
    desk.write("draws.py", "def should_draw(view): return view.me.explosion_chance <= 0.5")
    assert played(buy) == played("buys.py")
    assert played(partial(careful, risk=0.5)) == played("draws.py") != played(careful)
    assert played(lambda view, decision: house.choose(view, decision)) == played("house")


def test_it_can_be_sent_to_a_worker():
    entry = pickle.loads(pickle.dumps(entry_from_callable(buy)))
    assert (entry.name, entry.factory().buy) == ("buy", buy)


def test_a_function_of_no_clear_kind_is_refused():
    with pytest.raises(arena.UsageError, match="Name it after its kind"):
        played(lambda view, choices: choices[0])
