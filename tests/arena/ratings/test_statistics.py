from math import inf
from random import Random

import pytest

from arena.ratings.adjusted import Z_95
from arena.ratings.rank_ranges import games_to_settle, rank_ranges, separation, win_rate_range
from arena.ratings.scoreboard import Score
from arena.ratings.sequential import RunningMean


def test_a_rank_range_spans_those_who_are_not_clearly_apart():
    ranked = [Score(mu, 0.1) for mu in (30, 25.1, 25, 24.9, 20)]
    assert rank_ranges(ranked) == [(1, 1), (2, 4), (2, 4), (2, 4), (5, 5)]


def test_a_rank_range_holds_the_rank_when_rating_and_skill_disagree():
    assert rank_ranges([Score(25, 0.1), Score(35, 4)]) == [(1, 2), (1, 2)]


@pytest.mark.parametrize("bots", [1, 2, 7, 200])
def test_rank_ranges_are_those_that_comparing_every_pair_gives(bots):
    rng = Random(bots)
    errors = [0.3, 0.3, inf, *(rng.uniform(0.1, 3) for _ in range(20))]
    ranked = [Score(round(rng.gauss(0, 3), 1), rng.choice(errors)) for _ in range(bots)]
    ranked.sort(key=lambda score: -score.mu)
    assert rank_ranges(ranked) == [
        (
            1 + sum(separation(other, score) > Z_95 for other in ranked),
            bots - sum(separation(score, other) > Z_95 for other in ranked),
        )
        for score in ranked
    ]


def test_settling_takes_the_square_of_what_the_gap_lacks():
    # The gap is 0.49 and its error 0.5: half of the 1.96 errors that it needs.
    assert games_to_settle([Score(25.49, 0.3, 100), Score(25, 0.4, 100)]) == pytest.approx(400)


def test_the_win_rates_interval_is_wilsons():
    assert win_rate_range(Score(games=100, wins=50)) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert win_rate_range(Score(games=10)) == pytest.approx((0, 0.2775), abs=1e-4)


def test_looking_after_every_game_rarely_finds_a_difference_that_is_not_there():
    def fooled(rng):
        running = RunningMean(20)
        for _ in range(600):
            running.add(rng.gauss(0, 7))
            if running.verdict(0) != "unclear":
                return True
        return False

    assert sum(fooled(Random(seed)) for seed in range(200)) <= 10


@pytest.mark.slow
def test_against_a_baseline_a_result_does_not_depend_on_classmates(desk):
    alone = desk.run("gambler", "--against", "house", "--against", "random", games=16, out="alone")
    rows = desk.run("gambler", "cautious", "--against", "random", "--against", "house", games=16)
    assert rows.keys() == {"gambler", "cautious"}
    for field in ("rating", "win_rate", "win_rate_low", "win_rate_high", "mean_score"):
        assert rows["gambler"][field] == alone["gambler"][field]
    assert all(
        row["win_rate_low"] < row["win_rate"] < row["win_rate_high"] for row in rows.values()
    )
    assert "Wins could be" in desk.arena("standings", "run").stdout
    desk.arena("verify", "run")


@pytest.mark.slow
def test_the_sentence_under_the_table(desk):
    options = ["--games", 30, "--seed", 1, "--trusted"]
    assert "First place is settled" in desk.arena("run", "investor", "random", *options).stdout
    assert "First place is not settled" in desk.arena("run", "house", "house", *options).stdout
