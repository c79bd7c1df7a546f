"""Plays two versions of a bot on the same deals."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

from arena.commands.compare.result import DEFAULT_MARGINS, Comparison, Pairing
from arena.commands.run.session import Session
from arena.entries.gather import BotSpec, BotSpecs
from arena.entries.naming import with_unique_names
from arena.errors import UsageError
from arena.options import StrPath, options_among, require_number
from arena.ratings.scoreboard import Scoreboard
from arena.tournament.batch import Plan
from arena.tournament.contest import read_contest
from arena.tournament.executors import Workers, jobs_or_default, preserve_random_state
from arena.tournament.field import all_loaded, one_entry, opponents_from, scratch_copies
from arena.tournament.listener import Listener
from arena.tournament.schedule import schedule_of

MOST_GAMES = 5000
USUAL_OPPONENTS = ("cautious", "gardener", "investor")


def compare(
    new: BotSpec,
    old: BotSpec,
    *,
    against: BotSpecs = (),
    contest: StrPath | None = None,
    by: str = "points",
    margin: float | None = None,
    games: int | None = None,
    players: int | None = None,
    books: int | str | Mapping[str, int | str] | None = None,
    cards: bool | None = None,
    test_tubes: bool | None = None,
    seed: int | str | None = None,
    time_limit: float | None = None,
    memory: int | None = None,
    packages: Sequence[str] | None = None,
    trusted: bool | None = None,
    sandbox: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    listener: Listener | None = None,
    **other: Any,
) -> Comparison:
    """Play both versions on the same deals until the answer is clear. Nothing is stored.

    The options are those of `arena compare --help`. None stands for the contest file's value, or
    else the default.
    """
    games = MOST_GAMES if games is None else games
    options = options_among(locals()) | other
    agreed = read_contest(contest)
    settings = agreed.settings(**options)
    if by not in DEFAULT_MARGINS:
        raise UsageError(f"Versions are compared by points or wins, not {by!r}.")
    margin = DEFAULT_MARGINS[by] if margin is None else margin
    require_number("margin", margin, float, 0, 1 if by == "wins" else 100)
    jobs, listener = jobs_or_default(jobs), listener or Listener()
    named = [
        one_entry(new, agreed.starter),
        one_entry(old, agreed.starter),
        *opponents_from(against or agreed.opponents or USUAL_OPPONENTS),
    ]
    with preserve_random_state():
        entries = all_loaded(with_unique_names(named), settings, jobs)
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
                Workers(jobs, scheduler),
                listener,
                open_ended=True,
            )
            with closing(session.games()) as chunks:
                for game in (game for lot in chunks for game in lot):
                    pairing.add(game)
                    balanced = game.number % schedule.games_per_pass == 0
                    if balanced and pairing.differences[by].verdict(margin) != "unclear":
                        break
    return pairing.comparison([entry.name for entry in entries], by, margin, settings.seed)
