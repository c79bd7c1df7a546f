"""Plays two versions of a bot on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.commands.compare.result import DEFAULT_MARGINS, Comparison, Pairing
from arena.commands.run.playing import play_field
from arena.commands.script_listener import OnFault, listening
from arena.commands.turns import in_turn
from arena.entries.entry import Entry
from arena.entries.naming import with_unique_names
from arena.errors import UsageError
from arena.options import StrPath, options_among, require_number
from arena.records.games import PlayedGame
from arena.source.parsing import one_parser
from arena.store import layout
from arena.tournament.contest import Contest, read_contest
from arena.tournament.executors import Workers, jobs_or_default, preserve_random_state
from arena.tournament.field import BotSpec, BotSpecs, Field, one_entry, opponents_from
from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded
from arena.tournament.schedule import schedule_of

MOST_GAMES = 5000
USUAL_OPPONENTS = ("cautious", "gardener", "investor")


@in_turn()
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
    forbid: Sequence[str] | None = None,
    trusted: bool | None = None,
    sandbox: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: StrPath | None = None,
    on_fault: OnFault = "warn",
    progress: bool = False,
    listener: Listener | None = None,
    **other: Any,
) -> Comparison:
    """Play both versions on the same deals until the answer is clear. `out` keeps the games.

    The options are those of `arena compare --help`. None stands for the contest file's value, or
    else the default.
    """
    games = MOST_GAMES if games is None else games
    options = options_among(locals()) | other
    contest_rules = read_contest(contest)
    settings = contest_rules.settings(**options)
    if by not in DEFAULT_MARGINS:
        raise UsageError(f"Versions are compared by points or wins, not {by!r}.")
    margin = DEFAULT_MARGINS[by] if margin is None else margin
    require_number("margin", margin, float, 0, 1 if by == "wins" else 100)
    jobs = jobs_or_default(jobs)
    if out is not None:
        layout.refuse_if_taken(Path(out))
    with listening(listener, on_fault, progress) as listener, preserve_random_state():
        with one_parser(settings.trusted):
            named = [one_entry(bot, contest_rules.starters) for bot in (new, old)]
            named += opponents_of(contest_rules, against)
            entries = all_loaded(with_unique_names(named), settings, jobs, listener)
        listener.field(entries, [])
        games_per_pass, pairing = schedule_of(entries, settings).games_per_pass, Pairing()

        def is_clear(game: PlayedGame) -> bool:
            pairing.add(game)
            ends_a_pass = game.number % games_per_pass == 0
            return ends_a_pass and pairing.is_over(by, margin)

        field = Field(entries, [], replace(settings, players=settings.rules.players))
        workers = Workers(jobs, scheduler)
        play_field(field, workers, listener, store=out is not None, out=out, until=is_clear)
    comparison = pairing.comparison(entries, by, margin, settings.seed)
    return comparison if out is None else replace(comparison, folder=str(out))


def opponents_of(contest: Contest, against: BotSpecs = ()) -> list[Entry]:
    """The bots that fill the tables of a comparison or a grading."""
    return opponents_from(against or contest.opponents or USUAL_OPPONENTS)
