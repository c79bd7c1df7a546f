"""Plays two versions of a bot on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

from arena.commands.compare.result import DEFAULT_MARGINS, Comparison, Pairing, as_shown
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
from arena.tournament.settings import Settings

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
        raise UsageError(f"Versions are compared by points, lead or wins, not {by!r}.")
    margin = DEFAULT_MARGINS[by] if margin is None else margin
    require_number("margin", margin, float, 0, 1 if by == "wins" else 100)
    jobs = jobs_or_default(jobs)
    if out is not None:
        layout.refuse_if_taken(Path(out))
    with listening(listener, on_fault, progress) as listener, preserve_random_state():
        entries = duel_entries(new, old, against, contest_rules, settings, jobs, listener)
        listener.field(as_shown(entries), [])
        duel, workers = Duel(entries, settings, by, margin), Workers(jobs, scheduler)
        play_field(duel.field, workers, listener, store=out is not None, out=out, until=duel.add)
    return duel.comparison() if out is None else replace(duel.comparison(), folder=str(out))


def duel_entries(
    new: BotSpec,
    old: BotSpec,
    against: BotSpecs,
    contest: Contest,
    settings: Settings,
    jobs: int,
    listener: Listener,
) -> list[Entry]:
    """Load the two versions, and after them the opponents."""
    with one_parser(settings.trusted):
        named = [one_entry(bot, contest.starters) for bot in (new, old)]
        named += opponents_of(contest, against)
        return all_loaded(with_unique_names(named), settings, jobs, listener)


class Duel:
    """Follows the games of a comparison, and says when the answer is clear."""

    def __init__(
        self, entries: list[Entry], settings: Settings, by: str, margin: float, seconds: float = inf
    ) -> None:
        """Once its games have taken `seconds` of CPU time, it ends with the current pass."""
        self._seconds_left = seconds
        self.field = Field(entries, [], replace(settings, players=settings.rules.players))
        self._by, self._margin, self._pairing = by, margin, Pairing()
        self._games_per_pass = schedule_of(entries, settings).games_per_pass

    def add(self, game: PlayedGame) -> bool:
        """Take the next game, and return whether it is the last."""
        self._pairing.add(game)
        ends_a_pass = game.number % self._games_per_pass == 0
        self._seconds_left -= game.seconds
        return ends_a_pass and (
            self._seconds_left < 0 or self._pairing.is_over(self._by, self._margin)
        )

    @property
    def games(self) -> int:
        """How many deals both versions have played."""
        return self._pairing.differences[self._by].count

    def comparison(self) -> Comparison:
        """The figures so far. They need one deal, and their verdict holds only after the last."""
        seed = self.field.settings.seed
        return self._pairing.comparison(self.field.entries, self._by, self._margin, seed)


def opponents_of(contest: Contest, against: BotSpecs = ()) -> list[Entry]:
    """The bots that fill the tables of a comparison or a grading."""
    return opponents_from(against or contest.opponents or USUAL_OPPONENTS)
