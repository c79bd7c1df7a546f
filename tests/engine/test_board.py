"""The pot's spaces and the rat tails."""

import pytest

from engine import SPACES
from tests.engine.scripting import Scene, Seat

POT = """
space   0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17
coins   0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 15 16
points  0  0  0  0  0  0  1  1  1  1  2  2  2  2  3  3  3  3
ruby                   *           *           *        *

space  18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35
coins  16 17 17 18 18 19 19 20 20 21 21 22 22 23 23 24 24 25
points  4  4  4  4  5  5  5  5  6  6  6  7  7  7  8  8  8  9
ruby          *           *           *     *           *

space  36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53
coins  25 26 26 27 27 28 28 29 29 30 30 31 31 32 32 33 33 35
points  9  9 10 10 10 11 11 11 12 12 12 12 13 13 13 14 14 15
ruby    *           *     *           *           *     *
"""


def printed_spaces():
    for block in POT.strip().split("\n\n"):
        for column in range(6, 60, 3):
            *numbers, ruby = (row[column : column + 3] for row in block.splitlines())
            yield (*map(int, numbers), "*" in ruby)


def test_the_pot_has_the_printed_spaces():
    assert [(s.index, s.coins, s.points, s.ruby) for s in SPACES] == list(printed_spaces())


@pytest.mark.parametrize(
    ("leader", "score", "rats"),
    [
        (20, 20, 0),
        (20, 19, 0),
        (20, 17, 1),
        (20, 16, 2),
        (68, 51, 7),
        (68, 39, 12),
        (1, 0, 0),
        (2, 1, 1),
        (10, 0, 3),
        (11, 0, 4),
        (51, 49, 0),
        (52, 48, 2),
        (102, 98, 2),
        (50, 0, 23),
    ],
)
def test_a_rat_space_for_each_tail_up_to_the_leader(leader, score, rats):
    scene = Scene(Seat(score=score), Seat(score=leader))
    assert [player.rats for player in scene.players] == [rats, 0]


def test_everyone_counts_tails_to_the_one_leader():
    scene = Scene(Seat(score=16), Seat(score=17), Seat(score=20), Seat(score=19))
    assert [player.rats for player in scene.players] == [2, 1, 0, 0]


def test_the_first_chip_is_counted_from_the_rat_stone():
    scene = Scene(Seat("W2", score=16, droplet=3), Seat(score=20))
    assert (scene.me.droplet, scene.me.pot_spaces) == (3, (7,))


def test_there_are_no_rats_in_round_1():
    scene = Scene("W1", Seat(score=20), round=1)
    assert scene.me.rats == 0


def test_rats_last_for_one_round():
    # Scoring space 22 gives 5 points, which takes the lead.
    scene = Scene(Seat("W3 | W1", score=16, droplet=16, rolls=["ruby"]), Seat("O1", score=20))
    scene.finish()
    assert (scene.me.score, scene.me.rats) == (21, 0)
    scene.brew()
    assert scene.me.pot_spaces == (17,)


def test_the_rat_stone_goes_no_further_than_51():
    scene = Scene(Seat("W1", droplet=49), Seat(score=20))
    assert (scene.me.rats, scene.me.pot_spaces) == (2, (52,))


def test_the_droplet_goes_no_further_than_51():
    scene = Scene(Seat(droplet=50), card="droplets-or-purple")
    scene.answer("fortune", "take 2 droplet steps")
    assert scene.me.droplet == 51
