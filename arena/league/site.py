"""`arena league site`: static pages that show everyone under an alias."""

from pathlib import Path
from typing import Any

from arena.errors import ArenaError, UsageError
from arena.league.runs import LeagueRun, league_runs
from arena.league.show import Course, Overview, overview
from arena.league.store import League
from arena.report.aliases import Person, aliases_of
from arena.report.pages import page_of, report_page
from arena.report.privacy import Privacy
from arena.saving import save
from arena.store import layout
from arena.store.reader import StoredRun
from engine.reference import reference

INDEX = "index.html"

_PUBLIC = ("rank", "rank_low", "rank_high", "rating", "games", "win_rate", "adjusted_score")


def write_site(league: League, folder: Path) -> Path:
    """Write the standings and the newest run's report. Returns the first page's path."""
    if league.folder.resolve().is_relative_to(folder.resolve()) or (folder / layout.STORE).exists():
        raise UsageError(
            f"{folder} holds real names and code, and must not be posted. Choose another -o."
        )
    view = overview(league)
    if not view.runs:
        raise ArenaError(f"{league.folder} has no finished run. Use `arena league run` first.")
    [newest] = (run for run in league_runs(league) if run.name == view.runs[-1])
    has_report = (newest.folder / layout.STORE).exists()
    folder.mkdir(parents=True, exist_ok=True)
    if has_report:
        save([public_report(league, newest)], folder / layout.REPORT)
    data = {**public_data(view), "report": layout.REPORT if has_report else None}
    save([page_of(data, reference(), "league.js")], folder / INDEX)
    return folder / INDEX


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


def public_report(league: League, run: LeagueRun) -> str:
    with StoredRun(run.folder) as stored:
        return report_page(stored, Privacy(stored, todays_aliases(league, run, stored)), {})


def todays_aliases(league: League, run: LeagueRun, stored: StoredRun) -> dict[Person, str]:
    """Give a run's people today's aliases: a member may have chosen another since."""
    today = {one.number: one.alias for one in league.members()}
    return {
        who: today[run.field[who.name].member] if who.name in run.field else alias
        for who, alias in aliases_of(stored).items()
    }
