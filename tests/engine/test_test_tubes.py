"""The variant with the test tubes."""

import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat

GLASSES = [
    Goods(rubies=1),
    Goods(points=1),
    Goods(chips=("B1",)),
    Goods(points=2),
    Goods(chips=("K1",)),
    Goods(points=2),
    Goods(chips=("R2",)),
    Goods(points=3),
    Goods(chips=("P1",)),
    Goods(points=3),
    Goods(chips=("Y4",)),
    Goods(points=4),
]

# For each source of droplet steps: the seat, the scene's options, the answers and the steps.
SOURCES = {
    "die": (Seat(rolls=["droplet"]), {}, {}, 1),
    "black": (Seat("K1"), {}, {}, 1),
    "rubies": (Seat(rubies=2), {}, {"spend_rubies": "droplet"}, 1),
    "green-4": (
        Seat("G1"),
        {"books": "green=4"},
        {"book_action": "trade 1 ruby for 1 droplet step"},
        1,
    ),
    "purple-1": (Seat("P1 P1 P1"), {}, {"book_action": "take 2 points and 1 droplet step"}, 1),
    "purple-2": (Seat("P1 P1 P1"), {"books": "purple=2"}, {"book_action": "Y4"}, 2),
    "exactly-seven": (Seat("W3 W2 W2"), {"card": "exactly-seven"}, {}, 1),
    "droplet-step": (Seat(), {"card": "droplet-step"}, {}, 1),
    "droplets-or-purple": (Seat(), {"card": "droplets-or-purple"}, {}, 2),
    "all-roll": (Seat(rolls=["droplet"]), {"card": "all-roll"}, {}, 1),
}


def one_step(seat, **options):
    return Scene(seat, card="droplet-step", test_tubes=True, **options)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("way", ["pot", "tube"])
def test_every_droplet_step_goes_where_the_player_says(source, way):
    seat, options, answers, steps = SOURCES[source]
    scene = Scene(seat, test_tubes=True, **options).finish(move_droplet=way, **answers)
    assert scene.times_asked("move_droplet") == steps
    assert (scene.me.droplet, scene.me.tube) == ((steps, 0) if way == "pot" else (0, steps))


@pytest.mark.parametrize(("passed", "reward"), list(enumerate(GLASSES)))
def test_each_glass_pays_at_once(passed, reward):
    scene = one_step(Seat(tube=passed)).answer("move_droplet", "tube")
    assert (scene.got("glass"), scene.me.tube) == (reward, passed + 1)


def test_two_steps_may_go_different_ways():
    scene = Scene("W1", card="droplets-or-purple", test_tubes=True)
    me = scene.answer("move_droplet", "tube").answer("move_droplet", "pot").me
    assert (me.tube, me.droplet) == (1, 1)


def test_after_the_last_glass_only_the_pot_is_left():
    scene = one_step(Seat(tube=12)).brew()
    assert (scene.me.droplet, scene.times_asked("move_droplet")) == (1, 0)


def test_with_the_droplet_on_51_only_the_tube_is_left():
    scene = one_step(Seat(droplet=51)).brew()
    assert (scene.me.tube, scene.times_asked("move_droplet")) == (1, 0)


@pytest.mark.parametrize(
    ("passed", "options"), [(8, {"round": 2}), (10, {"round": 1}), (2, {"supply": {"B1": 0}})]
)
def test_a_glass_whose_chip_is_not_on_sale_is_used_up_for_nothing(passed, options):
    scene = one_step(Seat(tube=passed), **options).answer("move_droplet", "tube")
    assert (scene.got("glass"), scene.me.tube) == (Goods(), passed + 1)


def test_a_glasss_ruby_pays_for_another_step():
    scene = Scene(Seat(rubies=3), test_tubes=True)
    me = scene.finish(spend_rubies="droplet", move_droplet="tube").me
    assert (me.tube, me.rubies) == (2, 0)


def test_a_glasss_ruby_pays_for_another_step_of_green_4():
    scene = Scene("G1 G1", books="green=4", test_tubes=True)
    me = scene.brew(book_action="trade 1 ruby for 1 droplet step", move_droplet="tube").me
    assert (me.tube, me.rubies) == (2, 0)


def test_in_round_9_two_rubies_may_buy_a_glass_and_the_rest_become_points():
    scene = Scene(Seat("W1", rubies=4, tube=7, flask=False), round=9, test_tubes=True)
    assert scene.until("spend_rubies").choices == ("keep", "droplet")
    scene.answer("spend_rubies", "droplet").answer("spend_rubies", "keep")
    assert scene.game.result.scores[0] == 3 + 1
    assert scene.times_asked("move_droplet") == 0


def test_in_round_9_nothing_is_sold_after_the_last_glass():
    scene = Scene(Seat("W1", rubies=4, tube=12), round=9, test_tubes=True).finish()
    assert (scene.me.score, scene.times_asked("spend_rubies")) == (2, 0)


def test_without_the_variant_nobody_is_asked():
    assert Scene("K1", card="droplet-step").finish().order_asked("move_droplet") == []
