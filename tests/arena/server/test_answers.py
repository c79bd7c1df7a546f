"""What a member hears of an upload: its stages, its verdict, and its place."""

from io import BytesIO

import pytest

from arena.classroom import trials
from arena.commands.submit import versions_table, what_plays
from arena.records.trials import Verdict
from arena.server import limits
from tests.arena.commands.pages import data_of
from tests.arena.league.conftest import settle
from tests.arena.server.conftest import bot
from tests.arena.server.test_app import ada, app, make_pages, ready, run  # noqa: F401

# ruff: noqa: F811


def test_the_api_gains_each_stage_and_ready_still_means_that_points_are_in(club, ada):
    def newest():
        me = ada.get("/api/me").json
        it = me["versions"][-1]
        return it["status"], it["loads"], bool(it["trial"]), it["verdict"], me["version"]

    def version():
        return club.league.versions(club.ada)[-1]

    ready(club, club.ada, bot(3))
    assert ada.upload(bot(4)).json["loads"] is None
    assert newest() == ("waiting", None, False, None, 1)
    trials.pass_stage(club.league, version())
    assert newest() == ("waiting", True, False, None, 1)
    assert "it loads, and waits" in ada.get("/me").text
    settle(club.league, version())
    assert newest() == ("ready", True, True, None, 2)
    assert ada.get("/me").text.count("The verdict is coming") == 1
    trials.keep_verdict(club.league, version(), Verdict("better", 1, 48, 2.5, 1.0, 4.0))
    assert newest() == ("ready", True, True, "better", 2)
    for text in (ada.get("/me").text, versions_table(ada.get("/api/me").json)):
        assert "Better than version 1, by 2.5 points a game." in text
        assert "to come" not in text


def test_a_version_that_forfeits_plays_when_its_member_says_so(club, ada):
    ready(club, club.ada, bot(3))
    ready(club, club.ada, bot(4), forfeits=40)
    page = ada.get("/me").text
    for said in ("does not finish most", "Version 1 goes on playing", "forfeited 40 of 60 games"):
        assert said in page
    assert "only if you choose it" in what_plays(ada.get("/api/me").json, 2)
    assert ada.client.post("/api/me", json={"version": 2}, headers=ada.headers).json["version"] == 2
    assert "does not finish most" not in ada.get("/me").text


def test_a_bot_that_plays_with_a_problem_is_not_shown_as_fine(club, ada):
    ready(club, club.ada, bot(), said="NameError: chanse")
    page = ada.get("/me").text
    assert "plays, but it has a problem" in page
    assert "Press Check in the workshop" in page


def test_a_double_click_stores_one_version(club, ada, monkeypatch):
    def click(source):
        ada.post("/me/upload", file=(BytesIO(source), "bot.py"))
        return len(club.statuses(club.ada))

    assert [click(bot(limit)) for limit in (3, 3, 4, 3)] == [1, 1, 2, 3]
    assert ada.upload(bot(3)).json["version"] == 4, "a script means what it sends"
    monkeypatch.setattr(limits, "DOUBLE_CLICK_SECONDS", -1)
    assert click(bot(3)) == 5


@pytest.mark.slow
def test_a_place_and_a_feedback_page_say_their_version(club, ada):
    assert ada.get("/api/me").json["standing"] is None
    ready(club, club.ada, bot(3))
    assert ada.get("/api/me").json["standing"] == {"place": 1, "of": 1, "run": None, "version": 1}
    assert "by trial, for version 1" in ada.get("/me").text
    rank = next(row.rank for row in run(club).standings if row.bot == club.ada.name)
    ready(club, club.ada, bot(4))
    expected = {"place": rank, "of": 2, "run": "run-1", "version": 1}
    assert ada.get("/api/me").json["standing"] == expected
    for said in ("in run-1, for version 1", "Version 2 has no rank yet"):
        assert said in ada.get("/me").text
    ada.get("/me/feedback", follow_redirects=True)
    make_pages(club)
    assert data_of(ada.get("/me/feedback", follow_redirects=True).text)["occasion"]["version"] == 1
    assert "version" not in ada.get("/api/standings").text, "a count of hand-ins can tell who it is"
