import pytest

from tests.engine.scripting import Scene, Seat


def spaces(draws, book):
    return Scene(draws, books={"red": book}).brew(move_further=True).me.pot_spaces


class TestBook1:
    @pytest.mark.parametrize(("oranges", "further"), [(0, 0), (1, 1), (2, 1), (3, 2), (5, 2)])
    def test_oranges_move_it_further(self, oranges, further):
        assert spaces("O1 " * oranges + "W1 R2", 1)[-1] == oranges + 1 + 2 + further

    def test_later_oranges_do_not_count(self):
        assert spaces("R1 O1", 1) == (1, 2)


class TestBook2:
    def test_a_red_is_set_aside(self):
        scene = Scene("O1 R2 G1", books="red=2")
        scene.until("book_action")
        assert (scene.me.pot, scene.me.set_aside) == (("O1", "G1"), ("R2",))
        assert ("R2" in scene.me.bag, scene.me.count("R2")) == (False, 1)

    def test_a_pot_left_empty_by_it_must_be_drawn_to_again(self):
        assert Scene("R1 O1", books="red=2").brew(should_draw=False).me.pot == ("O1",)

    def test_it_waits_until_everyone_has_finished(self):
        scene = Scene("O1 R1", "O1 O1 O1 O1 O1", books="red=2")
        scene.until("book_action")
        assert (scene.players[1].stopped, len(scene.players[1].pot)) == (True, 5)

    def test_each_red_is_placed_or_kept_or_put_back(self):
        scene = Scene("O1 R1 R2 R4", books="red=2")
        scene.answer("book_action", "place red 4")
        scene.answer("book_action", "put red 1 back in the bag")
        assert scene.offered("book_action") == ["pass", "place red 2", "put red 2 back in the bag"]
        me = scene.answer("book_action", "pass").me
        assert (me.pot, me.pot_spaces, me.set_aside) == (("O1", "R4"), (1, 5), ("R2",))
        assert "R1" in me.bag

    def test_a_placed_red_counts_for_the_die(self):
        scene = Scene("O1 R4", books="red=2").answer("book_action", "place red 4")
        assert [event["seat"] for event in scene.events("roll")] == [0]

    def test_no_red_is_placed_after_52(self):
        scene = Scene(Seat("R1 R2 O1", droplet=49), books="red=2")
        scene.answer("book_action", "place red 2")
        assert scene.offered("book_action") == ["pass", "put red 1 back in the bag"]

    def test_it_uses_up_a_draw_of_blue_2s_protection(self):
        me = Scene("W3 W2 W2 B1 R1 W1", books="red=2,blue=2").brew().me
        assert (me.exploded, me.protected) == (True, False)

    def test_a_red_chosen_through_blue_1_is_set_aside_too(self):
        me = Scene("B1 R2", books="red=2").answer("place_extra", "R2").me
        assert (me.pot, me.set_aside) == (("B1",), ("R2",))


class TestBook3:
    @pytest.mark.parametrize(
        ("draws", "landed"),
        [
            ("W1 R1", (1, 3)),
            ("W2 R4", (2, 8)),
            ("W1 W3 R2", (1, 4, 9)),
            ("W3 O1 R1", (3, 4, 5)),
            ("W2 R1 R1", (2, 5, 6)),
            ("R2", (2,)),
        ],
    )
    def test_directly_after_a_white_it_adds_that_whites_value(self, draws, landed):
        assert spaces(draws, 3) == landed

    def test_a_white_sent_back_by_flask_does_not_count(self):
        scene = Scene("O1 W3 R1", books="red=3").brew(use_flask=True, move_further=True)
        assert scene.me.pot_spaces == (1, 2)


class TestBook4:
    @pytest.mark.parametrize(
        ("draws", "landed"),
        [("W1 R1 W1 W1", (1, 2, 4, 6)), ("R1 R2 W1", (1, 3, 5)), ("R1 W2 W3 O1", (1, 3, 6, 7))],
    )
    def test_with_a_red_in_the_pot_each_white_1_moves_2(self, draws, landed):
        assert spaces(draws, 4) == landed

    def test_it_still_counts_1(self):
        me = Scene("R1 W3 W2 W1 W1", books="red=4").brew(move_further=True).me
        assert (me.white_total, me.exploded) == (7, False)

    def test_the_white_that_explodes_the_pot_moves_2_as_well(self):
        assert spaces("R1 W3 W2 W2 W1", 4) == (1, 4, 6, 8, 10)

    def test_the_flask_takes_back_both_spaces(self):
        scene = Scene("R1 W1 O1", books="red=4").brew(move_further=True, use_flask=True)
        assert scene.me.pot_spaces == (1, 2)
