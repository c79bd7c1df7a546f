"""The pages that anyone may see: standings, rules and replays."""

from functools import partial
from pathlib import Path
from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from werkzeug import Response as BareResponse
from werkzeug.http import generate_etag

import arena.report
from arena.classroom.guests import has_code
from arena.classroom.runs import run_called
from arena.commands.rules import rule_sheet
from arena.league.lineup import places_by_trial, places_in
from arena.report.pages import media_type
from arena.server import limits
from arena.server.built_pages import REPORT_POLICY, BuiltPages, has_pages
from arena.server.closing import closing_of
from arena.server.downloads import USUAL_STARTER
from arena.server.members import Members
from arena.server.standings import StandingsCache
from arena.server.wheel import WHEEL

_REPORT = Path(arena.report.__file__).parent
_LONGEST_SEARCH = 60
_FROM_THE_REPORT = {
    "base.css": "styles/base.css",
    "report.css": "styles/report.css",
    "tables.css": "styles/tables.css",
    "league.css": "styles/league/league.css",
    "feedback.css": "styles/feedback/feedback.css",
    "theme.js": "scripts/theme.js",
}


def public_routes(members: Members, standings: StandingsCache) -> Blueprint:
    routes, league = Blueprint("public", __name__), members.league

    @routes.app_context_processor
    def for_every_page() -> dict[str, Any]:
        return {
            "closing": closing_of(members.contest),
            "can_join": partial(has_code, league.folder),
        }

    def standings_page(template: str) -> Response:
        """Send a page of standings, which is the same for everyone."""
        current, search = standings.now(), request.args.get("search", "").strip()[:_LONGEST_SEARCH]
        data = current.page(search, request.args.get("page", 1, type=int))
        key = (template, closing_of(members.contest), data["page"])
        kept = {} if search else current.pages  # Anyone could fill the memory with searches.
        if key not in kept:
            page = render_template(template, **data).encode()
            kept[key] = page, generate_etag(page)
        page, etag = kept[key]
        response = Response(page, headers={"Cache-Control": "no-cache"}, mimetype="text/html")
        response.set_etag(etag)
        response.make_conditional(request)
        return response

    @routes.get("/")
    def home() -> Response:
        return standings_page("standings.html")

    @routes.get("/live/standings")
    def live_standings() -> Response:
        return standings_page("standings_live.html")

    @routes.get("/rules")
    def rules() -> str:
        contest = members.contest
        return render_template(
            "rules.html",
            settings=(settings := contest.settings()),
            sheet=rule_sheet(settings.rules),
            limits=limits,
            top=(places := places_in(contest)),
            challengers=places_by_trial(places),
            wheel=WHEEL,
            starter=Path(contest.starters[-1]).name if contest.starters else USUAL_STARTER,
        )

    @routes.get("/report")
    def newest_report() -> BareResponse:
        if (run := standings.now().data["run"]) is None:
            abort(404, "There are no replays yet. They come with the next run.")
        return redirect(url_for(".report", run=run))

    @routes.get("/report/<run>")
    def report(run: str) -> Response:
        found, pages = run_called(league, run), BuiltPages(league)
        if found is None or not has_pages(found):
            abort(404, "The games of that run are not kept. The standings lead to the newest.")
        pages.ask_for(page := pages.report(found))
        return built_page(page, REPORT_POLICY)

    @routes.get("/look/<name>")
    def look(name: str) -> Response:
        if name in _FROM_THE_REPORT:
            file = _REPORT / _FROM_THE_REPORT[name]
        elif name in ("server.css", "server.js"):
            file = Path(__file__).with_name("look") / name
        else:
            abort(404)
        return send_file(file, media_type(name))

    return routes


def built_page(file: Path, policy: str) -> Response:
    """Send a page that a job writes, or one that waits for it."""
    if not file.exists():
        return make_response(render_template("waiting.html"), 202)
    response = send_file(file, "text/html")
    response.headers["Content-Security-Policy"] = f"{policy}; frame-ancestors 'none'"
    return response
