"""The cards that are carried out at once."""

import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat


def gains(scene):
    return [option.gain for option in scene.until("fortune").choices]


def each_of(codes):
    return [Goods(chips=(code,)) for code in codes.split()]


def everyones(scene, card):
    return [scene.got(card, player.seat) for player in scene.players]


def test_a_purple_card_goes_from_the_start_player_on_before_any_draw():
    scene = Scene("W1", "W1", "W1", card="pick-a-gift", round=2)
    scene.until("fortune", seat=0)
    assert (scene.order_asked("fortune"), scene.events("place")) == ([1, 2], [])


def test_rats_are_counted_after_the_card():
    scene = Scene(Seat(score=16), Seat(score=16), card="points-or-white")
    scene.answer("fortune", "discard white 1").answer("fortune", "take 4 points", seat=1)
    assert scene.me.rats == 2


class TestPickAGift:
    @pytest.mark.parametrize(("round", "codes"), [(1, "B2 G2 K1 R2"), (2, "B2 G2 K1 R2 Y2")])
    def test_three_rubies_a_black_or_any_chip_of_value_2(self, round, codes):
        scene = Scene("W1", card="pick-a-gift", round=round)
        assert gains(scene) == [Goods(rubies=3), *each_of(codes)]

    def test_each_takes_their_pick_while_it_lasts(self):
        scene = Scene("W1", card="pick-a-gift", supply={"K1": 1}).answer("fortune", "K1")
        assert "take black 1" not in scene.offered("fortune", seat=1)
        scene.answer("fortune", "take 3 rubies", seat=1)
        assert [(p.count("K1"), p.rubies) for p in scene.players] == [(1, 1), (0, 4)]


def test_droplet_step_counts_for_this_rounds_pot():
    scene = Scene("W1", Seat("W1", droplet=5), card="droplet-step").brew()
    assert [(p.droplet, p.pot_spaces) for p in scene.players] == [(1, (2,)), (6, (7,))]


class TestRubyForChip:
    @pytest.mark.parametrize(("round", "codes"), [(1, "B1 G1 O1 R1"), (3, "B1 G1 O1 R1 Y1")])
    def test_it_offers_neither_purple_nor_black(self, round, codes):
        assert gains(Scene("W1", card="ruby-for-chip", round=round)) == [Goods(), *each_of(codes)]

    def test_one_ruby_buys_one_chip(self):
        scene = Scene(Seat(rubies=3), card="ruby-for-chip").brew(fortune="R1")
        assert (scene.me.rubies, scene.me.count("R1")) == (2, 1)

    def test_without_a_ruby_nothing_is_asked(self):
        assert Scene(Seat(rubies=0), card="ruby-for-chip").brew().order_asked("fortune") == [1]


@pytest.mark.parametrize(
    ("before", "after"), [([0, 1, 0], [1, 1, 1]), ([2, 3], [3, 3]), ([1, 1], [2, 2])]
)
def test_fewest_rubies(before, after):
    scene = Scene(*(Seat(rubies=rubies) for rubies in before), card="fewest-rubies")
    assert [player.rubies for player in scene.players] == after


class TestFewestPoints:
    def test_all_who_are_last_get_a_green(self):
        scene = Scene(Seat(score=3), Seat(score=4), Seat(score=3), card="fewest-points")
        assert [player.count("G1") for player in scene.players] == [2, 1, 2]

    def test_the_last_green_goes_to_the_first_in_turn(self):
        scene = Scene("W1", "W1", card="fewest-points", round=2, supply={"G1": 1})
        assert [player.count("G1") for player in scene.players] == [1, 2]


def test_points_or_white():
    scene = Scene("W1", card="points-or-white")
    assert scene.offered("fortune") == ["take 4 points", "discard white 1"]
    scene.answer("fortune", "discard white 1").answer("fortune", "take 4 points", seat=1)
    assert [(p.score, p.count("W1")) for p in scene.players] == [(0, 3), (4, 4)]
    assert scene.view.supply["W1"] == 20 - 7


def test_double_rats():
    scene = Scene(Seat("W1", score=16), Seat(score=20), card="double-rats")
    assert ([player.rats for player in scene.players], scene.me.pot_spaces) == ([4, 0], (5,))


