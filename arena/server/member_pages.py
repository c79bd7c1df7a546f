"""A member's own pages. Who that is comes from the cookie alone, never from an address."""

from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from arena.classroom.records import Member
from arena.records.teacher_notes import without_teacher_notes
from arena.report.redaction import without_paths
from arena.server import limits
from arena.server.arrival import request_began
from arena.server.built_pages import FEEDBACK_POLICY, BuiltPages
from arena.server.closing import closing_of
from arena.server.members import Members, too_large
from arena.server.progress_plot import progress_plot
from arena.server.public_pages import built_page
from arena.server.standings import StandingsCache

_VERSIONS_SHOWN = 20


def member_routes(members: Members, standings: StandingsCache) -> Blueprint:
    routes, pages = Blueprint("member", __name__), BuiltPages(members.league)

    def signed_in() -> Member:
        member = members.with_key(session.get("key", ""))
        return member or abort(redirect(url_for(".sign_in_form"), 303))

    def to_own_page(news: str = "") -> Response:
        if news:
            flash(news)
        return redirect(url_for(".me"), 303)

    def facts(member: Member) -> dict[str, Any]:
        versions, newest = members.league.versions(member), standings.now().data
        rows = newest["standings"]
        own_rows = (row for row in rows if row["bot"] == member.alias and not row["is_reference"])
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
            "standing": next(own_rows, None),
            "field": len(rows),
            "run": newest["run"],
            "why_closed": members.why_closed(member),
            "most_bytes": limits.UPLOAD_BYTES,
            "too_large": too_large().description,
        }

    @routes.get("/sign-in")
    def sign_in_form() -> str:
        return render_template("sign_in.html")

    @routes.post("/sign-in")
    def sign_in() -> Response | tuple[str, int]:
        try:
            key = members.sign_in(request.form.get("token", ""), request.remote_addr)
        except HTTPException as refusal:
            return render_template("sign_in.html", refusal=refusal), refusal.code or 401
        members.sign_out(session.get("key", ""))
        session.clear()
        session["key"] = key
        return to_own_page()

    @routes.post("/sign-out")
    def sign_out() -> Response:
        members.sign_out(session.get("key", ""))
        session.clear()
        return redirect(url_for("public.home"), 303)

    @routes.get("/me")
    def me() -> str:
        return render_template("me.html", **facts(signed_in()))

    @routes.get("/live/me")
    def live_versions() -> str:
        return render_template("me_live.html", **facts(signed_in()))

    @routes.post("/me/upload")
    def upload() -> Response:
        version = members.upload(signed_in(), request.files.get("file"), request_began())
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
                abort(404, "There is no feedback yet. It comes after your bot's next run.")
            return to_own_page("There is no feedback, because you have no bot that plays.")
        if (run := runs.get(request.args.get("run", ""))) is None:
            # The address names the run, so that a newer one does not prolong the wait.
            return redirect(url_for(".feedback", run=list(runs)[-1]), 303)
        page = pages.feedback(run, member)
        if not page.exists():
            pages.ask_for(page)
        response = built_page(page, FEEDBACK_POLICY)
        response.headers["Cache-Control"] = "no-store"
        return response

    return routes
