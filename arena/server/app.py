"""The web application: its settings, its headers, and how it words a refusal."""

import select
import socket
from ipaddress import ip_address
from typing import Any

from flask import Flask, Response, jsonify, make_response, render_template, request
from flask.json.provider import DefaultJSONProvider
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFError
from waitress.server import create_server
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    RequestEntityTooLarge,
    ServiceUnavailable,
)

from arena.classroom.league import League
from arena.classroom.tokens import cookie_secret
from arena.errors import ArenaError, UsageError
from arena.server import limits
from arena.server.api import api_routes
from arena.server.arrival import note_first_bytes
from arena.server.downloads import download_routes
from arena.server.forms import protect_forms
from arena.server.member_pages import member_routes
from arena.server.members import Members, too_large
from arena.server.processes import log
from arena.server.public_pages import public_routes
from arena.server.sign_in_pages import sign_in_routes
from arena.server.standings import StandingsCache
from arena.server.workshop_pages import HAND_IN, workshop_routes
from arena.system.cores import open_files_allowed

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_FORM_BYTES = 2**16
"""The room for what a form adds to its uploaded file."""


class _NoRoom(HTTPException):
    code = 507
    description = (
        "The server could not store this, and nothing was changed. Its disk may be full. "
        "Tell your teacher, and try again later."
    )


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


class _Json(DefaultJSONProvider):
    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        try:
            return super().loads(s, **kwargs)
        except RecursionError:  # Flask takes only a ValueError as the sender's mistake.
            raise ValueError("The JSON is nested too deeply.") from None


def create_app(league: League, offline: bool = False) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.session_interface = _Cookies()
    app.json = _Json(app)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.config.update(
        SECRET_KEY=cookie_secret(league.folder),
        # A browser shares cookies among a host's ports, and each may have a league.
        SESSION_COOKIE_NAME=f"arena-{league.id}",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=limits.UPLOAD_BYTES + _FORM_BYTES,
    )
    members = Members(league)
    standings = StandingsCache(members)
    app.register_blueprint(api := api_routes(members, standings))
    app.register_blueprint(public_routes(members, standings))
    app.register_blueprint(download_routes(members))
    app.register_blueprint(sign_in_routes(members))
    app.register_blueprint(member_routes(members, standings))
    app.register_blueprint(workshop_routes(members, offline))
    protect_forms(app, exempt=api)  # The API takes no cookie.
    app.after_request(_with_headers)
    for kind in (HTTPException, ArenaError, OSError):
        app.register_error_handler(kind, _refuse)
    return app


def answer_requests(league: League, listener: socket.socket, offline: bool) -> None:
    has_poll = hasattr(select, "poll")
    is_for_a_proxy = ip_address(listener.getsockname()[0]).is_loopback
    server = create_server(
        create_app(league, offline),
        sockets=[listener],
        threads=8,
        # Waitress's main loop spins while a request's thread sends. So that loop sends it all.
        send_bytes=2**20,
        asyncore_use_poll=has_poll,
        connection_limit=min(open_files_allowed() // 2, 1000) if has_poll else 500,
        channel_timeout=limits.PROXY_IDLE_SECONDS if is_for_a_proxy else limits.IDLE_SECONDS,
        cleanup_interval=10,
        # Up to here a body is read, so that its sender sees our refusal and not a broken line.
        max_request_body_size=4 * limits.UPLOAD_BYTES + _FORM_BYTES,
        trusted_proxy="127.0.0.1",
        trusted_proxy_headers="x-forwarded-for x-forwarded-proto",
        ident="arena",
    )
    note_first_bytes(server)
    server.run()


def _with_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def _refuse(error: Exception) -> Response:
    refusal = _as_refusal(error)
    if request.path.startswith(("/api/", HAND_IN)):
        response = jsonify(error=refusal.description)
    else:
        response = make_response(render_template("refusal.html", refusal=refusal))
    response.status_code = refusal.code or 500
    response.headers.extend(pair for pair in refusal.get_headers() if pair[0] != "Content-Type")
    return response


def _as_refusal(error: Exception) -> HTTPException:
    if isinstance(error, CSRFError):
        return BadRequest(
            "This page is out of date, so nothing was changed. Somebody may have signed in or out "
            "in this browser. Open the page again."
        )
    if isinstance(error, RequestEntityTooLarge) and error.description == type(error).description:
        return too_large()
    if isinstance(error, HTTPException):
        return error
    log.error("A request failed. %s", error)  # It may name a path, so only the teacher sees it.
    if request.method == "POST" and not isinstance(error, UsageError):
        return _NoRoom()
    return ServiceUnavailable("The league cannot be read just now. Tell your teacher.")
