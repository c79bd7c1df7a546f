from itertools import combinations_with_replacement

import pytest

import arena
from bots.expert import bot, box
from bots.expert.appraisal import Appraiser
from bots.expert.facts import beats, black_facts, score_facts
from engine import Chip, Decision, Game, Goods, Option, Rules, board, make_view
from engine.books.purple import PurpleBook1, PurpleBook2, PurpleBook4
from engine.chips import BOX, NEXT_VALUE
from engine.options import take


def answer(view):
    return Appraiser().best(view, view.decision)


def test_black_duels_follow_the_binomial():
    # One black each, drawn 55% of the time: mine alone is 0.55 * 0.45, and both 0.55 ** 2.
    assert beats(1, 1) == pytest.approx(0.55 * 0.45)
    assert beats(1, 1, 1.0) == pytest.approx(0.55)
    assert beats(0, 0, 1.0) == 0


def test_with_two_players_a_tie_in_blacks_earns_the_step():
    facts = black_facts((1, 1), 0)
    assert (facts["black step"], facts["black ruby"]) == pytest.approx((0.55, 0.55 * 0.45))


def test_a_seats_rats_are_the_engines():
    for mine, best in combinations_with_replacement(range(0, 110, 3), 2):
        assert score_facts([mine, best, 0], 0)["rats"] == board.rat_tails(mine, best)


def test_its_copy_of_the_box_is_the_engines():
    assert tuple(BOX) == box.ALL_CHIPS
    assert all(getattr(box, chip.code) is chip for chip in BOX)
    for name in box.__dict__.keys() & board.__dict__.keys():
        assert not name.isupper() or getattr(box, name) == getattr(board, name), name
    assert {book.id: book.rewards for book in (PurpleBook1, PurpleBook2)} == box.PURPLE_REWARDS
    assert PurpleBook4.upgrades == box.PURPLE_UPGRADES
    assert set(box.GRADED_COLORS) == {chip.color for chip in NEXT_VALUE}


def test_it_draws_when_the_prize_is_large_and_stops_when_the_risk_is():
    assert answer(make_view("W3 W2", "W3 R4 R4 G4 G4 B4 B4 Y4 Y4", round=6))
    assert not answer(make_view("W3 W2 W2", "W1 W1 W1 O1", round=8, space=30))


@pytest.mark.parametrize(("rival_score", "draws"), [(43, True), (20, False)])
def test_in_round_nine_it_gambles_only_if_it_must(rival_score, draws):
    # Both pots pay 9 + 5. Stopping loses to 43 even with the die; the G4 brings a point more.
    rival = {"pot": "W3", "space": 35, "score": rival_score, "stopped": True, "rubies": 0}
    view = make_view(
        "W3 W2 W2", "W1 W1 G4", round=9, space=35, score=40, rubies=1, opponents=[rival]
    )
    assert answer(view) == draws


@pytest.mark.slow
def test_it_is_clearly_first_against_the_next_rung():
    options = {"against": ["investor"], "books": "random", "trusted": True, "store": False}
    (row,) = arena.run(["expert"], games=60, seed=1, **options).standings
    assert row.win_rate_low > 0.25


@pytest.mark.parametrize("books", [1, 3])
@pytest.mark.parametrize(("round", "sheds"), [(1, True), (8, False)])
def test_a_white_less_beats_four_points_only_while_rounds_are_left(books, round, sheds):
    view = make_view(round=round, rules=Rules(books=books))
    points, shed = take(Goods(points=4)), Option("discard", cost=Goods(chips=(Chip("W1"),)))
    chosen = Appraiser().best(view, Decision("fortune", 0, (points, shed)))
    assert (chosen is shed) == sheds


def test_its_module_can_play_every_seat_of_one_game_after_another():
    for seed in range(3):
        shared, fresh = Game(Rules(books="random"), seed), Game(Rules(books="random"), seed)
        shared.play_out(bot.choose)
        fresh.play_out([Appraiser().best for _ in range(4)])
        assert shared.events == fresh.events
