"""The newest standings as anyone may see them, cheap enough to ask for at every request."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arena.entries.leagues.database import transaction
from arena.league.runs import LeagueRun, league_runs
from arena.league.store import League

# Listed one by one, so that a field that a row gains is private until it is added here.
_PUBLIC = """rank rank_low rank_high bot rating mu sigma games win_rate win_rate_low win_rate_high
    mean_score mean_place faults forfeits withdrawn adjusted_score adjusted_score_low
    adjusted_score_high adjusted_lead"""


class Edition(NamedTuple):
    """All that the public standings depend on. While it stays equal, so do they."""

    run: str
    """The newest that is finished, or ""."""
    games: int
    aliases: tuple[tuple[int, str], ...]


def edition_of(league: League) -> Edition:
    newest = "SELECT name, games FROM runs WHERE games > 0 ORDER BY run DESC LIMIT 1"
    with transaction(league.folder) as db:
        run, games = db.execute(newest).fetchone() or ("", 0)
        aliases = db.execute("SELECT member, alias FROM members ORDER BY member")
        return Edition(run, games, tuple(map(tuple, aliases)))


def ladder(league: League) -> dict[str, Any]:
    """Return the newest run's standings under today's aliases, in an order that tells nothing."""
    runs = league_runs(league, newest=2)
    if not runs:
        return {"run": None, "previous_run": None, "started": None, "games": 0, "standings": []}
    aliases = {one.number: one.alias for one in league.members()}
    *earlier, run = runs
    before = {who: row.rank for one in earlier for who, row in one.by_member().items()}
    return {
        "run": run.name,
        "previous_run": earlier[0].name if earlier else None,
        "started": run.started,
        "games": run.games,
        "standings": sorted(_rows(run, aliases, before), key=lambda row: (row["rank"], row["bot"])),
    }


def _rows(
    run: LeagueRun, aliases: Mapping[int, str], before: Mapping[int | str, int]
) -> list[dict[str, Any]]:
    return [
        {
            **{name: getattr(row, name) for name in _PUBLIC.split()},
            "bot": who if isinstance(who, str) else aliases[who],
            "is_reference": isinstance(who, str),
            "movement": before[who] - row.rank if who in before else None,
        }
        for who, row in run.by_member().items()
    ]
