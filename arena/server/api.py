"""The routes under /api, for `arena submit` and for scripts."""

from typing import Any

from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest

from arena.classroom.records import Member, Version
from arena.records.teacher_notes import without_teacher_notes
from arena.server.arrival import request_began
from arena.server.members import Members
from arena.server.standings import StandingsCache


def api_routes(members: Members, standings: StandingsCache) -> Blueprint:
    routes = Blueprint("api", __name__, url_prefix="/api")

    def caller() -> Member:
        given = request.authorization
        token = given.token if given and given.type == "bearer" else ""
        return members.with_token(token or "", request.remote_addr)

    @routes.get("/standings")
    def public_standings() -> Response:
        return Response(standings.now().json, mimetype="application/json")

    @routes.post("/bots")
    def upload() -> tuple[dict[str, Any], int]:
        member = caller()
        file, commit = request.files.get("file"), request.form.get("commit", "")
        version = members.upload(member, file, request_began(), commit)
        return _version_data(version, members.history(member).days_by_version()), 202

    @routes.get("/me")
    def me() -> dict[str, Any]:
        return member_data(members, caller())

    @routes.post("/me")
    def change() -> dict[str, Any]:
        member = caller()
        match request.get_json(silent=True):
            case {"alias": str(alias), **rest} if not rest:
                members.choose_alias(member, alias)
            case {"version": int(version), **rest} if not (rest or isinstance(version, bool)):
                members.go_back(member, version)
            case _:
                raise BadRequest('Send JSON: either {"alias": "Wise Owl"} or {"version": 2}.')
        return me()

    return routes


def member_data(members: Members, member: Member) -> dict[str, Any]:
    history = members.history(member)
    days_late = history.days_by_version()
    versions = [_version_data(version, days_late) for version in members.league.versions(member)]
    return {"alias": member.alias, "version": history.playing_version, "versions": versions}


def _version_data(version: Version, days_late: dict[int, int]) -> dict[str, Any]:
    return {
        "version": version.version,
        "status": version.status,
        "problems": version.problems,
        "notes": without_teacher_notes(version.notes),
        "added": version.added,
        "days_late": days_late.get(version.version, 0),
        "trial": version.trial and version.trial._asdict(),
        "reason_kind": version.reason_kind,
    }
