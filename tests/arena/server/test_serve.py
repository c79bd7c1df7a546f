"""A real server on loopback."""

import signal
import socket
import sys
from contextlib import suppress

import psutil
import pytest

from arena.classroom.runs import league_runs, unfinished_runs
from arena.store.reader import StoredRun
from tests.arena.server.conftest import bot
from tests.conftest import until
from tests.processes import is_running

pytestmark = pytest.mark.slow


def kill(server, how=None):
    """Signal the server alone, and see that all that it started ends with it."""
    family = psutil.Process(server.process.pid).children(recursive=True)
    assert family
    server.process.send_signal(how) if how else server.process.kill()
    until(lambda: not any(map(is_running, family)), 20)
    return server.process.wait()


def test_it_does_not_start_without_the_sandbox(club, desk):
    said = desk.arena("serve", "L", "--port", 0, status=1, env={"QUACKS_ARENA_PORTABLE": "1"})
    assert "--sandbox off" in said.stderr


def test_kills_during_an_upload_a_trial_and_a_run_lose_nothing(club, serving):
    with serving() as server, socket.create_connection(("127.0.0.1", int(server.port))) as line:
        line.sendall(
            f"POST /api/bots HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {club.bob_token}\r\n"
            "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 9999\r\n\r\n--b\r\n"
            'Content-Disposition: form-data; name="file"; filename="a.py"\r\n\r\ndef sh'.encode()
        )
        assert server.client(club.ada_token).upload("bot.py", bot()) == 1
        kill(server)
    assert (club.statuses(club.ada), club.statuses(club.bob)) == (["waiting"], [])

    with serving("--port", server.port) as server:
        jobs = psutil.Process(server.process.pid).children
        until(lambda: any(job.children() for job in jobs()))  # Only the trial has any.
        kill(server)
    assert club.statuses(club.ada) == ["waiting"]

    def stored_games():
        with suppress(Exception), StoredRun(unfinished_runs(club.league)[0].folder) as run:
            return run.total_games

    with serving("--games", 200) as server:
        until(stored_games)
        kill(server)
    assert (club.statuses(club.ada), league_runs(club.league)) == (["ready"], [])

    with serving("--games", 200) as server:
        until(lambda: server.standings()["run"])
        assert [(run.name, run.games) for run in league_runs(club.league)] == [("run-1", 200)]
        if sys.platform != "win32":
            assert kill(server, signal.SIGINT) == 130
            assert "Traceback" not in server.process.stderr.read()


def test_submit_from_a_terminal(club, desk, serving):
    desk.write("mine.py", "from limit import LIMIT\n" + bot("LIMIT").decode())
    desk.write("limit.py", "LIMIT = 4\n")
    desk.write("broken.py", "def should_draw(view)\n    return True\n")
    with serving() as server:
        to, token = ("--to", f"{server.url}/me"), {"QUACKS_ARENA_TOKEN": club.ada_token}
        said = desk.arena("submit", "mine.py", *to, "--alias", "Owl", env=token).stdout
        assert "mine is ready: no fault in 60 games" in said
        assert said.endswith("Version 1 plays, as Owl.\n")
        said = desk.arena("submit", "broken.py", *to, env=token, status=1).stdout
        assert "Version 2 does not load" in said
        assert "broken.py, line 1" in said
        assert said.endswith("Version 1 plays, as Owl.\n")
        desk.write("limit.py", "LIMIT = 0\n")
        said = desk.arena("submit", "mine.py", *to, env=token).stdout
        assert "Worse than version 1, by " in said
        assert said.endswith("Version 3 plays, as Owl.\n")
        wrong = desk.arena("submit", *to, env={"QUACKS_ARENA_TOKEN": "quack_0"}, status=1)
        assert "This token is not valid" in wrong.stderr
        second = desk.arena("serve", "L", "--port", 0, "--sandbox", "off", status=1)
        assert "served already" in second.stderr
        kill(server)
        assert club.ada_token not in server.process.stderr.read()
