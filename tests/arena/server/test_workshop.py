"""The workshop on a league's server, and its button Hand in."""

import zipfile
from io import BytesIO

import pytest

from arena.league.trial import try_until_points
from tests.arena.server.conftest import bot
from tests.arena.server.test_app import Visitor, ada, app  # noqa: F401
from tests.arena.workshop.conftest import browser, new_student, npm  # noqa: F401

# ruff: noqa: F811


def hand_in(visitor, code, token=None):
    token = token or visitor.get("/me/hand-in").json.get("csrf_token", "")
    form = {"csrf_token": token, "file": (BytesIO(code), "anything.txt")}
    return visitor.client.post("/me/hand-in", data=form)


def test_only_the_workshop_may_run_python(app):
    visitor = Visitor(app)
    policy = visitor.get("/workshop").headers["Content-Security-Policy"]
    assert "wasm-unsafe-eval" in policy
    assert "frame-ancestors 'none'" in policy
    for path in ("/", "/rules", "/sign-in", "/workshop/packages.zip", "/workshop/nothing"):
        assert "script-src 'self'; " in visitor.get(path).headers["Content-Security-Policy"]


def test_the_workshop_follows_the_contest_and_its_starter(app, club):
    def contest_zip():
        Visitor(app).get("/workshop")
        return zipfile.ZipFile(BytesIO(Visitor(app).get("/workshop/contest.zip").data))

    assert b"players = 2" in contest_zip().read("contest.toml")
    (club.league.folder / "start.py").write_bytes(bot("LIMIT", "from odds import LIMIT"))
    club.set('starter = "start.py"')
    for line in (b"LIMIT = 3", b"LIMIT = 5"):
        (club.league.folder / "odds.py").write_bytes(line)
        assert contest_zip().read("starter/odds.py") == line


def test_a_starter_that_is_the_leagues_folder_is_not_published(app, club):
    (club.league.folder / "baseline.py").write_bytes(bot())
    club.set('starter = "."')
    assert Visitor(app).get("/workshop").status_code == 503


def test_a_hand_in_needs_a_sign_in_and_that_sign_ins_token(app, ada, club):
    stranger, bob = Visitor(app), Visitor(app, club.bob_token)
    assert stranger.get("/me/hand-in").json == {}
    adas_token = ada.get("/me/hand-in").json["csrf_token"]
    for visitor in (stranger, bob):
        assert "out of date" in hand_in(visitor, bot(), adas_token).json["error"]
    assert hand_in(ada, bot()).json == {"version": 1}
    assert (club.statuses(club.ada), club.statuses(club.bob)) == (["waiting"], [])
    assert ada.get("/me/hand-in/1").json["is_waiting"]
    assert [it.get("/me/hand-in/1").status_code for it in (stranger, bob)] == [403, 404]


def test_a_hand_in_after_the_deadline_is_refused_in_words(ada, club):
    club.set("deadline = 2020-01-01T00:00:00Z")
    assert "The deadline has passed" in hand_in(ada, bot()).json["error"]


@pytest.mark.slow
def test_the_starters_other_files_are_handed_in_too(ada, club, desk):
    desk.write("L/kit/brain.py", bot("LIMIT", "from odds import LIMIT"))
    desk.write("L/kit/odds.py", "LIMIT = int(open('limit.txt').read())")
    desk.write("L/kit/limit.txt", "4")
    club.set('starter = "kit"')
    hand_in(ada, bot("LIMIT + 1", "from odds import LIMIT"))
    try_until_points(club.league, (club.ada.number, 1), sandbox="available")
    trial = ada.get("/me/hand-in/1").json
    assert (trial["plays"], trial["problems"]) == (True, 0)
    assert "no fault in 60 games" in trial["findings"]


@pytest.mark.slow
def test_a_member_hands_in_from_the_browser(npm, new_student, club, serving):
    student = new_student()
    page = student.page

    def sign_in(token):
        tab = student.context.new_page()
        tab.goto(f"{server.url}/sign-in")
        tab.fill("#token", token)
        with tab.expect_navigation():
            tab.keyboard.press("Enter")
        tab.close()
        page.evaluate("dispatchEvent(new Event('focus'))")

    def press_hand_in(said):
        student.press("Hand in")
        page.wait_for_selector(f"#pane-result :text('{said}')")

    with serving("--offline") as server:
        student.visit(server.url).page.click("nav >> text=Workshop")
        page.click("text=Write a bot")
        assert "Your bot is ready" in student.check(bot().decode())
        press_hand_in("with your token")
        sign_in(club.ada_token)
        press_hand_in("Handed in for")
        page.wait_for_selector("#pane-result :text('It plays')")
        assert "Version 1 plays" in page.inner_text(".trial")
        assert club.league.upload_of(club.league.versions(club.ada)[0]) == bot()

        student.write("def should_draw(view)\n    return '<b id=bold>'")
        press_hand_in("It does not play")
        assert "Version 1 plays" in page.inner_text(".trial")

        student.write("def should_draw(view): return view.rund")
        press_hand_in("It has 1 problem, but it plays")

        page.wait_for_selector("#pane-result .verdict .headline:has-text('version 1')")

        sign_in(club.bob_token)
        page.wait_for_selector(".member:has-text('Bob Stone')")
        # As when Bob has handed in from a tab of his own.
        page.evaluate("localStorage['quacks-workshop:/workshop/:member'] = '\"Bob Stone\"'")
        for _ in range(2):
            press_hand_in("is signed in now")
        assert club.statuses(club.bob) == []
        page.click("text=Yes, send it as")
        page.wait_for_selector("#pane-result :text('Handed in for')")
        assert len(club.statuses(club.bob)) == 1

        student.versions()
        page.on("dialog", lambda dialog: dialog.accept())
        with page.expect_navigation():
            student.press("Delete my work")
        press_hand_in("with your token")
