import pytest

from tests.engine.scripting import Scene


def spaces(draws, book):
    return Scene(draws, books={"yellow": book}).brew(move_further=True).me.pot_spaces


class TestBook1:
    def test_the_white_before_it_may_go_back_and_leaves_a_gap(self):
        me = Scene("O1 W3 Y2 G1").brew(return_white=True).me
        assert (me.pot, me.pot_spaces) == (("O1", "Y2", "G1"), (1, 6, 7))
        assert (me.white_total, me.flask, "W3" in me.bag) == (0, True, True)

    def test_it_may_be_declined(self):
        assert Scene("W3 Y1").answer("return_white", False).me.pot == ("W3", "Y1")

    @pytest.mark.parametrize("draws", ["Y1", "W1 O1 Y1", "Y1 W1"])
    def test_it_must_come_directly_after_the_white(self, draws):
        assert Scene(draws).brew().times_asked("return_white") == 0

    def test_a_second_yellow_does_not_reach_past_the_first(self):
        assert Scene("W1 W2 Y1 Y1").brew(return_white=True).me.pot == ("W1", "Y1", "Y1")


class TestBook2:
    @pytest.mark.parametrize(
        ("draws", "landed"),
        [("Y1 G4 G1", (1, 9, 10)), ("Y4 O1", (4, 6)), ("Y1 Y2 W3 O1", (1, 5, 11, 12))],
    )
    def test_the_next_chip_moves_twice_its_value(self, draws, landed):
        assert spaces(draws, 2) == landed

    def test_a_doubled_white_counts_once(self):
        assert Scene("Y1 W3", books="yellow=2").brew(move_further=True).me.white_total == 3

    def test_a_declined_doubling_is_gone(self):
        scene = Scene("Y1 G2 G4", books="yellow=2")
        assert scene.me.doubled
        scene.answer("move_further", False).brew(move_further=True)
        assert (scene.me.pot_spaces, scene.me.doubled) == ((1, 3, 7), False)

    def test_it_ends_with_the_round(self):
        scene = Scene("Y1 | G2", books="yellow=2").finish().brew()
        assert scene.times_asked("move_further") == 0

    def test_a_doubled_blue_acts_where_it_comes_to_lie(self):
        scene = Scene("Y1 B2", books="yellow=2,blue=4").brew(move_further=True)
        assert (scene.me.pot_spaces, scene.got("blue-4").points) == ((1, 5), 2)


class TestBook3:
    @pytest.mark.parametrize(("yellows", "limit"), [(0, 7), (1, 8), (2, 8), (3, 9), (4, 9)])
    def test_the_first_and_the_third_raise_the_limit(self, yellows, limit):
        scene = Scene("Y1 " * yellows + "W3 W2 W2 W1 W1 W1", books="yellow=3").brew()
        me = scene.me
        assert (me.white_limit, me.white_total, me.exploded) == (limit, limit + 1, True)

    def test_the_limit_is_the_players_own_and_lasts_for_the_round(self):
        scene = Scene("Y1", books="yellow=3")
        assert [player.white_limit for player in scene.players] == [8, 7]
        assert scene.finish().me.white_limit == 7


class TestBook4:
    def test_the_first_three_move_1_2_and_3_further(self):
        assert spaces("Y1 O1 Y2 Y4 Y1", 4) == (2, 3, 7, 14, 15)

    def test_a_yellow_that_declined_still_counts_as_the_first(self):
        scene = Scene("Y1 Y1", books="yellow=4").answer("move_further", False)
        assert scene.brew(move_further=True).me.pot_spaces == (1, 4)

    def test_the_count_starts_afresh_each_round(self):
        scene = Scene("Y1 Y1 | Y1", books="yellow=4").finish()
        assert scene.until("move_further").spaces == 1