class TestLowestFive:
    def test_the_lowest_sums_get_a_blue_2_and_the_others_a_ruby(self):
        hands = ("W1 W1 W1 O1 W2", "W3 W2 W2 W1 W1", "G2 W1 W1 W1 W1", "G4 W1 W1 W1 W1")
        blue, ruby = Goods(chips=("B2",)), Goods(rubies=1)
        scene = Scene(*hands, card="lowest-five")
        assert everyones(scene, "lowest-five") == [blue, ruby, blue, ruby]

    def test_the_chips_go_back_and_explode_nothing(self):
        me = Scene("W3 W2 W2 W1 W1 O1", "W1 W1 W1 W1 O1 W3", card="lowest-five").brew().me
        assert (me.pot, me.exploded, len(me.bag)) == (("O1",), False, 8)

    def test_with_no_blue_2_left_the_lowest_get_nothing(self):
        scene = Scene("W1 W1 W1 W1 O1", "W3", card="lowest-five", supply={"B2": 0})
        assert everyones(scene, "lowest-five") == [Goods(), Goods(rubies=1)]


class TestRatsForRubies:
    @pytest.mark.parametrize(("score", "most"), [(17, 1), (16, 2), (14, 3), (0, 3)])
    def test_up_to_three_spaces_but_not_past_the_droplet(self, score, most):
        scene = Scene(Seat(score=score, droplet=5), Seat(score=20), card="rats-for-rubies")
        trades = [(option.cost, option.gain) for option in scene.until("fortune").choices]
        assert trades == [(Goods(rats=n), Goods(rubies=n)) for n in range(most + 1)]

    def test_the_stone_goes_back(self):
        scene = Scene(Seat("W1", score=14), Seat(score=20), card="rats-for-rubies")
        me = scene.answer("fortune", "trade 2 rat spaces for 2 rubies").brew().me
        assert (me.rats, me.rubies, me.pot_spaces) == (1, 3, (2,))
        assert scene.order_asked("fortune") == [0]


class TestChipOrTails:
    @pytest.mark.parametrize(("round", "codes"), [(1, "B4 G4 R4"), (2, "B4 G4 R4 Y4")])
    def test_any_chip_of_value_4(self, round, codes):
        scene = Scene("W1", card="chip-or-tails", round=round)
        assert gains(scene) == [Goods(), *each_of(codes)]
        assert scene.answer("fortune", "R4").me.count("R4") == 1

    def test_a_point_for_each_tail_and_then_rats_for_the_new_score(self):
        scene = Scene(Seat(score=16), Seat(score=20), card="chip-or-tails")
        scene.answer("fortune", "take 2 points").until("should_draw")
        assert (scene.me.score, scene.me.rats) == (18, 1)

    def test_everyone_gets_the_tails_they_had_when_it_was_turned(self):
        scene = Scene(Seat(score=0), Seat(score=16), Seat(score=20), card="chip-or-tails")
        scene.until("should_draw")
        assert everyones(scene, "chip-or-tails") == [Goods(points=8), Goods(points=2), Goods()]


class TestDropletsOrPurple:
    def test_two_steps_or_a_purple(self):
        scene = Scene("W1", card="droplets-or-purple")
        scene.answer("fortune", "take 2 droplet steps").answer("fortune", "P1", seat=1)
        assert [(p.droplet, p.count("P1")) for p in scene.players] == [(2, 0), (0, 1)]

    @pytest.mark.parametrize("options", [{"round": 2}, {"supply": {"P1": 0}}])
    def test_with_no_purple_on_sale_the_steps_are_taken_without_asking(self, options):
        scene = Scene("W1", card="droplets-or-purple", **options).brew()
        assert (scene.me.droplet, scene.order_asked("fortune")) == (2, [])


def test_all_roll():
    scene = Scene(*(Seat(rolls=[face]) for face in ("droplet", "O1", "ruby")), card="all-roll")
    assert everyones(scene, "die") == [Goods(droplet=1), Goods(chips=("O1",)), Goods(rubies=1)]


class TestUpgradeOne:
    def test_one_of_four_chips_may_go_up_a_value(self):
        scene = Scene("R2 G1 Y4 W1 B1", card="upgrade-one")
        assert gains(scene) == [Goods(), *each_of("G2 R4")]
        me = scene.answer("fortune", "trade red 2 for red 4").me
        assert (me.count("R2"), me.count("R4"), me.count("G1"), len(me.chips)) == (0, 1, 1, 12)
        assert (scene.view.supply["R2"], scene.view.supply["R4"]) == (8, 9)

    def test_declining_gives_no_green(self):
        assert Scene("G1", card="upgrade-one").answer("fortune", "pass").me.count("green") == 1

    @pytest.mark.parametrize(
        ("draws", "supply"), [("W1 W2 O1 K1", {}), ("P1 B4 W3 W1", {}), ("R1", {"R2": 0})]
    )
    def test_if_none_can_be_swapped_the_player_gets_a_green(self, draws, supply):
        scene = Scene(draws, card="upgrade-one", supply=supply)
        assert scene.got("upgrade-one") == Goods(chips=("G1",))
