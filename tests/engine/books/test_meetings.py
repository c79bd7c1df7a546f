"""Where two rules meet."""

import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat, chips


class TestBlue1:
    def test_into_blue_1_with_the_rest_back_in_the_bag_first(self):
        scene = Scene(Seat("B2 B1 G4 G4", bag="B1 B2 G4 W1"))
        me = scene.answer("place_extra", "B1").answer("place_extra", "G4").me
        assert (me.pot, me.pot_spaces, me.bag) == (chips("B2 B1 G4"), (2, 3, 7), ("W1",))

    def test_its_white_goes_back_by_flask(self):
        scene = Scene("B1 W3").answer("place_extra", "W3").answer("use_flask", True)
        assert (scene.me.pot, scene.me.white_total, scene.me.space.index) == (("B1",), 0, 2)
        assert scene.brew().times_asked("place_extra") == 1

    def test_its_white_goes_back_by_yellow_1(self):
        me = Scene("B1 W3 Y1").answer("place_extra", "W3").answer("return_white", True).me
        assert (me.pot, me.pot_spaces, me.white_total) == (("B1", "Y1"), (1, 5), 0)

    def test_its_yellow_follows_the_blue_and_not_the_white_before_that(self):
        assert Scene("W3 B1 Y1").brew(place_extra="Y1").times_asked("return_white") == 0


class TestFlask:
    def test_it_gives_yellow_2s_doubling_back(self):
        scene = Scene("Y1 W3 G2", books="yellow=2")
        scene.answer("move_further", True).answer("use_flask", True)
        assert (scene.me.doubled, scene.me.space.index) == (True, 2)
        assert scene.brew(move_further=True).me.pot_spaces == (1, 5)

    def test_it_gives_a_draw_of_blue_2s_protection_back(self):
        scene = Scene("W3 W2 W1 B1 W1 W2", books="blue=2")
        for wanted in (False, False, False, True):
            scene.answer("use_flask", wanted)
        assert scene.me.protection == 1
        assert scene.brew().me.protected

    def test_after_a_gap_left_by_yellow_1_it_returns_to_the_yellow(self):
        scene = Scene("W2 Y1 W3 O1").answer("return_white", True).answer("use_flask", True)
        assert scene.brew().me.pot_spaces == (3, 4)


class TestYellow2:
    @pytest.mark.parametrize(
        ("red", "draws", "landed"),
        [
            (1, "O1 Y1 R1", (1, 2, 5)),
            (1, "O1 O1 O1 Y1 R4", (1, 2, 3, 4, 14)),
            (2, "Y1 R4 G2", (1, 5)),  # The red is set aside, and the green gets the doubling.
            (3, "W3 Y1 R2", (3, 4, 8)),  # The red follows the yellow, not a white.
            (3, "Y1 W2 R1", (1, 5, 8)),  # It adds the white's value, not its doubled move.
            (4, "Y1 R2", (1, 5)),
            (4, "R1 Y1 W1", (1, 2, 5)),
        ],
    )
    def test_with_each_red(self, red, draws, landed):
        scene = Scene(draws, books={"yellow": 2, "red": red}).brew(move_further=True)
        assert scene.me.pot_spaces == landed

    def test_a_red_2_placed_after_brewing_gets_a_doubling_that_still_waits(self):
        scene = Scene("Y1 R2", books="yellow=2,red=2").answer("book_action", "place red 2")
        assert scene.answer("move_further", True).me.pot_spaces == (1, 5)

    def test_long_oranges_space_is_not_doubled(self):
        scene = Scene("Y1 O1", books="yellow=2", card="long-orange").brew(move_further=True)
        assert scene.me.pot_spaces == (1, 4)


@pytest.mark.parametrize("yellows", ["Y1", "Y1 Y1 Y1"])
def test_yellow_3_neither_lowers_nor_adds_to_limit_nine(yellows):
    me = Scene(f"{yellows} W3 W2 W2 W1 W1 W1", books="yellow=3", card="limit-nine").brew().me
    assert (me.white_limit, me.white_total, me.exploded) == (9, 10, True)


