"""The cards that hold for the round."""

import pytest

from engine import Goods
from tests.engine.scripting import Scene, Seat, chips

EXPLOSION = "W3 W2 W2 W1"  # It ends before a ruby space.


class TestExactlySeven:
    @pytest.mark.parametrize(("draws", "steps"), [("W3 W2 W1", 0), ("W3 W2 W2", 1), (EXPLOSION, 0)])
    def test_whites_at_7_give_a_droplet_step(self, draws, steps):
        assert Scene(draws, card="exactly-seven").brew().me.droplet == steps

    def test_a_forced_stop_counts_and_the_scoring_space_stays(self):
        me = Scene(Seat("W3 W2 W2", bag="W2 W2 W3"), card="exactly-seven").brew().me
        assert (me.droplet, me.space.index) == (1, 8)


class TestNeighborGains:
    def test_the_next_seat_may_take_any_chip_of_value_2(self):
        scene = Scene("W3", "W3", EXPLOSION, card="neighbor-gains")
        colors = ("blue", "green", "red", "yellow")
        assert scene.offered("fortune") == ["pass", *(f"take {color} 2" for color in colors)]
        scene.answer("fortune", "R2").brew()
        assert (scene.me.count("R2"), scene.order_asked("fortune")) == (1, [0])

    def test_a_neighbor_whose_own_pot_exploded_gains_too(self):
        scene = Scene(EXPLOSION, EXPLOSION, card="neighbor-gains").brew()
        assert scene.order_asked("fortune") == [0, 1]

    def test_no_yellow_in_round_1(self):
        scene = Scene("W3", EXPLOSION, card="neighbor-gains", round=1)
        assert "take yellow 2" not in scene.offered("fortune")


class TestSecondChance:
    def test_after_five_chips_the_player_may_brew_again(self):
        seat = Seat("W1 W2 O1 G1 W1 W3", droplet=2, score=16)
        scene = Scene(seat, Seat(score=20), card="second-chance")
        assert scene.offered("fortune") == ["pass", "brew again"]
        assert len(scene.me.pot) == 5
        me = scene.answer("fortune", "brew again").brew(should_draw=False).me
        assert (me.pot, me.pot_spaces, me.white_total, len(me.bag)) == (("W3",), (7,), 3, 8)

    @pytest.mark.parametrize("choice", ["pass", "brew again"])
    def test_it_is_offered_once(self, choice):
        scene = Scene("O1 " * 11, card="second-chance").brew(fortune=choice)
        assert scene.times_asked("fortune") == 1

    def test_the_first_five_chips_cannot_explode_the_pot(self):
        scene = Scene("W3 W2 W2 W1 W1", card="second-chance")
        for _ in range(4):
            scene.until("should_draw")
            assert scene.me.explosion_chance == 0
            scene.answer("should_draw", True).until("use_flask")
        assert (scene.me.white_total, scene.me.exploded) == (9, False)

    def test_whoever_is_past_the_limit_and_declines_has_stopped_unexploded(self):
        scene = Scene("W3 W2 W2 W1 O1", card="second-chance").brew(should_draw=True)
        assert (len(scene.me.pot), scene.me.exploded) == (5, False)
        assert scene.got("die") == Goods(points=1)

    def test_the_sixth_chip_can_explode_the_pot(self):
        assert Scene("W3 W2 W2 O1 G1 W1", card="second-chance").brew().me.exploded

    def test_the_second_attempt_is_not_safe(self):
        scene = Scene(f"O1 O1 O1 O1 O1 {EXPLOSION}", card="second-chance")
        assert scene.brew(fortune="brew again").me.exploded

    def test_a_fifth_chip_sent_back_by_flask_does_not_count(self):
        scene = Scene("O1 O1 O1 O1 W3 G1", card="second-chance")
        scene.until("fortune", use_flask=True)
        assert scene.me.pot == chips("O1 O1 O1 O1 G1")

    def test_a_fifth_chips_action_comes_first(self):
        scene = Scene("O1 O1 O1 O1 B1 G1", card="second-chance")
        scene.until("fortune", place_extra="G1")
        assert len(scene.me.pot) == 6

    def test_a_sixth_chip_placed_through_blue_1_can_explode_the_pot_for_good(self):
        scene = Scene("W3 W2 W2 O1 B1 W1", card="second-chance").brew(place_extra="W1")
        assert (scene.me.exploded, scene.times_asked("fortune")) == (True, 0)

    @pytest.mark.parametrize("yellow", [2, 3])
    def test_a_restart_undoes_lasting_effects(self, yellow):
        books = {"blue": 2, "yellow": yellow}
        scene = Scene("O1 O1 O1 B4 Y1 G2", books=books, card="second-chance")
        me = scene.answer("fortune", "brew again").me
        assert (me.protection, me.doubled, me.white_limit) == (0, False, 7)

    def test_what_was_gained_or_spent_stays_so(self):
        scene = Scene("W3 O1 B4 O1 O1 O1 G1", books="blue=3", card="second-chance")
        me = scene.answer("use_flask", True).answer("fortune", "brew again").me
        assert (me.rubies, me.flask) == (2, False)


