import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat

NOTHING, STEP, STEP_AND_RUBY = Goods(), Goods(droplet=1), Goods(droplet=1, rubies=1)


def test_orange_does_nothing():
    me = Scene("O1 O1 O1", Seat(droplet=9)).brew().me
    assert (me.pot_spaces, me.score, me.rubies, me.droplet) == ((1, 2, 3), 0, 1, 0)


@pytest.mark.parametrize(
    ("blacks", "rewards"),
    [
        ((0, 0), [NOTHING, NOTHING]),
        ((1, 1), [STEP, STEP]),
        ((1, 0), [STEP_AND_RUBY, NOTHING]),
        ((1, 2), [NOTHING, STEP_AND_RUBY]),
        ((1, 1, 1), [NOTHING, NOTHING, NOTHING]),
        ((2, 1, 0), [STEP_AND_RUBY, STEP, NOTHING]),
        ((1, 1, 0), [STEP, STEP, NOTHING]),
        ((1, 0, 3, 0), [STEP_AND_RUBY, NOTHING, STEP_AND_RUBY, NOTHING]),
        ((1, 2, 2, 0), [STEP, STEP, STEP, NOTHING]),
    ],
)
def test_black_is_compared_with_the_neighbors(blacks, rewards):
    scene = Scene(*("W3" + " K1" * count for count in blacks)).brew()
    assert [scene.got("black", seat) for seat in range(len(blacks))] == rewards


def test_blacks_in_the_bag_do_not_count():
    assert Scene(Seat("W1", bag="W1 K1")).brew().got("black") == NOTHING
