"""Round 9 and the final places."""

import pytest

from tests.engine.scripting import Scene, Seat

EXPLOSION = "W3 W2 W2 W1"


def last_round(*seats, **options):
    return Scene(*seats, round=9, **options).finish(move_further=True)


def test_coins_and_rubies_become_points():
    # Space 23 has 5 points and 19 coins. The die gives 1.
    scene = last_round(Seat("W1", droplet=21, rubies=5, flask=False))
    assert scene.game.result.scores[0] == 1 + 5 + 19 // 5 + 5 // 2
    assert scene.game.decision is None
    assert scene.order_asked("buy") == scene.order_asked("spend_rubies") == []


def test_the_last_rounds_own_ruby_counts():
    # Space 5 has no points, 5 coins and a ruby, which joins the first.
    assert last_round("W3 W1", Seat(droplet=9)).me.score == 0 + 1 + 1


@pytest.mark.parametrize(("droplet", "score"), [(1, 2), (14, 5), (44, 15)])
def test_an_exploded_pot_takes_the_better_of_points_and_coins(droplet, score):
    # Spaces 10, 23 and 53, whose coins are worth 2, 3 and 7.
    scene = last_round(Seat(EXPLOSION, droplet=droplet))
    assert scene.me.score == score
    assert scene.times_asked("after_explosion") == 0


def test_a_protected_explosion_takes_both():
    scene = last_round(Seat("W3 W2 W2 B1 W1", droplet=13), books="blue=2")
    assert scene.me.history[-1].exploded
    assert scene.me.score == 5 + 19 // 5


def exploding(score, droplet):
    """A seat that rolls no die and ends on space 9 + droplet. Spaces 10 to 12 give 2 points."""
    return Seat(EXPLOSION, score=score, droplet=droplet, rubies=0)


@pytest.mark.parametrize(
    ("seats", "places"),
    [
        ([(20, 1), (19, 3)], (1, 2)),
        ([(20, 1), (20, 2)], (2, 1)),
        ([(20, 2), (20, 2)], (1, 1)),
        ([(20, 2), (20, 2), (19, 3)], (1, 1, 3)),
        ([(19, 2), (20, 1), (19, 3), (19, 2)], (3, 1, 2, 3)),
    ],
)
def test_places_go_by_points_then_by_the_last_scoring_space(seats, places):
    result = last_round(*(exploding(*seat) for seat in seats)).game.result
    assert result.scores == tuple(score + 2 for score, _ in seats)
    assert result.places == places


def test_green_3s_move_counts_for_the_tie_break():
    # Both roll from space 11, for 2 points and 2 for coins. Green 3 then moves seat 0 to 12.
    scene = last_round(
        Seat("G1 W3 W2 W2", droplet=2), Seat("O1 W3 W2 W2", droplet=2), books="green=3"
    )
    assert scene.game.result == ((5, 5), (1, 2))
