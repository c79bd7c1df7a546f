"""What "My bot" tells a member whose newest work does not play."""

import pytest

from arena.classroom.trials import reject
from arena.commands.submit import findings, verdict_text
from arena.entries.entry import Skipped
from arena.league.add import add
from arena.records.reasons import ReasonKind
from tests.arena.commands.pages import command
from tests.arena.league.conftest import moodle, settle, write_zip
from tests.arena.server.conftest import bot
from tests.arena.server.test_app import ada, app, ready  # noqa: F401
from tests.arena.server.test_late import LATE, due

UPLOAD = "Upload your bot with the form"


def test_a_member_with_no_bot_is_told_to_upload_only_while_they_can(club, ada):  # noqa: F811
    assert UPLOAD in ada.get("/me").text
    assert "no bot that plays" in ada.get("/me/feedback", follow_redirects=True).text
    due(club, days=1)
    page = ada.get("/me").text
    assert UPLOAD not in page
    assert "Uploads are closed. Ask your teacher" in page


def test_a_member_whose_bot_is_fine_is_told_its_place(club, ada):  # noqa: F811
    ready(club, club.ada, bot())
    page = ada.get("/me").text
    assert "What to do" not in page
    assert "by trial, for version 1" in page


@pytest.mark.parametrize(
    ("kind", "said", "step"),
    [
        (ReasonKind.BROKEN, "does not load", "arena check"),
        (ReasonKind.NO_BOT, "cannot be read as a bot", "arena check"),
        (ReasonKind.TOO_SLOW, "is too slow", "do less work"),
        (ReasonKind.UNTRIED, "could not be tried", "do not need to change your bot"),
    ],
)
def test_a_rejected_version_says_what_is_true_of_it(club, ada, kind, said, step):  # noqa: F811
    ready(club, club.ada, bot())
    version = club.league.receive(club.ada, "bot.py", b"x")
    why = "See /home/teacher/<b>x"
    reject(club.league, version, Skipped("bot", why, kind=kind))
    page, me = ada.get("/me").text, ada.get("/api/me").json
    assert step in page
    assert "Version 1 goes on playing" in page
    assert "/home/teacher" not in page
    assert "<b>x" not in page
    for text in (page, findings(me["versions"][1])):
        assert said in text
        assert ("does not load" in text) == (kind is ReasonKind.BROKEN)


def test_a_member_who_is_missing_from_a_download_is_told_which_version_plays(club, ada):  # noqa: F811
    others = {"Bob Stone_2": bot(4), "Cy Cole_3": bot(5)}
    for week in ({"Ada Lovelace_1": bot(3), **others}, others):
        files = moodle({name: source.decode() for name, source in week.items()})
        add(club.league, [write_zip("download.zip", files)], trusted=True, jobs=1)
    page = ada.get("/me").text
    assert "We have no new bot from you" in page
    assert "Version 1 goes on playing" in page


def test_submit_claims_nothing_that_an_older_server_does_not_say():
    version = {"version": 1, "trial": None, "problems": []}
    assert findings(version).startswith("Version 1 cannot play.")
    assert verdict_text(version) == ""


def test_a_version_that_came_too_late_cannot_be_chosen_but_a_new_week_is_open(club, ada):  # noqa: F811
    version = club.league.receive(club.ada, "bot.py", bot(), due(club, LATE, days=9))
    settle(club.league, version)
    due(club, LATE + "\n", days=-1)
    page = ada.get("/me").text
    assert "Your bot came too late" in page
    assert UPLOAD in page
    assert "Play this version" not in page


def test_a_removed_member_is_sent_to_the_teacher_and_offered_nothing(club, ada):  # noqa: F811
    ready(club, club.ada, bot())
    command("league", "remove", "L", "Ada Lovelace", "--why", "copied from Bob Stone")
    page = ada.get("/me").text
    assert "Talk to your teacher" in page
    for untrue in ("Bob Stone", ">plays<", "is your bot", 'id="alias"', 'id="file"'):
        assert untrue not in page
    assert ada.get("/api/me").json["version"] == 0
