"""A member's own pages. Who that is comes from the cookie alone, never from an address."""

from functools import partial
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from arena.classroom.records import Member
from arena.records.teacher_notes import without_teacher_notes
from arena.report.redaction import without_paths
from arena.server import limits
from arena.server.api import awaits_verdict
from arena.server.arrival import request_began
from arena.server.built_pages import FEEDBACK_POLICY, BuiltPages
from arena.server.closing import closing_of
from arena.server.members import Members, too_large
from arena.server.progress_plot import progress_plot
from arena.server.public_pages import built_page
from arena.server.sign_in_pages import member_in_browser
from arena.server.standings import StandingsCache

_VERSIONS_SHOWN = 20


def member_routes(members: Members, standings: StandingsCache) -> Blueprint:
    routes, pages = Blueprint("member", __name__), BuiltPages(members.league)

    def signed_in() -> Member:
        return member_in_browser(members.league) or abort(redirect(url_for("sign_in.form"), 303))

    def to_own_page(news: str = "") -> Response:
        if news:
            flash(news)
        return redirect(url_for(".me"), 303)

    def facts(member: Member) -> dict[str, Any]:
        versions, newest = members.league.versions(member), standings.now()
        history = members.history(member)
        hidden = 0 if "all" in request.args else len(versions) - _VERSIONS_SHOWN
        listed = [
            version
            for version in versions
            if version.version > hidden or version.version == history.version
        ]
        return {
            "member": member,
            "playing": history.playing_version,
            "explanation": members.explanation(history),
            "too_late": history.versions_too_late(),
            "days_late": history.days_by_version(),
            "closing": closing_of(members.contest, member.extension),
            "versions": listed[::-1],
            "without_teacher_notes": without_teacher_notes,
            "without_paths": without_paths,
            "count": len(versions),
            "plot": progress_plot(versions),
            "awaits_verdict": partial(awaits_verdict, history),
            "place": newest.place_of(member),
            "placings": newest.league.placings.get(member.number),
            "why_closed": members.why_closed(member),
            "most_bytes": limits.UPLOAD_BYTES,
            "too_large": too_large().description,
        }

    @routes.get("/me")
    def me() -> str:
        return render_template("me.html", **facts(signed_in()))

    @routes.get("/live/me")
    def live_versions() -> str:
        return render_template("me_live.html", **facts(signed_in()))

    @routes.post("/me/upload")
    def upload() -> Response:
        file = request.files.get("file")
        version = members.upload(signed_in(), file, request_began(), by_a_click=True)
        return to_own_page(f"Version {version.version} is stored.")

    @routes.post("/me/alias")
    def alias() -> Response:
        members.choose_alias(signed_in(), request.form.get("alias", ""))
        return to_own_page("Your alias is changed.")

    @routes.post("/me/version")
    def go_back() -> Response:
        version = request.form.get("version", 0, type=int)
        members.go_back(signed_in(), version)
        return to_own_page(f"Version {version} plays from the next run on.")

    @routes.get("/me/feedback")
    def feedback() -> Response:
        member = signed_in()
        runs = {run.name: run for run in pages.runs_of(member.number)}
        if not runs:
            if members.history(member).plays:
                abort(404, "There is no feedback just now. It comes after your bot's next run.")
            return to_own_page("There is no feedback, because you have no bot that plays.")
        if (run := runs.get(request.args.get("run", ""))) is None:
            # The address names the run, so that a newer one does not prolong the wait.
            return redirect(url_for(".feedback", run=list(runs)[-1]), 303)
        pages.ask_for(page := pages.feedback(run, member))
        response = built_page(page, FEEDBACK_POLICY)
        response.headers["Cache-Control"] = "no-store"
        return response

    return routes
