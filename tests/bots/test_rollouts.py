import pytest

from engine import make_view
from engine.view import SeatContext, View, unpack_view
from examples import rollouts
from tests.conftest import ROOT


def test_takes_a_good_risk_that_its_policy_refuses():
    view = make_view(pot="W2 W2 W1", bag="W3" + " G4" * 9, round=5)
    assert not rollouts.policy(view, view.decision)
    assert rollouts.should_draw(view)


def test_refuses_a_bad_risk():
    view = make_view(pot="W3 W2 W2", bag="W1 O1", round=7, space=40, flask=False)
    assert not rollouts.should_draw(view)


def test_falls_back_on_its_policy_when_time_runs_short():
    table, seat, _ = unpack_view(make_view(pot="W2 W2 W1", bag="W3" + " G4" * 9, round=5))
    assert not rollouts.should_draw(View(table, seat, SeatContext(0, clock=lambda: 0.1)))


@pytest.mark.slow
def test_plays_isolated_under_any_rules_and_the_same_each_time(desk):
    # The limit is wide so that a busy machine does not bring on the safety net.
    options = ["--books", "random", "--test-tubes", "--time-limit", 10, "--jobs", 1]
    for out in ("first", "second"):
        rows = desk.run(ROOT / "examples" / "rollouts.py", "house", *options, out=out, games=2)
        assert rows["rollouts"]["faults"] == 0
    assert desk.export("first") == desk.export("second")
