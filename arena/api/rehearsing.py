"""A dry run: loads everyone, tries them in a few games, and stores nothing."""

from dataclasses import replace
from time import monotonic
from typing import Any

from arena.analysis.rehearsal import Rehearsal, Tried
from arena.analysis.scoreboard import Scoreboard
from arena.api.field import assemble, scratch_copies
from arena.api.forecast import forecast, seconds_left
from arena.api.listener import Listener
from arena.api.running import Request
from arena.api.session import Session
from arena.host.faults import FORFEITS, Fault
from arena.tournament.batch import Plan
from arena.tournament.schedule import schedule_of

_GAMES_FOR_EACH = 4


def rehearse(listener: Listener, **arguments: Any) -> Rehearsal:
    """It takes the arguments of `run`."""
    request, started = Request.of(**arguments), monotonic()
    entries, skipped, settings = assemble(
        request.bots, request.against, request.settings, request.workforce.jobs, listener
    )
    total = schedule_of(entries, settings).total_for(settings.games)
    settings = replace(settings, games=_GAMES_FOR_EACH)
    schedule = schedule_of(entries, settings)
    few = schedule.games_per_pass * -(-_GAMES_FOR_EACH // schedule.games_per_bot)
    board = Scoreboard(entries, rated=False)
    worst: dict[int, Fault] = {}
    with scratch_copies(entries) as sources:
        session = Session(
            Plan(settings, sources), board, few, request.workforce, listener, open_ended=True
        )
        for game in (game for lot in session.games() for game in lot):
            for bot, outcome in zip(game.bots, game.outcomes, strict=True):
                for fault in (incident.fault for incident in outcome.incidents):
                    if (
                        worst.setdefault(bot, fault).cause not in FORFEITS
                        and fault.cause in FORFEITS
                    ):
                        worst[bot] = fault
    tried = [
        Tried(
            entry.name,
            entry.id,
            entry.main,
            entry.notes,
            score.games,
            score.faults,
            score.forfeits,
            str(worst[bot]) if bot in worst else None,
        )
        for bot, (entry, score) in enumerate(zip(entries, board.scores, strict=True))
    ]
    # Loading the bots, and waiting for those that hang, will take as long again.
    pace = session.pace._replace(lead_in=monotonic() - started)
    return Rehearsal(
        tried, skipped, total, seconds_left(board, total, pace), forecast(board, total, pace)
    )