class TestRed2:
    def test_after_an_explosion(self):
        scene = Scene("R4 W3 W2 W2 W1", books="red=2").answer("book_action", "place red 4")
        assert (scene.me.exploded, scene.me.space.index) == (True, 13)
        assert scene.answer("after_explosion", "points").me.score == 2

    def test_across_rounds(self):
        scene = Scene(Seat("R4 W3 | W3 | W2", score=9), books="red=2").finish().finish()
        assert (scene.me.set_aside, "R4" in scene.me.bag) == (("R4",), False)
        assert scene.answer("book_action", "place red 4").me.pot_spaces == (2, 6)
        assert "R4" in scene.finish().me.bag

    def test_second_chance_does_not_count_it_among_the_five(self):
        scene = Scene("R1 O1 O1 O1 O1", books="red=2", card="second-chance").brew()
        assert scene.times_asked("fortune") == 0

    def test_second_chance_returns_only_this_rounds_reds(self):
        seat = Seat("R4 W3 | R1 O1 O1 O1 O1 O1 W1")
        scene = Scene(seat, books="red=2", card=["free-refill", "second-chance"]).finish()
        me = scene.answer("fortune", "brew again").me
        assert (me.set_aside, "R1" in me.bag, "R4" in me.bag) == (("R4",), True, False)

    @pytest.mark.parametrize(("choice", "rubies"), [("pass", 2), ("place red 1", 1)])
    def test_as_the_last_chip_it_pushes_a_green_out_of_the_last_two(self, choice, rubies):
        scene = Scene("G1 G1 R1", books="red=2").answer("book_action", choice)
        assert scene.got("green-1") == Goods(rubies=rubies)

    def test_as_the_last_chip_it_is_moved_by_green_3(self):
        scene = Scene("G2 R1 W3 W2 W2", books="red=2,green=3").answer("book_action", "place red 1")
        assert scene.answer("move_further", True).me.pot_spaces == (2, 5, 7, 9, 12)


class TestGreen3:
    def test_on_to_a_ruby_space(self):
        scene = Scene("G4 W3 W2 W2", books="green=3", card="ruby-points").brew(move_further=True)
        assert scene.me.space.index == 16
        assert (scene.got("space").rubies, scene.got("ruby-points").points) == (1, 2)

    def test_off_a_ruby_space(self):
        scene = Scene("G1 W3 W2 W2", books="green=3").brew(move_further=True)
        assert (scene.me.space.index, scene.got("space").rubies) == (10, 0)

    def test_on_to_the_spoon(self):
        scene = Scene(Seat("G4 W3 W2 W2", droplet=39), books="green=3").brew(move_further=True)
        assert (scene.me.pot_spaces[-1], scene.got("space")) == (52, Goods(points=15))

    def test_a_purple_3_that_it_moves_pays_by_its_new_space(self):
        scene = Scene("G1 W3 W2 W2 P1", books=3).brew(move_further=True)
        assert (scene.me.pot_spaces[-1], scene.got("purple-3")) == (10, Goods(points=1))

    def test_a_blue_3_that_it_moves_does_not_act_again(self):
        scene = Scene("G2 W3 W2 W2 B2", books=3).brew(move_further=True)
        assert (scene.me.pot_spaces[-1], scene.got("blue-3")) == (13, Goods())


class TestEmptySupply:
    def test_purple_2_offers_and_gives_the_rest_of_the_reward(self):
        scene = Scene("P1 P1", books="purple=2", supply={"K1": 0, "B2": 0})
        _, one, two = scene.until("book_action").choices
        assert one.gain == Goods(points=1, rubies=1)
        assert two.gain == Goods(chips=("G1",), points=3, droplet=1)
        assert scene.answer("book_action", two).got("purple-2") == two.gain

    def test_purple_4_offers_only_what_is_left(self):
        scene = Scene("G1 P1 P1 P1", books="purple=4", supply={"G2": 0})
        assert scene.offered("book_action") == ["pass", "trade green 1 for green 4"]

    def test_purple_4_with_nothing_left_is_not_asked(self):
        scene = Scene("G1 P1", books="purple=4", supply={"G2": 0}).brew()
        assert (scene.times_asked("book_action"), scene.me.count("G1")) == (0, 1)


class TestBagRunsEmpty:
    def test_blue_1_shows_what_is_left(self):
        scene = Scene(Seat("B4 O1 W1", bag="B4 O1 W1"))
        assert scene.until("place_extra").choices == (None, "O1", "W1")

    def test_blue_1_as_the_bags_last_chip_shows_nothing(self):
        scene = Scene(Seat("B2 B1", bag="B1 B2")).brew(place_extra="B1")
        assert (scene.me.pot, scene.me.stopped) == (("B2", "B1"), True)
        assert (scene.times_asked("place_extra"), scene.times_asked("should_draw")) == (1, 0)

    def test_a_white_sent_back_to_it_can_be_drawn_again(self):
        me = Scene(Seat("W2 Y1 W2", bag="W2 Y1")).brew(return_white=True).me
        assert (me.pot, me.pot_spaces) == (("Y1", "W2"), (3, 5))

    def test_one_more_chip_finds_nothing(self):
        scene = Scene(Seat("W1", bag="W1"), card="one-more-chip").brew()
        assert scene.times_asked("place_extra") == 0
