import pytest

import arena
from engine import Game, Rules, make_view
from engine.view import SeatContext, View, unpack_view
from examples import expectimax
from tests.conftest import ROOT
from tests.test_docs import blocks


def test_it_sees_what_a_book_does_and_planner_does_not():
    # Under blue 2's protection an explosion costs only the die, so the draw is nearly free.
    view = make_view("W3 W2 W2", "W1 G4", round=7, space=26, rules=Rules(books=2), protection=1)
    assert expectimax.choose(view, view.decision) is True
    assert arena.load("planner")(view, view.decision) is False


def test_refuses_a_bad_risk():
    view = make_view("W3 W2 W2", "W1 O1", round=7, space=40, flask=False)
    assert expectimax.choose(view, view.decision) is False


def test_leaves_the_game_to_planner_when_time_runs_short():
    view = make_view("W3 W2 W2", "W1 G4", round=7, space=26, rules=Rules(books=2), protection=1)
    table, seat, _ = unpack_view(view)
    assert not expectimax.choose(View(table, seat, SeatContext(0, lambda: 0.1)), view.decision)


@pytest.mark.parametrize("books", [1, 2, 3, 4])
def test_plays_under_every_set_of_books(books):
    assert Game(Rules(2, books=books, test_tubes=books > 2), books).play_out(expectimax.choose)


@pytest.mark.slow
def test_plays_isolated_and_the_same_each_time(desk):
    # The limit is wide so that a busy machine does not bring on the safety net.
    options = ["--books", "random", "--test-tubes", "--time-limit", 10, "--jobs", 1]
    for out in ("first", "second"):
        rows = desk.run(ROOT / "examples" / "expectimax.py", "house", *options, out=out, games=2)
        assert rows["expectimax"]["faults"] == 0
    assert desk.export("first") == desk.export("second")


def test_the_solo_in_the_docs_runs(capsys):
    (code,) = (code for _, _, code in blocks("docs/search.md") if ".solo()" in code)
    exec(code, {})
    # The W2 brings the whites to 8 and ends on 9, where `house` gives up the point to buy.
    assert "white 2 0.25 True 0 9" in capsys.readouterr().out.splitlines()
