from arena.commands.final.series import series_of
from arena.records.games import GameResult, SeatResult


def games(*tables):
    """Games from scores by bot, seated in reverse. None is a forfeit."""

    def seat(bot, scores):
        score = scores[bot]
        ahead = sum(other is not None and (score is None or other > score) for other in scores)
        return SeatResult(bot, 99 if score is None else score, ahead + 1, 0, score is None, 0.0)

    return [
        GameResult(number, number, tuple(seat(bot, scores) for bot in range(len(scores)))[::-1])
        for number, scores in enumerate(tables, start=1)
    ]


def test_a_star_for_each_rival_beaten_a_half_for_a_tie_and_none_for_a_forfeit():
    series = series_of(games([30, 40, 40, 10], [None, None, 5, 6]))
    assert series.stars == [[1, 2.5, 2.5, 0], [0, 0, 2, 3]]
    assert series.order == [2, 3, 1, 0]


def test_points_break_a_tie_and_then_the_seed():
    assert series_of(games([31, 30], [30, 40])).order == [1, 0]
    assert series_of(games([31, 30], [30, 31])).order == [0, 1]


def test_a_lead_is_close_within_two_standard_errors():
    # In 100 games, the standard error of the wins is 5.
    assert series_of(games(*[[2, 1]] * 58, *[[1, 2]] * 42)).close == [True]
    assert series_of(games(*[[2, 1]] * 62, *[[1, 2]] * 38)).close == [False]


def test_the_replay_is_the_closest_game_without_a_forfeit():
    assert series_of(games([50, 20], [None, 99], [30, 35], [40, 38], [20, 50])).featured == 4
