import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat


class TestBook1:
    @pytest.mark.parametrize(
        ("draws", "reward"),
        [("W1", Goods()), ("P1 W1 O1", Goods(points=1)), ("P1 P1", Goods(points=1, rubies=1))],
    )
    def test_up_to_two_purples_pay_without_asking(self, draws, reward):
        scene = Scene(draws).brew()
        assert (scene.got("purple-1"), scene.times_asked("book_action")) == (reward, 0)

    @pytest.mark.parametrize("purples", [3, 4])
    @pytest.mark.parametrize("reward", [Goods(points=1, rubies=1), Goods(points=2, droplet=1)])
    def test_three_or_more_choose_one_of_two_rewards(self, purples, reward):
        scene = Scene("P1 " * purples)
        assert len(scene.offered("book_action")) == 2
        assert scene.answer("book_action", f"take {reward}").brew().got("purple-1") == reward


class TestBook2:
    REWARDS = (
        Goods(chips=("K1",), points=1, rubies=1),
        Goods(chips=("B2", "G1"), points=3, droplet=1),
        Goods(chips=("Y4",), points=6, rubies=1, droplet=2),
    )

    @pytest.mark.parametrize("purples", [1, 2, 3, 4])
    def test_it_offers_a_reward_for_each_number_of_purples(self, purples):
        passive, *trades = Scene("P1 " * purples, books="purple=2").until("book_action").choices
        assert passive.action == "pass"
        assert tuple(trade.gain for trade in trades) == self.REWARDS[:purples]
        assert [trade.cost.chips for trade in trades] == [("P1",) * n for n in (1, 2, 3)][:purples]

    @pytest.mark.parametrize("traded", [1, 2, 3])
    def test_one_trade_sends_purples_to_the_box_and_the_scoring_space_stays(self, traded):
        scene = Scene("W3 P1 P1 P1", books="purple=2")
        scene.answer("book_action", scene.until("book_action").choices[traded]).brew()
        assert scene.got("purple-2") == self.REWARDS[traded - 1]
        assert (scene.me.count("P1"), scene.view.supply["P1"]) == (3 - traded, 12 + traded)
        assert (scene.me.space.index, scene.times_asked("book_action")) == (7, 1)

    def test_the_scoring_space_stays_when_the_pot_is_left_empty(self):
        scene = Scene("P1 P1 P1", books="purple=2").answer("book_action", "Y4")
        assert (scene.me.pot, scene.me.droplet, scene.me.space.index) == ((), 2, 4)

    def test_purples_in_the_bag_do_not_count(self):
        scene = Scene(Seat("W1", bag="W1 P1"), books="purple=2").brew()
        assert scene.times_asked("book_action") == 0


class TestBook3:
    @pytest.mark.parametrize(
        ("space", "points"),
        [(9, 0), (10, 1), (20, 1), (24, 1), (25, 2), (30, 2), (44, 2), (45, 3), (52, 3)],
    )
    def test_points_go_by_the_number_printed_on_its_space(self, space, points):
        scene = Scene(Seat("P1", droplet=space - 1), books="purple=3").brew()
        assert scene.got("purple-3") == Goods(points=points)

    def test_each_purple_pays(self):
        scene = Scene(Seat("P1 O1 P1 P1", droplet=22), books="purple=3").brew()
        assert scene.got("purple-3") == Goods(points=1 + 2 + 2)


class TestBook4:
    @pytest.mark.parametrize(
        ("purples", "swaps"),
        [
            (1, ["G1 G2"]),
            (2, ["G1 G2", "R2 R4"]),
            (3, ["G1 G2", "G1 G4", "R2 R4"]),
            (4, ["G1 G2", "G1 G4", "R2 R4"]),
        ],
    )
    def test_more_purples_allow_more_swaps(self, purples, swaps):
        scene = Scene("R2 G1 G1 Y4 W1 O1 K1" + " P1" * purples, books="purple=4")
        _, *offered = scene.until("book_action").choices
        assert [" ".join(swap.cost.chips + swap.gain.chips) for swap in offered] == swaps

    def test_all_four_colors_can_be_swapped(self):
        _, *offered = Scene("Y1 R1 G1 B1 P1", books="purple=4,blue=3").until("book_action").choices
        assert [swap.gain.chips for swap in offered] == [("B2",), ("G2",), ("R2",), ("Y2",)]

    def test_one_swap_goes_into_the_bag_and_the_scoring_space_stays(self):
        scene = Scene("P1 G1 R1", books="purple=4").answer("book_action", "R2").brew()
        me = scene.me
        assert (me.pot, me.space.index, me.count("R1")) == (("P1", "G1"), 4, 0)
        assert ("R2" in me.bag, scene.times_asked("book_action")) == (True, 1)
        assert (scene.view.supply["R1"], scene.view.supply["R2"]) == (12, 7)

    @pytest.mark.parametrize("draws", ["G1", "P1 O1", "P1 G2"])
    def test_without_a_purple_or_a_fitting_chip_in_the_pot_nothing_is_asked(self, draws):
        assert Scene(draws, books="purple=4").brew().times_asked("book_action") == 0
