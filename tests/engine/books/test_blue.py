import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat, chips


class TestBook1:
    @pytest.mark.parametrize(
        ("blue", "offered"), [("B1", "W2"), ("B2", "O1 W2"), ("B4", "G1 O1 W2")]
    )
    def test_it_shows_as_many_chips_as_its_value(self, blue, offered):
        scene = Scene(f"{blue} W2 O1 W2 G1")
        assert scene.until("place_extra").choices == (None, *chips(offered))

    def test_one_is_placed_and_the_rest_go_back(self):
        me = Scene("B2 W3 O1").answer("place_extra", "O1").me
        assert (me.pot, me.pot_spaces) == (("B2", "O1"), (2, 3))
        assert me.bag == chips("G1 W1 W1 W1 W1 W2 W2 W3")

    def test_all_may_go_back(self):
        me = Scene("B2 W3 O1").answer("place_extra", None).me
        assert (me.pot, len(me.bag), me.stopped) == (("B2",), 9, False)

    def test_the_placed_chip_acts(self):
        scene = Scene("O1 B1 R1").answer("place_extra", "R1").answer("move_further", True)
        assert scene.me.pot_spaces == (1, 2, 4)

    @pytest.mark.parametrize(("choice", "exploded"), [("W1", True), (None, False)])
    def test_a_white_explodes_the_pot_only_if_it_is_placed(self, choice, exploded):
        assert Scene("W3 W2 W2 B1 W1").answer("place_extra", choice).me.exploded is exploded

    def test_on_52_nothing_more_is_placed(self):
        assert Scene(Seat("B2", droplet=50)).brew().times_asked("place_extra") == 0


class TestBook2:
    @pytest.mark.parametrize(
        ("after_seven", "protected"),
        [
            ("B1", True),
            ("B1 O1", False),
            ("B2 O1", True),
            ("B2 O1 O1", False),
            ("B4 O1 O1 O1", True),
            ("B4 O1 O1 O1 O1", False),
            ("B4 B1 O1 O1", True),  # The longer of the two holds,
            ("B1 B4 O1 O1 O1", True),
            ("B2 B2 O1", True),
            ("B2 B2 O1 O1", False),  # not their sum.
        ],
    )
    def test_it_covers_as_many_draws_as_its_value(self, after_seven, protected):
        scene = Scene(f"W3 W2 W2 {after_seven} W1", books="blue=2").brew()
        assert (scene.me.exploded, scene.me.protected) == (True, protected)
        assert scene.game.decision.kind == ("buy" if protected else "after_explosion")

    def test_a_protected_pot_takes_points_and_buys_but_rolls_no_die(self):
        scene = Scene("W3 W2 W2 B1 W1", books="blue=2").answer("buy", "K1")
        assert (scene.me.score, scene.me.count("K1")) == (2, 1)
        assert [event["seat"] for event in scene.events("roll")] == [1]

    def test_the_view_counts_the_protection_down(self):
        scene = Scene("B2 O1 G1", books="blue=2")
        left = []
        for _ in range(3):
            scene.until("should_draw")
            left.append(scene.me.protection)
            scene.answer("should_draw", True).until("should_draw")
        assert left == [2, 1, 0]

    def test_it_ends_with_the_round(self):
        scene = Scene("B4 | W3 W2 W2 W1", books="blue=2").finish().brew()
        assert (scene.me.exploded, scene.me.protected) == (True, False)


class TestBook3:
    @pytest.mark.parametrize(
        ("draws", "rubies"), [("W1 B4", 1), ("W3 B2 B4", 2), ("B4", 0), ("W2 B4", 0), ("W3 W2", 0)]
    )
    def test_a_ruby_for_landing_on_a_ruby_space(self, draws, rubies):
        assert Scene(draws, books="blue=3").brew().got("blue-3") == Goods(rubies=rubies)

    def test_it_pays_at_once(self):
        assert Scene(Seat("B1", droplet=4), books="blue=3").me.rubies == 2

    def test_space_52_is_a_ruby_space(self):
        assert Scene(Seat("B4", droplet=50), books="blue=3").got("blue-3") == Goods(rubies=1)


class TestBook4:
    @pytest.mark.parametrize(
        ("draws", "points"), [("W3 W1 B1", 1), ("W3 B2", 2), ("W1 B4", 4), ("B4", 0)]
    )
    def test_its_value_in_points_for_landing_on_a_ruby_space(self, draws, points):
        assert Scene(draws, books="blue=4").brew().got("blue-4") == Goods(points=points)

    def test_the_points_are_kept_after_an_explosion(self):
        scene = Scene("W1 B4 W3 W2 W2", books="blue=4").answer("after_explosion", "buy")
        assert scene.me.score == 4
