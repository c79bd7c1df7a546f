"""The routes under /api, for `arena submit` and for scripts."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest

from arena.classroom.history import History
from arena.classroom.records import Member, Version
from arena.records.teacher_notes import without_teacher_notes
from arena.records.trials import Stage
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

    @routes.post("/join")
    def join() -> tuple[dict[str, str], int]:
        match request.get_json(force=True, silent=True):
            case {"code": str(code), "name": str(name)}:
                member, token = members.join(code, name, request.remote_addr)
                return {"token": token, "alias": member.alias}, 201
        raise BadRequest('Send JSON: {"code": "the class code", "name": "your name"}.')

    @routes.post("/bots")
    def upload() -> tuple[dict[str, Any], int]:
        member = caller()
        file, commit = request.files.get("file"), request.form.get("commit", "")
        version = members.upload(member, file, request_began(), commit)
        return _versions_data([version], members.history(member))[0], 202

    @routes.get("/me")
    def me() -> dict[str, Any]:
        member = caller()
        return {**member_data(members, member), "standing": standings.now().place_of(member)}

    @routes.post("/me")
    def change() -> dict[str, Any]:
        member = caller()
        match request.get_json(force=True, silent=True):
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
    versions = _versions_data(members.league.versions(member), history)
    return {"alias": member.alias, "version": history.playing_version, "versions": versions}


def awaits_verdict(history: History, version: Version) -> bool:
    is_on_trial = version.status == "ready" and version.stage < Stage.DONE
    return is_on_trial and history.version_before(version.version) > 0


def _versions_data(versions: Sequence[Version], history: History) -> list[dict[str, Any]]:
    days_late = history.days_by_version()
    return [
        {
            "version": version.version,
            "status": version.status,
            "problems": version.problems,
            "notes": without_teacher_notes(version.notes),
            "added": version.added,
            "days_late": days_late.get(version.version, 0),
            "reason_kind": version.reason_kind,
            **version.trial_data(),
            "awaits_verdict": awaits_verdict(history, version),
        }
        for version in versions
    ]
