from random import Random

import pytest

import arena
from bots import planner
from engine import Chip, make_view

CHIPS = [Chip.from_code(code) for code in ["W1", "W1", "W2", "W3", "O1", "G1", "R2", "B4"]]


class BruteForce:
    """Tries each single chip in each order, with no groups and no memo. A pot is a list."""

    def __init__(self, round, start):
        self.stopped, self.exploded = planner.payoffs(round)
        self.refill, self.start = planner.FLASK_WORTH[round - 1], start

    def space(self, pot):
        return min(53, self.start + 1 + sum(chip.value for chip in pot))

    def stop(self, pot):
        return self.stopped[self.space(pot)]

    def draw(self, pot, bag, flask):
        outcomes = []
        for index, chip in enumerate(bag):
            fuller, rest = [*pot, chip], bag[:index] + bag[index + 1 :]
            if sum(one.value for one in fuller if one.color == "white") > 7:
                outcomes.append(self.exploded[self.space(fuller)])
            elif flask and chip.color == "white" and self.space(fuller) < 53:
                outcomes.append(max(self.best(fuller, rest, True), self.undo(fuller, rest)))
            else:
                outcomes.append(self.best(fuller, rest, flask))
        return sum(outcomes) / len(outcomes)

    def undo(self, pot, bag):
        return self.best(pot[:-1], [*bag, pot[-1]], False) - self.refill

    def best(self, pot, bag, flask):
        if not bag or self.space(pot) == 53:
            return self.stop(pot)
        return max(self.stop(pot), self.draw(pot, bag, flask))


def risky_situations(count, flask):
    rng = Random(1)
    while count:
        pot, bag = rng.choices(CHIPS, k=4), rng.choices(CHIPS, k=rng.randint(1, 5))
        round, start = rng.randint(1, 9), rng.randint(0, 42)
        view = make_view(pot, bag, round=round, droplet=start, flask=flask)
        if view.me.explosion_chance and not view.me.stopped:
            count -= 1
            yield view, pot, bag, BruteForce(round, start)


@pytest.mark.parametrize("flask", [False, True])
@pytest.mark.slow
def test_draws_as_brute_force_does(flask):
    answers = set()
    for view, pot, bag, brute in risky_situations(300, flask):
        me = view.me
        state = (planner.grouped(me.bag), me.space.index, 7 - me.white_total, flask)
        assert planner.plan(view.round)(*state)[0] == pytest.approx(brute.best(pot, bag, flask))
        gain = brute.draw(pot, bag, flask) - brute.stop(pot)
        if abs(gain) > 1e-9:
            assert planner.should_draw(view) == (gain > 0), view
            answers.add(gain > 0)
    assert answers == {False, True}


@pytest.mark.slow
def test_uses_the_flask_as_brute_force_does():
    answers = set()
    for view, pot, bag, brute in risky_situations(300, flask=True):
        if pot[-1].color != "white":
            continue
        gain = brute.undo(pot, bag) - brute.best(pot, bag, True)
        if abs(gain) > 1e-9:
            assert planner.use_flask(view) == (gain > 0), view
            answers.add(gain > 0)
    assert answers == {False, True}


def test_a_safe_draw_needs_no_search(monkeypatch):
    monkeypatch.setattr(planner, "plan", None)
    view = make_view(pot="O1 W2")
    assert planner.should_draw(view)
    assert not planner.use_flask(view)


@pytest.mark.slow
def test_beats_investor():
    found = arena.compare("planner", "investor", against=["investor"], seed=1, trusted=True, jobs=1)
    assert found.verdict == "better"
