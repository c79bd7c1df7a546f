"""`arena league site`: static pages that show everyone under an alias."""

from pathlib import Path
from typing import Any

from arena.errors import ArenaError, UsageError
from arena.league.runs import LeagueRun, league_runs
from arena.league.show import Course, Overview, overview
from arena.league.store import League
from arena.report.aliases import aliases_of
from arena.report.audience import Audience, end_at_a_whole_pass
from arena.report.pages import page_of, report_page
from arena.saving.kinds import PAGE
from arena.saving.output import Output, save
from arena.saving.private_files import private_files_in
from arena.store import layout
from arena.store.reader import StoredRun
from engine.reference import reference

INDEX = "index.html"

_PUBLIC = ("rank", "rank_low", "rank_high", "rating", "games", "win_rate", "adjusted_score")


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
    view = overview(league)
    if not view.runs:
        raise ArenaError(f"{league.folder} has no finished run. Use `arena league run` first.")
    [newest] = (run for run in league_runs(league) if run.name == view.runs[-1])
    has_report = (newest.folder / layout.STORE).exists()
    data = {**public_data(view), "report": layout.REPORT if has_report else None}
    pages = [(report, [public_report(newest)])] if has_report else []
    save([*pages, (index, [page_of(data, reference(), "league.js")])])
    return index.path


def public_data(view: Overview) -> dict[str, Any]:
    """Return what anyone may know: aliases and results, in an order that tells nothing."""
    rows = [_public(one) for one in view.everyone if one.standing]
    return {"runs": view.runs, "standings": sorted(rows, key=lambda row: (row["rank"], row["bot"]))}


def _public(one: Course) -> dict[str, Any]:
    return {
        "bot": one.alias,
        "is_reference": one.status == "reference",
        **{name: getattr(one.standing, name) for name in _PUBLIC},
        "movement": one.movement,
        "ranks": one.ranks,
        "adjusted_scores": one.adjusted_scores,
    }


def public_report(run: LeagueRun) -> str:
    with StoredRun(run.folder) as stored:
        end_at_a_whole_pass(stored)
        return report_page(stored, Audience.everyone(stored, aliases_of(stored)), {})
