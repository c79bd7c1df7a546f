"""Steps A to F of rounds 1 to 8."""

import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat, chips

EXPLOSION = "W3 W2 W2 W1"  # Eight spaces: scoring space 9 has 9 coins, 1 point and a ruby.


def rollers(scene):
    return [event["seat"] for event in scene.brew().events("roll")]


class TestDie:
    def test_the_furthest_scoring_space_rolls(self):
        assert rollers(Scene("W1", "W3", "W2")) == [1]

    def test_ties_all_roll_from_the_start_player_on(self):
        assert rollers(Scene("W3", "W1", "W3")) == [2, 0]

    def test_of_two_spaces_with_equal_coins_the_further_rolls(self):
        assert rollers(Scene(Seat("W1", droplet=13), Seat("W1", droplet=14))) == [1]

    def test_an_exploded_pot_is_passed_over(self):
        assert rollers(Scene(EXPLOSION, "W1")) == [1]

    def test_nobody_rolls_if_all_pots_exploded(self):
        assert rollers(Scene(EXPLOSION, EXPLOSION)) == []

    @pytest.mark.parametrize(
        ("face", "reward"),
        [
            ("1 point", Goods(points=1)),
            ("1 point again", Goods(points=1)),
            ("2 points", Goods(points=2)),
            ("ruby", Goods(rubies=1)),
            ("droplet", Goods(droplet=1)),
            ("O1", Goods(chips=("O1",))),
        ],
    )
    def test_faces(self, face, reward):
        assert Scene(Seat(rolls=[face])).brew().got("die") == reward

    def test_a_droplet_step_counts_from_the_next_round(self):
        scene = Scene(Seat("W3 | W1", rolls=["droplet"])).brew()
        assert (scene.me.droplet, scene.me.space.index) == (1, 4)
        assert scene.finish().brew().me.pot_spaces == (2,)


class TestChipActions:
    def test_black_then_green_then_purple_player_by_player(self):
        scene = Scene("P1 P1 K1 K1 G1", "P1 P1 K1 G1", "W3", round=5).brew()
        acted = [(e["seat"], e["source"]) for e in scene.events("droplet", "rubies")]
        assert [action for action in acted if action[1] != "space"] == [
            (1, "black"),
            (1, "green-1"),
            (1, "purple-1"),
            (0, "black"),
            (0, "black"),
            (0, "green-1"),
            (0, "purple-1"),
        ]

    def test_they_work_in_an_exploded_pot(self):
        scene = Scene("K1 P1 W3 W2 W2 G1 W1").brew()
        assert scene.me.exploded
        assert scene.got("black") == Goods(droplet=1, rubies=1)
        assert scene.got("green-1") == Goods(rubies=1)
        assert scene.got("purple-1") == Goods(points=1)


class TestRubyAndPoints:
    @pytest.mark.parametrize(
        ("draws", "reward"),
        [
            ("W3 W1", Goods(rubies=1)),
            ("W3 W2", Goods(points=1)),  # The chip lies on a ruby, which is not what counts.
            ("W3 W2 G4 O1 O1 O1", Goods(points=2, rubies=1)),
        ],
    )
    def test_the_space_after_the_last_chip_pays(self, draws, reward):
        assert Scene(draws).brew().got("space") == reward

    def test_the_spoon_gives_15_points(self):
        assert Scene(Seat(droplet=50)).brew().got("space") == Goods(points=15)

    def test_an_exploded_pot_may_take_the_points_and_not_buy(self):
        scene = Scene(EXPLOSION).answer("after_explosion", "points").finish()
        assert (scene.me.score, scene.me.rubies, scene.times_asked("buy")) == (1, 2, 0)

    def test_an_exploded_pot_may_buy_and_not_take_the_points(self):
        scene = Scene(EXPLOSION).answer("after_explosion", "buy").answer("buy", "G2").finish()
        assert (scene.me.score, scene.me.rubies, scene.me.count("G2")) == (0, 2, 1)

    def test_a_whole_pot_takes_both(self):
        scene = Scene("W3 W2 W2", Seat(droplet=9)).answer("buy", "G2").finish()
        assert (scene.me.score, scene.me.count("G2")) == (1, 1)
        assert scene.times_asked("after_explosion") == 0


class TestBuying:
    def test_no_chip_or_one_or_two_of_different_colors(self):
        # 8 coins. O1 costs 3, G1 4, B1 5, R1 6, and G2 and Y1 8.
        baskets = Scene("W3 W2 W2").until("buy").choices
        expected = ["", "B1", "B1 O1", "G1", "G1 O1", "G2", "O1", "R1", "Y1"]
        assert baskets == tuple(map(chips, expected))

    def test_the_spoon_buys_two_chips_for_up_to_35(self):
        baskets = Scene(Seat(droplet=50)).until("buy").choices
        assert ("B4", "R4") in baskets
        assert ("B4", "Y4") not in baskets
        assert max(map(len, baskets)) == 2

    def test_with_too_few_coins_for_any_chip_nobody_is_asked(self):
        assert Scene("W1").finish().times_asked("buy") == 0

    def test_coins_left_over_are_lost(self):
        scene = Scene(Seat("W3 W2 W2 | W2", score=9)).finish()
        assert scene.until("buy").choices == ((), ("O1",))

    def test_bought_chips_and_the_pot_go_into_the_bag(self):
        scene = Scene(Seat("W3 W2 W2", rubies=2)).answer("buy", ("B1", "O1"))
        scene.until("spend_rubies")
        assert (scene.me.pot, scene.me.bag) == ((), chips("B1 G1 O1 O1 W1 W1 W1 W1 W2 W2 W3"))
        assert (scene.view.supply["B1"], scene.view.supply["O1"]) == (13, 17)

    def test_it_goes_from_the_start_player_on(self):
        assert Scene("W3", "W3", "W3", "W3").finish().order_asked("buy") == [2, 3, 0, 1]


class TestSpendingRubies:
    def test_one_ruby_buys_nothing(self):
        assert Scene(Seat(flask=False)).finish().times_asked("spend_rubies") == 0

    def test_two_rubies_buy_a_step_or_a_refill_as_often_as_they_last(self):
        scene = Scene(Seat(rubies=7, flask=False))
        assert scene.until("spend_rubies").choices == ("keep", "flask", "droplet")
        scene.answer("spend_rubies", "flask")
        assert scene.until("spend_rubies").choices == ("keep", "droplet")
        me = scene.finish(spend_rubies="droplet").me
        assert (me.flask, me.droplet, me.rubies) == (True, 2, 1)

    def test_kept_rubies_stay(self):
        scene = Scene(Seat(rubies=5)).finish()
        assert (scene.me.rubies, scene.times_asked("spend_rubies")) == (5, 1)

    def test_this_rounds_ruby_can_be_spent_even_after_an_explosion(self):
        assert Scene(EXPLOSION).finish(spend_rubies="droplet").me.droplet == 1

    def test_no_step_is_sold_to_a_droplet_on_51(self):
        scene = Scene(Seat(rubies=2, flask=False, droplet=51))
        assert scene.until("spend_rubies").choices == ("keep", "flask")
