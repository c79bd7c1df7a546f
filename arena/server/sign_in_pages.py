"""Joining, and signing in and out. A browser's cookie holds a key, and never the token."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from arena.classroom import tokens
from arena.classroom.guests import LONGEST_GIVEN_NAME
from arena.classroom.league import League
from arena.classroom.records import Member
from arena.server import limits
from arena.server.members import Members


def member_in_browser(league: League) -> Member | None:
    return tokens.signed_in_with(league.folder, session["key"]) if "key" in session else None


def sign_in_routes(members: Members) -> Blueprint:
    routes, folder = Blueprint("sign_in", __name__), members.league.folder

    def end_session() -> None:
        """Sign out, and end the forms' token, so no open page acts as whoever signs in next."""
        if "key" in session:
            tokens.sign_out(folder, session["key"])
        session.clear()

    def begin_session(token: str) -> None:
        end_session()
        session["key"] = tokens.sign_in(folder, token, limits.BROWSERS)

    @routes.get("/sign-in")
    def form() -> str:
        return render_template("sign_in.html")

    @routes.post("/sign-in")
    def sign_in() -> Response | tuple[str, int]:
        try:
            members.with_token(token := request.form.get("token", ""), request.remote_addr)
        except HTTPException as refusal:
            return render_template("sign_in.html", refusal=refusal), refusal.code or 401
        begin_session(token)
        return redirect(url_for("member.me"), 303)

    @routes.post("/sign-out")
    def sign_out() -> Response:
        end_session()
        return redirect(url_for("public.home"), 303)

    @routes.get("/join")
    def join_form(refusal: HTTPException | None = None) -> str:
        member, longest = member_in_browser(members.league), LONGEST_GIVEN_NAME
        return render_template("join.html", refusal=refusal, member=member, longest=longest)

    @routes.post("/join")
    def join() -> tuple[str, int]:
        code, name = (request.form.get(field, "") for field in ("code", "name"))
        try:
            member, token = members.join(code, name, request.remote_addr)
        except HTTPException as refusal:
            return join_form(refusal), refusal.code or 403
        begin_session(token)
        return render_template("joined.html", member=member, token=token), 201

    return routes
