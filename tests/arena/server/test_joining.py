"""Joining with the class code, and staying signed in."""

import re

import pytest

from arena.classroom import guests
from arena.server import limits
from tests.arena.server.conftest import bot
from tests.arena.server.test_app import MARKUP, Visitor, ada, app, ready  # noqa: F401

# ruff: noqa: F811


def join(app, code, name="Zoe", **more):
    return app.test_client().post("/api/join", json={"code": code, "name": name}, **more)


def csrf_of(page):
    return re.search(r'name="csrf_token" value="(.+?)"', page.text)[1]


def test_a_namesake_gets_a_new_member_and_learns_nothing(app, club):
    ready(club, club.ada, bot())
    code = club.open_code()
    for number, name in enumerate(("Ada Lovelace", "770101", club.ada.alias, "house"), 1):
        answer = join(app, code, name)
        assert (answer.status_code, answer.json.keys()) == (201, {"token", "alias"})
        guest = Visitor(app, answer.json["token"])
        me = guest.get("/api/me").json
        assert (me["alias"], me["versions"]) == (answer.json["alias"], [])
        assert f"{name} (guest {number})" in guest.get("/me").text
    assert club.league.member_with(club.ada_token) == club.ada


def test_a_code_may_be_typed_in_any_way_but_must_be_open(app, club):
    assert [join(app, code).status_code for code in ("", "abcd")] == [403, 403]
    code = club.open_code()
    full_width = "".join(chr(ord(sign) + 0xFEE0) for sign in code)
    for typed in (f" {code.upper()}\n", code.replace("-", " "), full_width):
        assert join(app, typed).status_code == 201
    assert join(app, code[:-1]).status_code == 403
    guests.close_code(club.league.folder)
    assert [join(app, typed).status_code for typed in (code, "")] == [403, 403]


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 46, 7, None])
def test_what_is_no_name_takes_no_place(app, club, name):
    code = club.open_code(places=1)
    assert [join(app, code, it).status_code for it in (name, "Zoe", "Yan")] == [400, 201, 403]


def test_a_name_stays_text(app, club):
    code = club.open_code()
    for name in (MARKUP, "../\x1b[2J\u202e\ud800a", "李 明"):
        page = Visitor(app, join(app, code, name).json["token"]).get("/me").text
        assert MARKUP not in page
    assert all(member.name.isprintable() for member in club.league.members())
    assert club.league.members()[-1].name == "李 明 (guest 3)"


def test_joins_are_slowed_by_address_and_wrong_codes_lock_nobody_out(app, club, monkeypatch):
    monkeypatch.setattr(limits, "JOINS_A_MINUTE", 3)
    code = club.open_code()
    wrong = [join(app, "wrong").status_code for _ in range(limits.FAILED_SIGN_INS_A_MINUTE + 1)]
    assert wrong[-2:] == [403, 429]
    assert [join(app, code).status_code for _ in range(4)] == [201, 201, 201, 429]
    assert int(join(app, code).headers["Retry-After"]) <= 60
    assert join(app, code, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 201
    assert len(club.league.members()) == 2 + 4


def test_the_form_shows_the_token_once_and_signs_in(app, club):
    stranger = Visitor(app)
    assert "Nobody can join" in stranger.get("/join").text
    assert all("/join" not in stranger.get(path).text for path in ("/", "/rules", "/sign-in"))
    code = club.open_code()
    assert all("/join" in stranger.get(path).text for path in ("/", "/rules", "/sign-in"))
    refusal = stranger.post("/join", code="wrong", name="Zoe")
    assert (refusal.status_code, 'value="Zoe"' in refusal.text) == (403, True)
    page = stranger.post("/join", code=code, name="Zoe")
    token = re.search(r"quack_\w+", page.text)[0]
    assert club.league.member_with(token).name == "Zoe (guest 1)"
    assert page.headers["Cache-Control"] == "no-store"
    for path in ("/me", "/join"):
        assert "Zoe (guest 1)" in stranger.get(path).text
        assert token not in stranger.get(path).text


def test_a_sign_in_and_its_forms_outlast_a_restart(club, ada):
    from arena.server.app import create_app

    form = {"csrf_token": csrf_of(ada.get("/me")), "alias": "Wise Owl"}
    cookie = ada.client.get_cookie(f"arena-{club.league.id}").value
    restarted = create_app(club.league).test_client()
    restarted.set_cookie(f"arena-{club.league.id}", cookie)
    assert restarted.post("/me/alias", data=form).location == "/me"
    assert club.league.member("770101").alias == "Wise Owl"


def test_a_page_of_one_member_neither_shows_nor_acts_as_the_next(club, ada):
    ready(club, club.bob, bot())
    token = csrf_of(ada.get("/me"))
    as_her_page = {"headers": {"X-CSRFToken": token}}
    assert ada.client.get("/live/me", **as_her_page).status_code == 200
    ada.post("/sign-in", token=club.bob_token)
    for path in ("/live/me", "/me/hand-in/1"):
        assert ada.client.get(path).status_code == 200
        assert ada.client.get(path, **as_her_page).status_code == 400
    for path in ("/me/alias", "/me/version", "/me/upload", "/me/hand-in", "/sign-out"):
        form = {"csrf_token": token, "alias": "Owl", "version": 1}
        assert "out of date" in ada.client.post(path, data=form).text
