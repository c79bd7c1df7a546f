"""The deadline, on the server."""

import json
import socket
import time
from datetime import datetime, timedelta, timezone

import pytest

from arena.classroom import decisions
from arena.server import limits
from tests.arena.server.conftest import bot
from tests.arena.server.test_app import Visitor, ada, app, ready  # noqa: F401

LATE = "[grades]\nlate = { days = 3, per_day = 10 }"


def due(club, more="", **ago):
    """Set a deadline that is not on the minute, so that it ends with its second."""
    deadline = (datetime.now(timezone.utc) - timedelta(**ago)).replace(microsecond=0)
    deadline += timedelta(seconds=not deadline.second)
    club.set(f"deadline = {deadline.isoformat()}\n{more}")
    return deadline


def test_late_uploads_are_taken_for_the_contests_days_and_say_so(club, ada):  # noqa: F811
    due(club, hours=30)
    assert ada.upload().status_code == 403
    due(club, LATE, hours=30)
    assert ada.upload().json["days_late"] == 2
    page = ada.get("/me").text
    assert "2 days late" in page
    assert "costs 10 points" in page
    due(club, LATE + "\n", hours=73)
    assert ada.upload().status_code == 403
    assert "Uploads closed" in ada.get("/").text


def test_an_extension_opens_the_server_for_one_member(app, club, ada):  # noqa: F811
    deadline = due(club, hours=30)
    decisions.extend(club.league, club.ada, deadline + timedelta(days=2), "ill")
    assert ada.upload().json["days_late"] == 0
    assert "Your deadline" in ada.get("/me").text
    assert Visitor(app, club.bob_token).upload().status_code == 403


def test_a_member_cannot_go_back_to_what_came_too_late(club, ada):  # noqa: F811
    deadline = due(club, LATE, days=9)
    club.league.receive(club.ada, "bot.py", bot(), deadline)
    due(club, LATE + "\n", days=-1)
    assert "too late" in ada.client.post("/api/me", json={"version": 1}, headers=ada.headers).text


def test_the_grace_is_short_whatever_a_request_claims(club, ada):  # noqa: F811
    due(club, seconds=limits.GRACE_SECONDS + 5)
    ada.headers["Arena-Began"] = "0"
    assert ada.upload().status_code == 403


@pytest.mark.slow
def test_an_upload_that_began_in_time_is_in_time(club, serving):
    body = (
        b'--x\r\nContent-Disposition: form-data; name="file"; filename="b.py"\r\n\r\n#\r\n--x--\r\n'
    )
    head = (
        f"POST /api/bots HTTP/1.0\r\nAuthorization: Bearer {club.ada_token}\r\nArena-Began: 0\r\n"
        f"Content-Type: multipart/form-data; boundary=x\r\nContent-Length: {len(body)}\r\n\r\n"
    )

    def upload(port, meanwhile):
        with socket.create_connection(("127.0.0.1", int(port))) as connection:
            connection.sendall(head.encode())
            meanwhile()
            connection.sendall(body)
            return json.loads(connection.makefile("rb").read().partition(b"\r\n\r\n")[2])

    with serving() as server:

        def the_deadline_passes():
            server.standings()  # Once this is answered, the upload's headers have been read.
            due(club)
            time.sleep(2.1)

        assert upload(server.port, the_deadline_passes)["days_late"] == 0
        assert "deadline has passed" in upload(server.port, lambda: None)["error"]
