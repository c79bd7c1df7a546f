"""The expert's round 9 against stopped rivals, beside the engine's own results."""

from random import Random
from unittest.mock import patch

import pytest

from bots.expert.appraisal import Appraiser
from bots.expert.rivals import PLACE, WIN, sure_points
from bots.expert.scoring import Harvest, Scoring, best_seen, final_score
from engine import Game, Rules, make_view
from engine.chance import Chance
from engine.chips import chips


def ending(rival, pot="W3 W2 W2", bag="W1 G4 G4 G4", **facts):
    rival = {"pot": "W3", "stopped": True, "rubies": 0, **rival}
    return make_view(pot, bag, round=9, opponents=[rival], **facts)


def chances(view):
    """The chances to win by stopping and by drawing, in a game of two."""
    with patch("bots.expert.ending.POINT", 0):
        return [worth / (WIN + PLACE) for worth in Appraiser().worth(view, view.decision)]


@pytest.mark.parametrize(
    "mine",
    [
        {"space": 36, "score": 40},  # 9 + 5, and the space's ruby makes a pair.
        {"space": 35, "score": 40, "pot": "W3 W2 W2 G1"},  # A green's ruby does.
        {"space": 35, "score": 40, "pot": "W3 K1 W2 W2"},  # A black's does.
        {"space": 36, "score": 38, "card": "ruby-points"},
    ],
)
def test_it_keeps_a_sure_win(mine):
    # Each comes to 55. The rival has 43 + 7 + 4 = 54, and no die.
    view = ending({"score": 43, "space": 31}, rubies=1, **mine)
    assert chances(view)[0] == pytest.approx(1, abs=1e-4)
    assert Appraiser().best(view, view.decision) is False


def test_it_refuses_a_safe_draw_that_would_lose():
    # Space 36 gives 9 + 5 + 2 and a pair of rubies: 57. Space 37 gives 54, and the rival has 56.
    rival = {"score": 38, "space": 49}
    view = ending(rival, "W1", "O1", space=36, score=40, rubies=1, card="ruby-points")
    assert Appraiser().best(view, view.decision) is False


def test_it_counts_the_rivals_ruby_and_the_die():
    # The rival has 41 + 8 + 4 and a pair: 54. I have 39 + 14, and win ties by my space.
    # Three faces of the die give me a point or more.
    view = ending({"score": 41, "space": 34, "rubies": 1}, space=35, score=39, rubies=0)
    assert chances(view) == pytest.approx([1 / 2, 3 / 4], abs=1e-4)


def test_two_rubies_buy_a_glass_only_if_it_pays():
    # The next glasses give 2 points, a chip, 2 points and a chip.
    assert [final_score(Harvest(0, rubies, 0, 0), 3) for rubies in (1, 2, 4, 6)] == [0, 2, 3, 4]
    assert final_score(Harvest(0, 2, 1, 0), 4) == 2
    assert final_score(Harvest(0, 1, 0, 1), 3) == 2


def test_the_best_of_two_chips_seen():
    # Of the six pairs, three hold the G4, and one holds only whites.
    found = dict(best_seen(chips("G4 O1 W1"), chips("G4 O1 W1 W1"), 2))
    assert found == pytest.approx({"G4": 3 / 6, "O1": 2 / 6, "W1": 1 / 6})


def test_sure_points_follow_the_purple_book():
    me = make_view("P1 P1", round=9, score=30, rubies=1).me
    assert sure_points(me, Scoring(Rules(), None)) == 30 + 1 + 1
    assert sure_points(me, Scoring(Rules(books=2), None)) == 30 + 3


class Fork(Exception):
    """Chance has this many outcomes here, and none is scripted."""


@pytest.fixture
def true_value(monkeypatch):
    """Values an answer of seat 0 by playing every chance and every later choice in the engine."""
    script = []

    def pick(outcomes):
        if not script:
            raise Fork(outcomes)
        return script.pop(0)

    def after(game: Game, choice, picks=()):
        copy, script[:] = game.copy(), picks
        try:
            copy.apply(choice)
        except Fork as fork:
            (count,) = fork.args
            return sum(after(game, choice, (*picks, one)) for one in range(count)) / count
        if copy.result:
            mine, theirs = copy.result.places
            return (mine < theirs) + (mine == theirs) / 2
        best = max if copy.decision.seat == 0 else min
        return best(after(copy, one) for one in copy.decision.choices)

    def value(view, choice):
        with monkeypatch.context() as scripted:
            scripted.setattr(Chance, "draw", lambda self, seat, bag: pick(len(bag)))
            scripted.setattr(Chance, "roll", lambda self, seat: pick(6))
            return after(view.simulate(), choice)

    return value


@pytest.mark.parametrize("books", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "card", [None, "ruby-points", "extra-ruby", "long-orange", "one-more-chip", "exactly-seven"]
)
@pytest.mark.slow
def test_its_chances_are_the_engines(true_value, books, card):
    rng, open_games = Random(f"{books} {card}"), 0
    colored = ["O1", "G1", "G2", "B1", "B2", "R1", "R2", "Y1", "Y2", "P1", "P1", "K1"]
    tubes = card == "exactly-seven"  # Their many choices are slow to play through.
    while open_games < (1 if tubes else 3):
        space, held = rng.randrange(26, 44), [rng.sample(colored, 3) for _ in range(2)]
        rival = {"pot": ["W3", "W2", "W2", *held[0]], "bag": "", "rubies": rng.randrange(2)}
        view = ending(
            rival
            | {"tube": 11, "score": 40 + rng.randrange(4), "space": space + rng.randrange(-2, 3)},
            pot=["W3", *held[1][:2], "W2", rng.choice(["W1", "W2"])],
            bag=[rng.choice(["W1", "W2"]), *rng.sample(colored, 2 - (card == "one-more-chip"))],
            rules=Rules(2, books=books, test_tubes=tubes),
            card=card,
            space=space,
            score=40,
            rubies=rng.randrange(2),
            flask=False,
            tube=10,
        )
        found = chances(view)
        assert found == pytest.approx([true_value(view, x) for x in (False, True)], abs=1e-4)
        open_games += 0.01 < found[1] < 0.99
