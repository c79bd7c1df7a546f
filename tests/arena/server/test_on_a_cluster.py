"""The server's runs on a real scheduler and worker, on loopback."""

import socket

import pytest

from arena.classroom.runs import league_runs
from tests.arena.league.conftest import settle
from tests.arena.server.conftest import bot
from tests.arena.tournament.test_cluster import lab  # noqa: F401
from tests.conftest import until

pytestmark = pytest.mark.slow


def test_a_run_waits_for_the_cluster_and_trials_do_not(club, serving, lab):  # noqa: F811
    settle(club.league, club.league.receive(club.ada, "bot.py", bot()))
    with serving("--scheduler", lab.address) as server:
        assert any("no worker yet" in line for line in server.process.stderr)
        server.client(club.bob_token).upload("bot.py", bot())
        until(lambda: club.statuses(club.bob) == ["ready"])
        assert league_runs(club.league) == []
        lab.worker("first")
        until(lambda: len(server.standings()["standings"]) == 3)
    for run in league_runs(club.league):
        assert f"{socket.gethostname()}:" in (run.folder / "run.log").read_text()


def test_an_address_that_is_none_is_refused_at_the_start(club, desk):
    said = desk.arena("serve", "L", "--sandbox", "off", "--scheduler", "nowhere", status=2)
    assert "a host and a port" in said.stderr
