"""The standings of a large league, old reports, and what a newcomer downloads."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from arena.classroom import guests
from arena.classroom.runs import drop_old_games
from arena.league.play import play
from arena.server.wheel import WHEEL
from arena.tournament.contest import read_contest
from tests.arena.server.conftest import bot
from tests.arena.server.test_app import MARKUP, Visitor, ada, app, make_pages, ready  # noqa: F401

# ruff: noqa: F811


def rows_on(page):
    return re.findall(r'<td class="rank">(\d+)</td>\s*<td class="name">.*?<bdi>(.+?)<', page.text)


def test_the_standings_are_paged_and_searched(app, club, monkeypatch):
    monkeypatch.setattr("arena.server.standings.ROWS_ON_A_PAGE", 3)
    ready(club, club.ada, bot())
    play(club.league, trusted=True, jobs=1)
    code, visitor = club.open_code(), Visitor(app)
    for alias, points in (("Owl C", 30), ("Émile", 50), ("Owl B", 30), ("Owl A", 20)):
        guest, _ = guests.join(club.league.folder, code, "Zoe")
        club.league.choose_alias(guest, alias)
        ready(club, guest, bot(), points=points)
    first = visitor.get("/")
    assert {alias for _, alias in rows_on(first)[:2]} == {club.ada.alias, "house"}
    assert rows_on(first)[2:] == [("3", "Émile")]
    assert "Émile</bdi> <small>by trial" in first.text
    assert 'href="/?page=2">Next' in first.text
    owls = [("4", "Owl B"), ("4", "Owl C"), ("6", "Owl A")]
    for query in ("page=2", "page=99", "search=OWL+", "search=owl&page=x"):
        assert rows_on(visitor.get(f"/?{query}")) == owls
        live = re.search(r'data-live="(.+?)"', visitor.get(f"/?{query}").text)[1]
        assert rows_on(visitor.get(live)) == owls
    assert rows_on(visitor.get("/?search=emile")) == [("3", "Émile")]
    for search in ("Zoe", "Lovelace", MARKUP):
        page = visitor.get("/", query_string={"search": search})
        assert (rows_on(page), "No bot has" in page.text, MARKUP in page.text) == ([], True, False)
    data = visitor.get("/api/standings").json
    assert (len(data["standings"]), len(data["by_trial"])) == (2, 4)


@pytest.mark.slow
def test_a_link_to_a_replay_lasts_as_long_as_the_games(club, ada):
    ready(club, club.ada, bot())
    play(club.league, "week 1", trusted=True, jobs=1)
    play(club.league, by_server=True, trusted=True, jobs=1)
    assert ada.get("/report").location == "/report/run-2"
    assert 'href="/report/run-2#/bot/house"' in ada.get("/").text
    ada.get("/report/run-2")
    make_pages(club)
    before = ada.get("/report/run-2").text
    guests.join(club.league.folder, club.open_code(), "Zoe")
    play(club.league, by_server=True, trusted=True, jobs=1)
    assert ada.get("/report/week 1").status_code == 202
    make_pages(club)
    assert ada.get("/report/run-2").text == before
    drop_old_games(club.league, keep=1)
    statuses = [ada.get(f"/report/{name}").status_code for name in ("week 1", "run-2", "..", "x")]
    assert statuses == [200, 404, 404, 404]


def test_the_contest_file_names_no_file_that_a_member_lacks(club, ada, desk):
    for name in ("start.py", "baseline.py"):
        desk.write(f"L/{name}", bot())
    club.set(
        'starter = "start.py"\nagainst = ["baseline.py", "investor"]\n'
        '[grades]\nbeats = { house = 70, "baseline.py" = 80 }'
    )
    served = read_contest(desk.write("home/contest.toml", ada.get("/contest.toml").text))
    assert served.paths == ["house", "investor", "house"]


@pytest.mark.slow
def test_the_wheel_installs_and_plays(ada, desk):
    Path(WHEEL).write_bytes(ada.get(f"/{WHEEL}").data)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--no-compile", "--target", "site", WHEEL], check=True)
    script = "import arena; print(arena.__file__, arena.check('house', games=2, trusted=True).ok)"
    said = subprocess.check_output([sys.executable, "-c", script], cwd="site", text=True)
    assert said.split() == [str(Path("site/arena/__init__.py").resolve()), "True"]
    assert list(Path("site").glob("*/arena*"))
