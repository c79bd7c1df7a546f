"""Running a game: seeds, copies and `play_out`."""

import copy
import json

import pytest

from bots import house
from engine import Game, Rules
from tests.engine.random_play import game_for, played_out


def house_game(seed):
    game = Game(Rules(2), seed)
    game.play_out(house.choose)
    return game


def test_the_seed_decides_the_game():
    assert house_game(1).events == house_game(1).events != house_game(2).events


def test_play_out_runs_to_the_end_and_returns_the_result():
    game = Game(Rules(3), seed=1)
    assert game.result is None
    result = game.play_out(house.choose)
    assert (game.decision, game.round, game.result) == (None, 9, result)
    assert result.scores == tuple(player.score for player in game.view(0).players)
    assert game.play_out(house.choose) == result


def test_play_out_can_go_a_round_at_a_time():
    game = Game(Rules(2), seed=1)
    for round in range(2, 10):
        assert game.play_out(house.choose, until="round") is None
        assert game.round == round
    assert game.play_out(house.choose, until="round") == house_game(1).result


def test_play_out_gives_each_seat_its_own_view():
    def choose(view, decision):
        assert (view.seat, view.decision) == (decision.seat, decision)
        return house.choose(view, decision)

    Game(Rules(4), seed=1).play_out(choose)


def test_play_out_names_what_until_can_be():
    with pytest.raises(ValueError, match='"round" or "game"'):
        Game(Rules(2), seed=1).play_out(house.choose, until="turn")


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_has_the_same_luck(duplicate):
    game = Game(Rules(2), seed=1)
    game.play_out(house.choose, until="round")
    played_out(duplicate(game), 1)
    twin = duplicate(game)
    game.play_out(house.choose)
    twin.play_out(house.choose)
    assert game.events == twin.events == house_game(1).events


def test_a_copy_has_the_bots_random_numbers_to_come():
    game = Game(Rules(2), seed=1)
    game.view(0).rng.random()
    twin = game.copy()
    assert twin.view(0).rng.random() == game.view(0).rng.random()


def test_events_are_plain_json():
    events = played_out(game_for(1), 1).events
    assert json.loads(json.dumps(events)) == events
    assert [event["round"] for event in events] == sorted(event["round"] for event in events)


def test_play_out_takes_a_player_for_each_seat():
    asked = set()

    def player(name):
        return lambda view, decision: asked.add((name, view.seat)) or decision.choices[0]

    game = Game(Rules(players=3), seed=1)
    with pytest.raises(ValueError, match="3 seats, but the list has 2"):
        game.play_out([player("a"), player("b")])
    with pytest.raises(TypeError, match=r"arena\.load"):
        game.play_out(["house"] * 3)
    assert game.play_out([player("a"), player("b"), player("c")]) == game.result
    assert asked == {("a", 0), ("b", 1), ("c", 2)}
