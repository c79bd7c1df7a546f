"""Seeded random play, over mixes of books, both pot sides and two to four players."""

import pytest

from arena.story.table_from_events import TableFromEvents
from engine import KINDS
from tests.engine.invariants import CARDS, check_decision, check_result, check_table
from tests.engine.random_play import MIXES, game_for, played_out, rules_for, walk

REBUILT_VALUES = (
    *("score", "rubies", "droplet", "tube", "flask", "rats", "stopped", "exploded", "protected"),
    *("white_total", "white_limit", "safe_chips", "protection", "doubled", "explosion_chance"),
)
REBUILT_LISTS = ("bag", "pot", "pot_spaces", "set_aside")


def test_the_numbered_games_cover_every_mix_at_every_size_and_pot_side():
    assert len({rules_for(number) for number in range(6144)}) == len(MIXES) * 3 * 2 == 6144


@pytest.mark.slow
def test_the_invariants_hold_at_every_decision_and_every_game_ends():
    kinds, cards, books = set(), set(), set()
    for number in range(100):
        game = game_for(number)
        for decision, _ in walk(game, number):
            check_decision(decision)
            check_table(game.view(decision.seat))
            kinds.add(decision.kind)
        check_result(game)
        cards.update(game.view(0).cards_seen)
        books.update(game.rules.books.items())
    assert (kinds, cards, len(books)) == (set(KINDS), set(CARDS), 20)


@pytest.mark.parametrize("number", range(100, 130))
@pytest.mark.slow
def test_a_copy_at_any_decision_plays_on_like_the_original(number):
    # A copy of a copy at every decision: whatever one of them lost is missing at the end.
    game = game_for(number)
    twin = game.copy()
    for decision, choice in walk(game, number):
        twin = twin.copy()
        assert (twin.decision, twin.view(decision.seat)) == (decision, game.view(decision.seat))
        game.copy().apply(decision.choices[-1])  # This must reach neither of the two.
        twin.apply(choice)
    assert (twin.result, twin.copy().result) == (game.result, game.result)
    assert twin.events == game.events == played_out(game_for(number), number).events


def assert_same_table(rebuilt, view):
    assert (rebuilt.round, rebuilt.card) == (view.round, view.card)
    for told, seen in zip(rebuilt.players, view.players, strict=True):
        assert told.scoring_space == seen.space.index
        for name in REBUILT_VALUES:
            assert getattr(told, name) == getattr(seen, name), name
        for name in REBUILT_LISTS:
            assert tuple(getattr(told, name)) == getattr(seen, name), name


@pytest.mark.parametrize("number", range(200, 260))
@pytest.mark.slow
def test_the_table_rebuilt_from_events_matches_every_view(number):
    game = game_for(number)
    moments = [(len(game.raw_events), game.view(d.seat)) for d, _ in walk(game, number)]
    events = game.events
    rebuilt, done = TableFromEvents(), 0
    for told, view in [*moments, (len(events), game.view(0))]:
        for event in events[done:told]:
            rebuilt.apply(event)
        done = told
        assert_same_table(rebuilt, view)
