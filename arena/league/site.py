"""`arena league site`: static pages that show everyone under an alias."""

from pathlib import Path
from typing import Any

from arena.classroom.league import League
from arena.classroom.runs import LeagueRun
from arena.commands.run.in_league import catch_up
from arena.errors import ArenaError, UsageError
from arena.league.standings import LeagueStandings, league_standings
from arena.report.aliases import aliases_of
from arena.report.audience import Audience, end_at_a_whole_pass
from arena.report.pages import WayBack, page_of, report_page
from arena.saving.kinds import PAGE
from arena.saving.output import Output, save
from arena.saving.private_files import private_files_in
from arena.store import layout
from arena.store.reader import StoredRun
from engine.reference import reference

INDEX = "index.html"

_COLUMNS = (
    "rank",
    "rank_low",
    "rank_high",
    "rating",
    "games",
    "win_rate",
    "adjusted_score",
    "withdrawn",
)


def write_site(league: League, folder: Path) -> Path:
    """Write the standings and the newest run's report. Returns the first page's path."""
    if private := next(private_files_in(folder), None):
        raise UsageError(
            f"{folder} must not be posted, since it holds the private file {private}. "
            "Choose another -o, or move that out."
        )
    index, report = (
        Output(folder / name, PAGE, is_our_name=True, makes_folders=True)
        for name in (INDEX, layout.REPORT)
    )
    catch_up(league)
    standings = league_standings(league)
    if not standings.runs:
        raise ArenaError(f"{league.folder} has no finished run. Use `arena league run` first.")
    newest = standings.runs[-1]
    has_report = (newest.folder / layout.STORE).exists()
    data = {**_page_data(standings), "report": layout.REPORT if has_report else None}
    pages = [(report, [public_report(newest, WayBack(INDEX, "League"))])] if has_report else []
    save([*pages, (index, [page_of(data, reference(), "league.js")])])
    return index.path


def _page_data(standings: LeagueStandings) -> dict[str, Any]:
    rows = [
        {**bot.public_row(_COLUMNS), "ranks": bot.ranks, "adjusted_scores": bot.adjusted_scores}
        for bot in standings.ranked
    ]
    return {"runs": [run.name for run in standings.runs], "standings": rows}


def public_report(run: LeagueRun, way_back: WayBack) -> str:
    with StoredRun(run.folder) as stored:
        end_at_a_whole_pass(stored)
        audience = Audience.everyone(stored, aliases_of(stored))
        return report_page(stored, audience, {}, way_back=way_back, week=run.name)
