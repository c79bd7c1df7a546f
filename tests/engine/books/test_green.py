import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat

BUY_STEP = "trade 1 ruby for 1 droplet step"


class TestBook1:
    @pytest.mark.parametrize(
        ("draws", "rubies"),
        [("G1", 1), ("W1 G4", 1), ("G2 W1", 1), ("G1 G2 G4", 2), ("G1 W1 O1", 0)],
    )
    def test_a_ruby_for_each_green_among_the_last_two(self, draws, rubies):
        assert Scene(draws).brew().got("green-1") == Goods(rubies=rubies)


class TestBook2:
    @pytest.mark.parametrize(
        ("green", "gifts"),
        [
            ("G1", ["take orange 1"]),
            ("G2", ["take blue 1", "take red 1"]),
            ("G4", ["take purple 1", "take yellow 1"]),
        ],
    )
    def test_what_each_green_offers(self, green, gifts):
        assert Scene(green, books="green=2").offered("book_action") == ["pass", *gifts]

    def test_each_of_the_last_two_gives_a_chip(self):
        scene = Scene("G4 G1 G2", books="green=2")
        scene.answer("book_action", "O1").answer("book_action", "R1").brew()
        assert scene.got("green-2") == Goods(chips=("O1", "R1"))
        assert scene.times_asked("book_action") == 2
        assert "R1" in scene.me.bag

    def test_it_may_be_declined(self):
        assert Scene("G1", books="green=2").brew().got("green-2") == Goods()

    def test_it_gives_no_color_before_its_round(self):
        assert Scene("G4", books="green=2", round=1).brew().times_asked("book_action") == 0
        scene = Scene("G4", books="green=2", round=2)
        assert scene.offered("book_action") == ["pass", "take yellow 1"]

    def test_the_second_green_finds_the_supply_as_the_first_left_it(self):
        scene = Scene("G2 G2", books="green=2", supply={"B1": 1}).answer("book_action", "B1")
        assert scene.offered("book_action") == ["pass", "take red 1"]


class TestBook3:
    def test_with_whites_at_7_the_last_chip_moves_by_all_the_greens(self):
        scene = Scene("G2 W3 G1 W2 W2", books="green=3").brew(move_further=True)
        assert scene.me.pot_spaces == (2, 5, 6, 8, 10 + 3)
        assert scene.got("space") == Goods(points=3)
        assert ("G2", "O1") in scene.until("buy").choices  # All 14 coins.

    @pytest.mark.parametrize("draws", ["G2 W3 W2 W1", "G2 W3 W2 W2 W1", "W3 W2 W2"])
    def test_it_needs_exactly_7_and_a_green(self, draws):
        assert Scene(draws, books="green=3").brew().times_asked("move_further") == 0

    def test_it_may_be_declined(self):
        assert Scene("G2 W3 W2 W2", books="green=3").brew().me.space.index == 10

    def test_it_comes_too_late_for_the_die(self):
        scene = Scene("G4 W3 W2 W2", Seat(droplet=9), books="green=3").brew(move_further=True)
        assert [player.space.index for player in scene.players] == [16, 13]
        assert [event["seat"] for event in scene.events("roll")] == [1]

    @pytest.mark.parametrize(("droplet", "rollers"), [(39, [1]), (41, [0, 1])])
    def test_only_a_pot_that_reached_the_spoon_without_it_rolls(self, droplet, rollers):
        # The chips move 11 spaces: to 50, from where the green carries the last one, or to 52.
        seats = Seat("G4 W3 W2 W2", droplet=droplet), Seat("W3", droplet=49)
        scene = Scene(*seats, books="green=3").brew(move_further=True)
        assert [(p.pot_spaces[-1], p.exploded) for p in scene.players] == [(52, False)] * 2
        assert sorted(event["seat"] for event in scene.events("roll")) == rollers


class TestBook4:
    @pytest.mark.parametrize(
        ("draws", "rubies", "steps"),
        [("G1 G1 G1", 5, 2), ("G1 W1", 5, 1), ("G1 G1", 1, 1), ("G1", 0, 0), ("G1 W1 O1", 5, 0)],
    )
    def test_a_ruby_buys_a_step_for_each_green_among_the_last_two(self, draws, rubies, steps):
        scene = Scene(Seat(draws, rubies=rubies), books="green=4").brew(book_action=BUY_STEP)
        assert (scene.me.droplet, scene.me.rubies) == (steps, rubies - steps)

    def test_the_player_may_stop_after_one(self):
        scene = Scene(Seat("G1 G1", rubies=5), books="green=4")
        me = scene.answer("book_action", BUY_STEP).answer("book_action", "pass").me
        assert (me.droplet, me.rubies, me.space.index) == (1, 4, 3)

    def test_the_scoring_spaces_ruby_comes_too_late(self):
        scene = Scene(Seat("G4", rubies=0), books="green=4").brew()
        assert (scene.me.rubies, scene.times_asked("book_action")) == (1, 0)
