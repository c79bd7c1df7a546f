import json
from collections import Counter

import pytest

from arena.store.packing import EventPacker
from arena.store.tallies import EXPLODED, pack_tallies, tally, unpack_tallies
from engine.reference import reference
from tests.engine.random_play import game_for, played_out


@pytest.mark.parametrize("number", range(20))
def test_packing_loses_nothing(number):
    game = played_out(game_for(number), number)
    packer = EventPacker(reference())
    # As JSON, because True == 1.
    assert json.dumps(packer.unpack(packer.pack(game.raw_events))) == json.dumps(game.events)


@pytest.mark.parametrize("number", range(10))
def test_tallies_agree_with_each_players_history(number):
    game = played_out(game_for(number), number)
    tallies = unpack_tallies(pack_tallies(tally(game.raw_events, game.rules.players)))
    for one, player in zip(tallies, game.view(0).players, strict=True):
        assert one.scores == [past.score for past in player.history]
        assert one.spaces == [past.space.index for past in player.history]
        assert [end == EXPLODED for end in one.endings] == [
            past.exploded for past in player.history
        ]
        assert [tuple(codes.split()) for codes in one.bought] == [p.bought for p in player.history]
        assert Counter(one.points).total() == player.score
