"""A league's standings over its runs, with everyone under today's alias.

`league show`, the site and the server all draw on this.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arena.classroom.database import STORE
from arena.classroom.history import History
from arena.classroom.league import League
from arena.classroom.runs import LeagueRun, league_runs
from arena.classroom.trials import points_of
from arena.errors import ArenaError
from arena.ratings.medals import medalists
from arena.ratings.standings import PUBLIC_FIELDS, Standing


class TrialPlace(NamedTuple):
    """The place, after all the bots of the newest run, of a member who has no rank in it."""

    place: int
    adjusted_score: float


@dataclass
class Placings:
    """How one member or reference bot has placed in the runs."""

    alias: str
    is_reference: bool = False
    ranks: dict[str, int] = field(default_factory=dict)
    """The rank in each run, by the run's name. `adjusted_scores` has the same keys."""
    adjusted_scores: dict[str, float | None] = field(default_factory=dict)
    movement: int | None = None
    """The places gained between the last two runs, if it played in both."""
    movement_is_clear: bool = False
    """Whether its ranges of rank in those runs lie apart. Only then is the movement shown."""
    has_medal: bool = False
    standing: Standing | None = None
    """The bot's row in the newest run. It holds the real name, and so is not public."""
    version: int = 0
    """The version that `standing` or `by_trial` is for. It could give a name away."""
    by_trial: TrialPlace | None = None

    @property
    def place(self) -> int | None:
        """Its rank in the newest run, or else its place by trial."""
        if self.standing:
            return self.standing.rank
        return self.by_trial.place if self.by_trial else None

    def public_row(self, fields: Sequence[str] = PUBLIC_FIELDS) -> dict[str, Any]:
        """Return what anyone may know of how the bot did in the newest run."""
        return {
            "bot": self.alias,
            "is_reference": self.is_reference,
            **{name: getattr(self.standing, name) for name in fields if name in PUBLIC_FIELDS},
            "movement": self.movement,
            "movement_is_clear": self.movement_is_clear,
            "has_medal": self.has_medal,
        }


@dataclass(frozen=True)
class LeagueStandings:
    runs: list[LeagueRun]
    """The finished runs, oldest first."""
    placings: dict[int | str, Placings]
    """Everyone's placings, by the member's number or by a reference bot's name."""

    @property
    def ranked(self) -> list[Placings]:
        """The bots of the newest run, best first. Ties go by alias, which gives no name away."""
        placed = [
            (bot.standing.rank, bot.alias, bot) for bot in self.placings.values() if bot.standing
        ]
        return [bot for *_, bot in sorted(placed, key=lambda row: row[:2])]

    @property
    def by_trial(self) -> list[dict[str, Any]]:
        """The public rows of those who have a place by their trial, best first."""
        placed = self.placings.values()
        rows = [{"bot": bot.alias, **bot.by_trial._asdict()} for bot in placed if bot.by_trial]
        return sorted(rows, key=lambda row: (row["place"], row["bot"]))


def league_standings(
    league: League, histories: Sequence[History], newest: int = -1
) -> LeagueStandings:
    """Return the standings over all finished runs, or over only the `newest` few."""
    runs = league_runs(league, newest)
    placings: dict[int | str, Placings] = {
        history.member.number: Placings(history.member.alias) for history in histories
    }
    before: dict[int | str, Standing] = {}
    for run in runs:
        rows = _rows_of(run, league)
        medals = medalists(rows) if run is runs[-1] else []
        for row in rows:
            key = run.field[row.bot].member if row.bot in run.field else row.bot
            if row.bot in run.field and key not in placings:
                continue  # Its author was forgotten, or has another row.
            bot = placings.setdefault(key, Placings(row.bot, is_reference=True))
            bot.ranks[run.name], bot.adjusted_scores[run.name] = row.rank, row.adjusted_score
            if run is runs[-1]:
                bot.standing, bot.has_medal = row, row in medals
                bot.version = run.field[row.bot].version if row.bot in run.field else 0
                if key in before:
                    bot.movement = before[key].rank - row.rank
                    bot.movement_is_clear = is_clear_move(before[key], row)
            elif run is runs[-2]:
                before[key] = row
    others = [h for h in histories if h.plays and not placings[h.member.number].standing]
    _place_by_trial(league, others, placings)
    return LeagueStandings(runs, placings)


def _place_by_trial(
    league: League, others: Sequence[History], placings: dict[int | str, Placings]
) -> None:
    ranked = sum(bot.standing is not None for bot in placings.values())
    points = points_of(league, others)
    scored = [(score, h) for h in others if (score := points[h.member.number].by_trial) is not None]
    in_order = sorted(-score for score, _ in scored)
    for score, history in scored:
        bot = placings[history.member.number]
        bot.by_trial = TrialPlace(ranked + 1 + bisect_left(in_order, -score), score)
        bot.version = history.version


def is_clear_move(before: Standing, after: Standing) -> bool:
    """Whether a bot's two ranges of rank do not overlap, so that luck hardly explains its move."""
    return after.rank_high < before.rank_low or before.rank_high < after.rank_low


def _rows_of(run: LeagueRun, league: League) -> list[Standing]:
    try:
        return [Standing(**stored) for stored in run.standings]
    except TypeError:
        raise ArenaError(
            f"{league.folder / STORE} is damaged (the standings of {run.name} cannot be read). "
            "Restore it from a copy."
        ) from None
