"""Did my change help?"""

import os
from contextlib import closing
from typing import Any

from arena.analysis.comparison import DEFAULT_MARGINS, Comparison, Pairing
from arena.analysis.scoreboard import Scoreboard
from arena.api.contest import read_contest
from arena.api.field import all_loaded, one_entry, opponents_from, scratch_copies
from arena.api.listener import Listener
from arena.api.session import Session
from arena.api.workforce import Workforce, callers_luck_kept, jobs_or_default
from arena.entries.gather import BotSpec, BotSpecs
from arena.entries.naming import told_apart
from arena.errors import UsageError
from arena.tournament.batch import Plan
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import require_number

MOST_GAMES = 5000
USUAL_OPPONENTS = ("cautious", "gardener", "investor")


def compare(
    new: BotSpec,
    old: BotSpec,
    *,
    against: BotSpecs = (),
    contest: str | os.PathLike[str] | None = None,
    by: str = "points",
    margin: float | None = None,
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    listener: Listener | None = None,
    **options: Any,
) -> Comparison:
    """Play both versions on the same deals until the answer is clear. Nothing is stored."""
    agreed = read_contest(contest)
    settings = agreed.settings(games=MOST_GAMES if games is None else games, **options)
    if by not in DEFAULT_MARGINS:
        raise UsageError(f"Versions are compared by points or wins, not {by!r}.")
    margin = DEFAULT_MARGINS[by] if margin is None else margin
    require_number("margin", margin, float, 0, 1 if by == "wins" else 100)
    jobs, listener = jobs_or_default(jobs), listener or Listener()
    named = [
        one_entry(new),
        one_entry(old),
        *opponents_from(against or agreed.opponents or USUAL_OPPONENTS),
    ]
    with callers_luck_kept():
        entries = all_loaded(told_apart(named), settings, jobs)
        listener.field(entries, [])
        schedule = schedule_of(entries, settings)
        total = schedule.total_for(settings.games)
        pairing = Pairing()
        with scratch_copies(entries) as sources:
            plan = Plan(settings, sources, keep_events=False)
            session = Session(
                plan,
                Scoreboard(entries, rated=False),
                total,
                Workforce(jobs, scheduler),
                listener,
                open_ended=True,
            )
            with closing(session.games()) as lots:
                for game in (game for lot in lots for game in lot):
                    pairing.add(game)
                    balanced = game.number % schedule.games_per_pass == 0
                    if balanced and pairing.differences[by].verdict(margin) != "unclear":
                        break
    return pairing.comparison([entry.name for entry in entries], by, margin, settings.seed)
