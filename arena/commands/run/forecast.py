"""How long the rest of a run will take, and who takes the time."""

from collections.abc import Mapping
from typing import NamedTuple

from arena.ratings.scoreboard import Scoreboard
from arena.text.english import duration, listed


class Pace(NamedTuple):
    workers: int
    overhead: float
    """Seconds for one game, besides the bots' own."""
    loading: Mapping[int, float]
    """The seconds by which each bot that is slow to load again holds up a game."""
    lead_in: float = 0.0
    """Seconds that are spent once, as on loading the bots."""


def seconds_by_bot(board: Scoreboard, games_left: int, pace: Pace) -> dict[str, float]:
    """The time that each bot will still take. One that only forfeits will soon be withdrawn."""
    ranked = [
        score
        for entry, score in zip(board.entries, board.scores, strict=True)
        if not entry.is_opponent
    ]
    mean_games = sum(score.games for score in ranked) / len(ranked)
    seconds = {}
    for bot, (entry, score) in enumerate(zip(board.entries, board.scores, strict=True)):
        if score.games > score.forfeits:
            share = (score.games if entry.is_opponent else mean_games) / board.games
            for_a_game = score.seconds / score.games + pace.loading.get(bot, 0)
            seconds[entry.name] = for_a_game * share * games_left
    return seconds


def seconds_left(board: Scoreboard, games_left: int, pace: Pace) -> float:
    thinking = sum(seconds_by_bot(board, games_left, pace).values())
    return pace.lead_in + (thinking + pace.overhead * games_left) / pace.workers


def forecast(board: Scoreboard, games_left: int, pace: Pace) -> str:
    total = seconds_left(board, games_left, pace)
    by_bot = sorted(seconds_by_bot(board, games_left, pace).items(), key=lambda pair: -pair[1])
    shares = [(name, seconds / pace.workers / total) for name, seconds in by_bot[:5]]
    # A bot is slow if it takes twice an even share. That bar is kept between 5% and 20%.
    slow = [
        f"{name} ({share:.0%})"
        for name, share in shares
        if share >= max(0.05, min(0.2, 2 / len(by_bot)))
    ]
    who = f" Much of that goes to {listed(slow)}." if slow else ""
    return f"The games will take about {duration(total)}.{who}"
