"""Drawing, beats, explosions, the flask, optional actions and the spoon."""

import pytest

from tests.engine.scripting import Scene, Seat, chips


def test_a_chip_lies_its_value_past_the_one_before():
    me = Scene(Seat("W2 O1 G4 W3", droplet=2)).brew().me
    assert me.pot == chips("W2 O1 G4 W3")
    assert me.pot_spaces == (4, 5, 9, 12)
    assert me.bag == chips("G1 W1 W1 W1 W1 W2")
    assert (me.white_total, me.space.index) == (5, 13)


def test_the_first_chip_is_drawn_without_asking():
    scene = Scene("O1", "G1")
    assert scene.game.decision.kind == "should_draw"
    assert [player.pot for player in scene.players] == [("O1",), ("G1",)]


def test_an_empty_bag_stops_its_player_without_asking():
    scene = Scene(Seat("O1 W2", bag="O1 W2")).brew(should_draw=True)
    assert (scene.me.stopped, scene.me.exploded) == (True, False)
    assert scene.times_asked("should_draw") == 1


def test_stopping_is_for_good():
    scene = Scene("O1", "O1 O1 O1").brew()
    assert scene.order_asked("should_draw") == [0, 1, 1, 1]


def test_a_beats_answers_are_revealed_together():
    scene = Scene("O1", "O1 G1", "O1", round=1)
    scene.answer("should_draw", False, seat=0).answer("should_draw", True, seat=1)
    assert [(p.stopped, len(p.pot)) for p in scene.players] == [(False, 1)] * 3
    assert scene.events("choice", "stop") == []
    scene.answer("should_draw", False, seat=2)
    assert [(p.stopped, len(p.pot)) for p in scene.players] == [(True, 1), (False, 2), (True, 1)]


def test_a_beats_draws_go_from_the_start_player_on():
    scene = Scene("O1 G1", "O1 G1", "O1 G1", round=2).brew()
    assert [event["seat"] for event in scene.events("place")] == [1, 2, 0, 1, 2, 0]


def test_whites_of_7_hold():
    me = Scene("W3 W2 W2 O1").brew().me
    assert (me.white_total, me.exploded, len(me.pot)) == (7, False, 4)


def test_whites_of_8_explode_and_the_chip_stays():
    me = Scene("W3 W2 W2 W1").brew(should_draw=True).me
    assert (me.exploded, me.stopped) == (True, True)
    assert (me.pot, me.space.index) == (chips("W3 W2 W2 W1"), 9)


def test_the_flask_sends_a_white_back():
    scene = Scene("O1 W3 G1").answer("use_flask", True)
    me = scene.me
    assert (me.pot, me.white_total, me.space.index, me.flask) == (("O1",), 0, 2, False)
    assert me.bag == chips("G1 W1 W1 W1 W1 W2 W2 W3")
    assert scene.brew().me.pot_spaces == (1, 2)


def test_after_the_flask_the_player_may_stop():
    scene = Scene("O1 W3").answer("use_flask", True).answer("should_draw", False)
    assert scene.brew().me.pot == ("O1",)


def test_a_pot_that_the_flask_emptied_must_be_drawn_to_again():
    scene = Scene(Seat("W3 O1", droplet=2, score=16), Seat(score=20))
    scene.answer("use_flask", True).brew(should_draw=False)
    assert (scene.me.pot, scene.me.pot_spaces) == (("O1",), (5,))


def test_the_flask_is_offered_after_whites_only():
    assert Scene("O1 W1 G1 W2").brew().times_asked("use_flask") == 2


def test_the_flask_cannot_undo_an_explosion():
    scene = Scene("W3 W2 W2 W1").brew()
    assert scene.times_asked("use_flask") == 3
    assert scene.me.flask


def test_the_flask_stays_empty_until_it_is_refilled():
    scene = Scene("W1 W2 W1 | W3").finish(use_flask=True).brew()
    assert scene.times_asked("use_flask") == 1
    assert not scene.me.flask


@pytest.mark.parametrize(("wanted", "space"), [(True, 3), (False, 2)])
def test_extra_spaces_are_the_players_choice(wanted, space):
    scene = Scene("O1 R1")
    assert scene.until("move_further").spaces == 1
    assert scene.answer("move_further", wanted).me.pot_spaces == (1, space)


def test_the_extra_spaces_of_one_chip_are_one_choice():
    scene = Scene("O1 Y1 R2", books="yellow=2")
    assert scene.until("move_further").spaces == 2 + 1
    assert scene.brew().me.pot_spaces == (1, 2, 4)
    assert scene.times_asked("move_further") == 1


@pytest.mark.parametrize("last", ["G2", "G4"])
def test_a_chip_that_reaches_or_passes_52_lies_there_and_ends_brewing(last):
    me = Scene(Seat(f"O1 {last}", droplet=49)).brew(should_draw=True).me
    assert (me.pot_spaces, me.stopped, me.exploded) == ((50, 52), True, False)
    assert me.space == (53, 35, 15, False)


def test_a_chip_on_51_does_not_end_brewing():
    assert Scene(Seat("O1 G1", droplet=50)).brew().me.pot_spaces == (51, 52)


def test_extra_spaces_end_at_52():
    scene = Scene(Seat("O1 O1 O1 R1", droplet=47))
    assert scene.until("move_further").spaces == 1
    assert scene.brew(move_further=True, should_draw=True).me.pot_spaces == (48, 49, 50, 52)


def test_a_white_on_52_cannot_go_back_by_flask():
    assert Scene(Seat("W2", droplet=50)).brew().times_asked("use_flask") == 0


def test_a_white_on_52_can_explode_the_pot():
    me = Scene(Seat("W3 W2 W2 W1", droplet=44)).brew().me
    assert (me.exploded, me.space.index) == (True, 53)


def test_reds_set_aside_come_before_the_card_that_ends_brewing():
    scene = Scene("O1 R2", "O1 R2", books="red=2", card="one-more-chip")
    scene.until("place_extra")
    assert scene.order_asked("book_action") == [0, 1]
