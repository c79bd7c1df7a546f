"""`arena league site`: static pages that show everyone under an alias, or by name."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.classroom.league import League
from arena.classroom.runs import LeagueRun
from arena.commands.run.in_league import catch_up
from arena.errors import ArenaError
from arena.league.standings import LeagueStandings, league_standings
from arena.report.aliases import aliases_of, people_of
from arena.report.audience import Audience, end_at_a_whole_pass
from arena.report.pages import WayBack, page_of, report_page
from arena.saving.kinds import PAGE, is_site_index
from arena.saving.output import Output, save
from arena.saving.private_files import has_real_names, must_not_be_posted, private_files_in
from arena.store import layout
from arena.store.reader import StoredRun
from arena.tournament.contest import read_contest
from engine.reference import reference

INDEX = "index.html"

Names = Mapping[int, str]
"""The real names to show, by the members' numbers."""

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


def write_site(league: League, folder: Path, names: Names | None = None) -> Path:
    """Write the standings and the newest run's report. Returns the first page's path.

    Members go by their aliases, except those who are in `names`.
    """
    own_pages = [folder / INDEX, folder / layout.REPORT] if is_site_index(folder / INDEX) else []
    for file in private_files_in(folder):
        if not (has_real_names(file) and (names is not None or file in own_pages)):
            raise must_not_be_posted(folder, file)
    index, report = (
        Output(folder / name, PAGE, is_our_name=True, makes_folders=True)
        for name in (INDEX, layout.REPORT)
    )
    catch_up(league)
    standings = league_standings(league, league.histories(read_contest(league.contest_file).late))
    if not standings.runs:
        raise ArenaError(f"{league.folder} has no finished run. Use `arena league run` first.")
    newest = standings.runs[-1]
    has_report = newest.has_store
    names = names and _apart_from_reference_bots(names, standings)
    if names is None and not has_report and has_real_names(report.path):
        raise must_not_be_posted(folder, report.path)  # Nothing would replace it.
    data = {
        **_page_data(_renamed(standings, names or {})),
        "report": layout.REPORT if has_report else None,
        "anonymous": names is None,
    }
    pages = [(report, [public_report(newest, INDEX, names)])] if has_report else []
    save([*pages, (index, [page_of(data, reference(), "league.js")])])
    return index.path


def _apart_from_reference_bots(names: Names, standings: LeagueStandings) -> Names:
    """A bot's page is found by its name, so a member cannot share one with a reference bot."""
    taken = {bot.alias for bot in standings.placings.values() if bot.is_reference}
    return {member: f"{name} (member)" if name in taken else name for member, name in names.items()}


def _renamed(standings: LeagueStandings, names: Names) -> LeagueStandings:
    placings = dict(standings.placings)
    for member in names.keys() & placings.keys():
        placings[member] = replace(placings[member], alias=names[member])
    return replace(standings, placings=placings)


def _page_data(standings: LeagueStandings) -> dict[str, Any]:
    rows = [
        {**bot.public_row(_COLUMNS), "ranks": bot.ranks, "adjusted_scores": bot.adjusted_scores}
        for bot in standings.ranked
    ]
    runs = [run.name for run in standings.runs]
    return {"runs": runs, "standings": rows, "by_trial": standings.by_trial}


def public_report(run: LeagueRun, standings: str, names: Names | None = None) -> str:
    """A run's report, whose link "Standings" leads to the league's, at that address."""
    way_back = WayBack(standings, "Standings")
    with StoredRun(run.folder) as stored:
        if names is None:
            audience = Audience.everyone(stored, aliases_of(stored))
        else:
            members = {
                who: run.field[who.name].member
                for who in people_of(stored)
                if who.name in run.field
            }
            real = {who: names[member] for who, member in members.items() if member in names}
            audience = Audience.of_a_named_site(stored, real)
        if audience.hides_seating:
            end_at_a_whole_pass(stored)
        return report_page(stored, audience, {}, way_back=way_back, week=run.name)
