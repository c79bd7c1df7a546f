"""The workshop, under the league's contest, and the routes behind its button Hand in."""

from io import BytesIO
from typing import Any

from flask import Blueprint, Response, abort, request
from flask_wtf.csrf import generate_csrf
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import BadRequest

from arena.classroom.guests import has_code
from arena.classroom.records import Member
from arena.commands.submit import findings, verdict_text, what_plays
from arena.file_tree.archives import zipped
from arena.file_tree.names import MAIN_MARKER
from arena.report.pages import WayBack, media_type
from arena.server.api import member_data
from arena.server.arrival import request_began
from arena.server.members import Members
from arena.server.sign_in_pages import member_in_browser
from arena.workshop.handout import Handout, handout_of
from arena.workshop.page import Place
from arena.workshop.pinned_files import OFFLINE_FOLDER
from arena.workshop.site import INDEX, Site, site_of

HAND_IN = "/me/hand-in"

_PLACE = Place("/workshop/", WayBack("/", "League"), HAND_IN)


def workshop_routes(members: Members, offline: bool) -> Blueprint:
    routes = Blueprint("workshop", __name__)

    built: tuple[Handout, Site] | None = None

    def site_for(name: str) -> Site:
        """Each visit looks whether the teacher has edited the contest or its starter."""
        nonlocal built
        if built is None or name == INDEX:
            handout = handout_of(members.contest)
            if built is None or built[0] != handout:
                built = handout, site_of(handout, offline, _PLACE)
        return built[1]

    @routes.get("/workshop")
    @routes.get("/workshop/")
    @routes.get("/workshop/<path:name>")
    def file(name: str = INDEX) -> Response:
        site = site_for(name)
        if name not in site.files:
            abort(404)
        response = Response(site.files[name], mimetype=media_type(name))
        if name == INDEX:
            response.headers["Content-Security-Policy"] = f"{site.policy}; frame-ancestors 'none'"
        if name.startswith(f"{OFFLINE_FOLDER}/"):  # Its address holds its version.
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        else:
            response.headers["Cache-Control"] = "no-cache"
            response.add_etag()
            response.make_conditional(request)
        return response

    def signed_in() -> Member:
        member = member_in_browser(members.league)
        return member or abort(403, "You are not signed in. Sign in, and press Hand in again.")

    @routes.get(HAND_IN)
    def who() -> dict[str, Any]:
        if member := member_in_browser(members.league):
            return {"name": member.name, "csrf_token": generate_csrf()}
        return {"can_join": True} if has_code(members.league.folder) else {}

    @routes.post(HAND_IN)
    def hand_in() -> dict[str, Any]:
        member, code = signed_in(), request.files.get("file")
        if code is None:
            raise BadRequest("No code came. Open the workshop again, and press Hand in.")
        upload = _with_helpers(code, handout_of(members.contest))
        return {"version": members.upload(member, upload, request_began(), by_a_click=True).version}

    @routes.get(f"{HAND_IN}/<int:number>")
    def trial(number: int) -> dict[str, Any]:
        me = member_data(members, signed_in())
        if not 1 <= number <= len(me["versions"]):
            abort(404, f"You have no version {number}.")
        version = me["versions"][number - 1]
        is_waiting = version["status"] == "waiting"
        return {
            "is_waiting": is_waiting,
            "loads": version["loads"],
            "plays": me["version"] == number,
            "problems": len(version["problems"]),
            "days_late": version["days_late"],
            "findings": "" if is_waiting else f"{findings(version)}\n{what_plays(me, number)}",
            "awaits_verdict": version["awaits_verdict"],
            "verdict": version["verdict"],
            "verdict_text": verdict_text(version),
        }

    return routes


def _with_helpers(code: FileStorage, handout: Handout) -> FileStorage:
    """Add the starter's other files to the editor's one, as the workshop's own games do."""
    if not handout.helpers:
        return FileStorage(code.stream, handout.main)
    files = handout.bot_with(code.read()) | {MAIN_MARKER: handout.main.encode()}
    return FileStorage(BytesIO(zipped(sorted(files.items()), dated=False)), "bot.zip")
