"""Plays one game and measures its luck. Runs, `play` and `check` all come here."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from arena.host.bot import skip_breakpoint
from arena.luck.meter import points_by_round
from arena.records.games import Outcome
from arena.seats.prints import prints_captured
from arena.seats.referee import Watcher, referee
from arena.seats.seat import Seat
from arena.tournament.settings import Settings
from engine import Game


def play_game(
    settings: Settings,
    deal: int,
    seats: Sequence[Seat],
    watch: Watcher | None = None,
    on_breakpoint: Callable[..., None] = skip_breakpoint,
) -> tuple[Game, list[Outcome]]:
    """Play a deal. Returns the finished game, and how it went for each seat."""
    game = Game(settings.rules, settings.deal_seed(deal))
    with prints_captured(on_breakpoint) if settings.trusted else nullcontext():
        outcomes = referee(game, seats, watch)
    for outcome, luck in zip(outcomes, points_by_round(game, settings.rules), strict=True):
        outcome.luck = luck
    return game, outcomes
