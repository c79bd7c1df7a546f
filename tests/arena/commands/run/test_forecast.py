from arena.commands.run.forecast import Pace, forecast
from arena.entries.entry import Entry
from arena.ratings.scoreboard import Score, Scoreboard


def test_it_names_the_slow_bot_and_ignores_one_that_will_be_withdrawn():
    board = Scoreboard([Entry(name) for name in ("quick", "slow", "hung", "brisk")])
    board.games = 2
    board.scores = [
        Score(games=2, seconds=0.002),
        Score(games=2, seconds=1.18),
        Score(games=2, seconds=2, forfeits=2),
        Score(games=2, seconds=0.002),
    ]
    # 1,000 games of 0.59 + 0.002 + 0.008 seconds, on two workers.
    told = "The games will take about 5 minutes. Much of that goes to slow (98%)."
    assert forecast(board, games_left=1000, pace=Pace(2, 0.008, {})) == told