def test_double_die():
    scene = Scene(Seat("W3", rolls=["ruby", "2 points"]), "W3", "W1", card="double-die").brew()
    assert scene.got("die") == Goods(points=2, rubies=1)
    assert [event["seat"] for event in scene.events("roll")] == [0, 0, 1, 1]


def test_limit_nine():
    scene = Scene("W3 W2 W2 W1 W1", "W3 W2 W2 W1 W1 W1", card="limit-nine").brew()
    assert [player.exploded for player in scene.players] == [False, True]
    assert scene.finish().me.white_limit == 7


def test_long_orange_moves_without_asking_and_for_this_round_only():
    scene = Scene(Seat("O1 G1 O1 | O1", score=9), card="long-orange").brew()
    assert (scene.me.pot_spaces, scene.times_asked("move_further")) == ((2, 3, 5), 0)
    assert scene.finish().brew().me.pot_spaces == (1,)


class TestOneMoreChip:
    def stopped_after(self, count, draws, **options):
        scene = Scene(draws, card="one-more-chip", **options)
        for _ in range(count - 1):
            scene.answer("should_draw", True)
        return scene.answer("should_draw", False)

    def test_one_of_five_chips_may_be_placed(self):
        scene = self.stopped_after(1, "W3 W1 G4 W2 O1 W1 K1")
        assert scene.until("place_extra").choices == (None, "G4", "O1", "W1", "W2")
        me = scene.answer("place_extra", "G4").me
        assert (me.pot, me.pot_spaces, len(me.bag)) == (("W3", "G4"), (3, 7), 9)

    def test_it_counts_as_the_last_chip(self):
        scene = self.stopped_after(1, "O1 G4").brew(place_extra="G4")
        assert scene.got("green-1") == Goods(rubies=1)
        assert [event["seat"] for event in scene.events("roll")] == [0]

    @pytest.mark.parametrize("chip", ["R2", "B2", "Y2"])
    @pytest.mark.parametrize("books", [1, 2, 3, 4])
    def test_it_moves_just_its_value_and_does_not_act(self, chip, books):
        scene = self.stopped_after(2, f"O1 W2 {chip}", books=books)
        scene.brew(place_extra=chip, move_further=True, return_white=True)
        me = scene.me
        assert (me.pot, me.pot_spaces) == (("O1", "W2", chip), (1, 3, 5))
        assert (me.rubies, me.white_limit, me.protection, me.doubled) == (1, 7, 0, False)
        assert (scene.got("blue-4"), scene.times_asked("place_extra")) == (Goods(), 1)

    def test_it_is_not_doubled(self):
        scene = self.stopped_after(1, "Y1 G2", books="yellow=2")
        assert scene.brew(place_extra="G2", move_further=True).me.pot_spaces == (1, 3)

    def test_a_white_neither_explodes_the_pot_nor_goes_back_by_flask(self):
        scene = self.stopped_after(3, "W3 W2 W2 W1").brew(place_extra="W1")
        assert (scene.me.white_total, scene.me.exploded) == (8, False)
        assert scene.times_asked("use_flask") == 3

    @pytest.mark.parametrize("seat", [Seat(EXPLOSION), Seat(droplet=50)])
    def test_an_exploded_or_full_pot_gets_none(self, seat):
        assert Scene(seat, card="one-more-chip").brew().times_asked("place_extra") == 0


@pytest.mark.parametrize(
    ("card", "reward"), [("ruby-points", Goods(points=2)), ("extra-ruby", Goods(rubies=1))]
)
def test_cards_that_add_to_a_ruby_space_exploded_or_not(card, reward):
    scene = Scene(EXPLOSION, "W3 W1", "W3 W2", card=card).answer("after_explosion", "buy")
    assert [scene.got(card, seat) for seat in range(3)] == [reward, reward, Goods()]
    assert [scene.got("space", seat).rubies for seat in range(3)] == [1, 1, 0]


def test_free_refill_comes_after_brewing_and_before_rubies_are_spent():
    scene = Scene(Seat(rubies=2, flask=False), Seat(EXPLOSION, flask=False), card="free-refill")
    assert not scene.brew().me.flask
    assert scene.until("spend_rubies").choices == ("keep", "droplet")
    assert [player.flask for player in scene.players] == [True, True]


class TestFirstWhiteBack:
    def test_the_first_white_may_go_back_without_the_flask(self):
        scene = Scene("O1 W3 W3 W1", card="first-white-back").brew(return_white=True)
        me = scene.me
        assert (me.pot, me.pot_spaces, me.flask) == (chips("O1 W3 W1"), (1, 4, 5), True)
        assert (scene.times_asked("return_white"), scene.times_asked("use_flask")) == (1, 2)

    def test_declined_it_is_gone_and_the_flask_is_offered(self):
        scene = Scene("W1 W3", card="first-white-back").answer("return_white", False)
        assert (scene.game.decision.kind, scene.game.decision.seat) == ("use_flask", 0)
        assert scene.brew().times_asked("return_white") == 1

    def test_it_works_with_an_empty_flask(self):
        scene = Scene(Seat("O1 W3", flask=False), card="first-white-back")
        assert scene.answer("return_white", True).me.pot == ("O1",)

    def test_it_gives_a_doubling_back_like_the_flask(self):
        scene = Scene("Y1 W3", books="yellow=2", card="first-white-back")
        assert scene.answer("return_white", True).me.doubled
