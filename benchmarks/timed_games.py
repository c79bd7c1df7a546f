"""Plays a game straight on the engine, for the benchmarks of the expert."""

from collections.abc import Sequence
from time import process_time
from typing import NamedTuple

from arena.luck.meter import measure
from engine import Game, Rules
from engine.game import Chooser


class SeatFigures(NamedTuple):
    win: float
    """Its share of first place."""
    lead: float
    """Its adjusted points, less the mean of the others'."""
    seconds: float


def adjusted_points(game: Game, rules: Rules) -> list[float]:
    assert game.result
    lucks = (sum(luck.points for luck in seat) for seat in measure(game, rules))
    return [score - luck for score, luck in zip(game.result.scores, lucks, strict=True)]


def play_timed(players: Sequence[Chooser], rules: Rules, seed: str) -> list[SeatFigures]:
    game, seconds = Game(rules, seed), [0.0] * rules.players
    while decision := game.decision:
        view, start = game.view(decision.seat), process_time()
        choice = players[decision.seat](view, decision)
        seconds[decision.seat] += process_time() - start
        game.apply(choice)
    points, places = adjusted_points(game, rules), game.result.places
    return [
        SeatFigures(
            (place == 1) / places.count(1), own - (sum(points) - own) / (len(points) - 1), spent
        )
        for place, own, spent in zip(places, points, seconds, strict=True)
    ]
