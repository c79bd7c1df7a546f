"""The pages that anyone may see: standings, rules, downloads and replays."""

from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import tomli_w
from flask import Blueprint, Response, abort, make_response, render_template, request, send_file
from werkzeug.http import generate_etag

import arena.entries
import arena.report
from arena.classroom.league import League
from arena.classroom.runs import edition_of
from arena.commands.rules import rule_sheet
from arena.report.pages import media_type
from arena.server import limits
from arena.server.built_pages import REPORT_POLICY, BuiltPages
from arena.server.closing import closing_of
from arena.server.members import Members
from arena.server.standings import StandingsCache

_REPORT = Path(arena.report.__file__).parent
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
    def deadline() -> dict[str, Any]:
        return {"closing": closing_of(members.contest)}

    def standings_page(template: str) -> Response:
        """Send a page of standings, which is the same for everyone."""
        current, key = standings.now(), (template, closing_of(members.contest))
        if key not in current.pages:
            page = render_template(template, **current.data).encode()
            current.pages[key] = page, generate_etag(page)
        page, etag = current.pages[key]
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
        settings = members.contest.settings()
        sheet = rule_sheet(settings.rules)
        return render_template("rules.html", settings=settings, sheet=sheet, limits=limits)

    @routes.get("/contest.toml")
    def contest_file() -> Response:
        return _download(tomli_w.dumps(members.contest.table).encode(), league.contest_file.name)

    @routes.get("/starter")
    def starter() -> Response:
        if not members.contest.starters:
            usual = Path(arena.entries.__file__).with_name("starter.py.txt")
            return _download(usual.read_bytes(), "my_bot.py")
        path = Path(members.contest.starters[-1])
        if path.is_dir():
            return _download(_zipped(path, league), f"{path.name}.zip")
        return _download(path.read_bytes(), path.name)

    @routes.get("/report")
    def report() -> Response:
        if (page := BuiltPages(league).report(edition_of(league))) is None:
            abort(404, "There are no replays yet. They come with the next run.")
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


def _download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), "application/octet-stream", True, name)


def _zipped(folder: Path, league: League) -> bytes:
    if league.folder.resolve().is_relative_to(folder.resolve()):
        abort(404, "The starter's folder holds the league, so it cannot be handed out.")
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(folder.rglob("*")):
            parts = file.relative_to(folder).parts
            if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in parts):
                archive.write(file, file.relative_to(folder.parent))
    return packed.getvalue()
