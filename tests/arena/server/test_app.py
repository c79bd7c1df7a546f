"""Every route, in this process."""

import re
import sqlite3
import zipfile
from base64 import urlsafe_b64decode
from io import BytesIO
from unittest.mock import Mock

import pytest

from arena.classroom import decisions
from arena.league.play import play
from arena.server import limits
from arena.server.built_pages import BuiltPages
from arena.server.wheel import WHEEL
from arena.tournament.contest import read_contest
from tests.arena.league.conftest import settle, waiting_in
from tests.arena.server.conftest import bot

MARKUP = "<img src=x onerror=alert(1)>"
PUBLIC = {"/", "/live/standings", "/rules", "/contest.toml", "/starter", "/report", "/sign-in"}
PUBLIC |= {"/api/standings", "/look/<name>", "/workshop", "/workshop/", "/workshop/<path:name>"}
PUBLIC |= {"/join", "/api/join", "/report/<run>", f"/{WHEEL}"}
PARTS = {"<run>": "run-1", "<name>": "server.js", "<path:name>": "contest.zip", "<int:number>": "1"}


class Visitor:
    def __init__(self, app, token=None):
        self.client = app.test_client()
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        if token:
            assert self.post("/sign-in", token=token).status_code == 303

    def get(self, path, **more):
        return self.client.get(path, headers=self.headers, buffered=True, **more)

    def post(self, path, **form):
        csrf = re.search(r'name="csrf_token" value="(.+?)"', self.get("/sign-in").text)[1]
        return self.client.post(path, data={"csrf_token": csrf, **form}, headers=self.headers)

    def upload(self, content=b"x", name="bot.py"):
        form = {"file": (BytesIO(content), name)}
        return self.client.post("/api/bots", data=form, headers=self.headers)


@pytest.fixture
def app(club):
    from arena.server.app import create_app

    return create_app(club.league)


@pytest.fixture
def ada(app, club):
    return Visitor(app, club.ada_token)


def ready(club, member, source, name="bot.py", **trial):
    settle(club.league, club.league.receive(member, name, source), **trial)


def make_pages(club):
    pages = BuiltPages(club.league)
    for page in pages.wanted():
        pages.write(page)


def run(club):
    return play(club.league, trusted=True, jobs=1)


def routes(app, method):
    return sorted({rule.rule for rule in app.url_map.iter_rules() if method in rule.methods})


@pytest.mark.slow
def test_no_route_gives_a_stranger_or_another_member_what_is_private(app, club, ada):
    buy = "def buy(view, choices):\n print('secret_print')\n raise OSError('secret_fault')"
    source = bot(5, f"# secret_source\n{buy}")
    ready(club, club.ada, source, "secret_file.py", said="secret_finding")
    ready(club, club.bob, bot(3))
    run(club)
    ada.post("/me/alias", alias="Wise Owl")
    bob = Visitor(app, club.bob_token)
    for member in (ada, bob):
        assert member.get("/me/feedback", follow_redirects=True).status_code == 202
    assert bob.get("/report", follow_redirects=True).status_code == 202
    make_pages(club)

    assert '<a href="/">← Standings' in bob.get("/report", follow_redirects=True).text
    assert '<a href="/me">' in bob.get("/me/feedback", follow_redirects=True).text

    def all_seen_by(visitor):
        paths = [re.sub("<.*>", lambda part: PARTS[part[0]], path) for path in routes(app, "GET")]
        answers = [visitor.get(path, follow_redirects=True) for path in paths]
        assert all("default-src 'none'" in a.headers["Content-Security-Policy"] for a in answers)
        assert {one.status_code for one in answers} <= {200, 401, 403}
        return "".join(one.data.decode(errors="replace") for one in answers)

    private = ["Lovelace", "secret_print", "secret_fault", "secret_finding", "secret_file"]
    never = ["secret_source", "770101", club.ada_token, str(club.league.folder)]
    assert [word for word in private + never if word in all_seen_by(ada)] == private
    for other in (Visitor(app), bob):
        seen = all_seen_by(other)
        assert "Wise Owl" in seen
        assert club.ada.alias not in seen
        assert [word for word in private + never if word in seen] == []
    for path in ("/league.sqlite", "/look/..%2Fapp.py", "/look/..%5Capp.py", "/pages/report.html"):
        assert bob.get(path).status_code == 404


def test_a_right_guess_at_a_name_is_treated_like_a_wrong_one(club, ada):
    guesses = "Bob Stone 770202, Cy Cole 770303"
    source = bot(5, f"def buy(view, choices):\n print({guesses!r})\n raise OSError({guesses!r})")
    for member in (club.ada, club.bob):  # With equal code, a note names the other.
        ready(club, member, source)
    run(club)
    for name in ("Cy Cole", "Bob Stone"):
        assert ada.post("/me/alias", alias=name).status_code == 303
    rows = ada.get("/api/standings").json["standings"]
    assert {row["bot"] for row in rows} == {"Bob Stone", club.bob.alias, "house"}
    ada.get("/me/feedback", follow_redirects=True)
    make_pages(club)
    page = ada.get("/me/feedback", follow_redirects=True).text
    assert page.count(guesses) == page.count("Cy Cole") > 0
    assert "same code as" not in page


def test_a_member_never_hears_that_their_code_is_anothers(club, ada):
    notes = ("has the same code as Bob Stone", "bot.txt was renamed")
    ready(club, club.ada, bot(), notes=notes)
    for path in ("/me", "/api/me"):
        assert [note in ada.get(path).text for note in notes] == [False, True]


def test_the_contest_file_is_served_as_its_values_alone(club, ada, desk):
    club.set('deadline = 2099-01-01T12:00:00+09:00  # Bob may be late.\nforbid = ["expert"]')
    served = ada.get("/contest.toml").text
    assert "Bob" not in served
    assert read_contest(desk.write("served.toml", served)) == read_contest(club.league.contest_file)


def test_a_reference_bots_name_is_no_alias(club, ada):
    (club.league.folder / "baseline.py").write_bytes(bot())
    club.set('against = ["baseline.py"]')
    assert ada.post("/me/alias", alias="Baseline").status_code == 400


def test_a_stranger_is_turned_away_from_every_other_route(app, club):
    stranger = Visitor(app)
    answers = {path: stranger.get(path) for path in set(routes(app, "GET")) - PUBLIC}
    posted = {path: stranger.post(path) for path in set(routes(app, "POST")) - PUBLIC}
    del posted["/sign-out"], answers["/me/hand-in/<int:number>"]
    assert answers.pop("/me/hand-in").json == {}
    assert posted.pop("/me/hand-in").status_code == stranger.get("/me/hand-in/1").status_code == 403
    assert len(answers) >= 4
    for path, answer in [*answers.items(), *posted.items()]:
        expected = (401, None) if path.startswith("/api/") else (303, "/sign-in")
        assert (answer.status_code, answer.location) == expected, path


def test_a_member_changes_only_their_own(app, club):
    for limit in (3, 4):
        ready(club, club.ada, bot(limit))
    bob = Visitor(app, club.bob_token)
    assert bob.post("/me/version", version=1, member=club.ada.number).status_code == 400
    assert bob.post("/me/alias", alias=club.ada.alias).status_code == 400
    assert bob.upload().status_code == 202
    now = club.league.member("770101")
    assert (club.league.history(now, None).version, now.alias, club.statuses(now)) == (
        2,
        club.ada.alias,
        ["ready"] * 2,
    )


def test_a_cookie_alone_changes_nothing(app, club, ada):
    for path in routes(app, "POST"):
        answer = ada.client.post(path, data={"alias": "Owl", "file": (BytesIO(b"x"), "a.py")})
        assert answer.status_code == (401 if path in ("/api/bots", "/api/me") else 400), path
    assert club.statuses(club.ada) == []


@pytest.mark.parametrize(
    ("host", "site", "referrer", "refusal"),
    [
        ("127.0.0.1:8000", "same-origin", "https://quacks.test/sign-in", ""),
        ("quacks.test", "same-origin", "https://quacks.test:8443/sign-in", ""),
        ("quacks.test", None, "https://quacks.test/sign-in", ""),
        ("127.0.0.1:8000", None, "https://quacks.test/sign-in", "keep the Host header"),
        ("127.0.0.1:8000", "cross-site", "https://other.test/", "did not come from"),
        ("quacks.test", "same-site", "https://pages.quacks.test/", "did not come from"),
        ("quacks.test", None, "https://other.test/", "cannot tell"),
        ("quacks.test", None, "http://quacks.test/", "cannot tell"),
        ("quacks.test", None, "https://[", "cannot tell"),
        ("quacks.test", None, None, "cannot tell"),
    ],
)
def test_behind_a_proxy_a_form_needs_its_token_and_our_page(
    app, club, host, site, referrer, refusal
):
    client, sender = app.test_client(), {"Sec-Fetch-Site": site, "Referer": referrer}
    sent = {"base_url": f"https://{host}", "headers": {k: v for k, v in sender.items() if v}}
    csrf = re.search(r'name="csrf_token" value="(.+?)"', client.get("/sign-in", **sent).text)[1]
    assert client.post("/sign-in", data={"token": club.ada_token}, **sent).status_code == 400
    answer = client.post("/sign-in", data={"token": club.ada_token, "csrf_token": csrf}, **sent)
    assert answer.status_code == (400 if refusal else 303)
    assert refusal in answer.text
    assert client.get("/me", **sent).status_code == (303 if refusal else 200)


@pytest.mark.parametrize(("host", "outlasts"), [("127.0.0.1", True), ("::1", True), ("::", False)])
def test_an_idle_connection_outlasts_caddys_only_on_loopback(club, monkeypatch, host, outlasts):
    from arena.server import app

    monkeypatch.setattr(app, "create_server", create_server := Mock())
    app.answer_requests(club.league, Mock(getsockname=lambda: (host, 8000)), offline=False)
    assert (create_server.call_args.kwargs["channel_timeout"] > 120) == outlasts


@pytest.mark.parametrize(
    "body", ["[" * 10**6, '{"alias":' * 10**6, '{"version": true}'], ids=["list", "dict", "true"]
)
def test_json_that_makes_no_sense_is_the_senders_mistake(app, club, ada, body):
    ready(club, club.ada, bot())
    sent = {"data": body, "content_type": "application/json", "headers": ada.headers}
    for path in routes(app, "POST"):
        assert ada.client.post(path, **sent).status_code == 400, path
    assert "Send JSON" in ada.client.post("/api/me", **sent).json["error"]


def test_the_cookie_holds_no_token_and_ends_with_it(app, club, ada):
    cookie = ada.client.get_cookie(f"arena-{club.league.id}")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert club.ada_token.encode() not in urlsafe_b64decode(cookie.value.lstrip(".") + "==")
    over_tls = app.test_client().get("/sign-in", base_url="https://localhost")
    assert "Secure" in over_tls.headers["Set-Cookie"]
    assert ada.get("/me").status_code == 200
    club.league.invite([club.ada])
    assert (ada.get("/me").status_code, ada.get("/api/me").status_code) == (303, 401)


def test_only_browsers_that_are_still_signed_in_count_toward_the_limit(app, club, ada):
    for _ in range(limits.BROWSERS):
        Visitor(app, club.ada_token).post("/sign-out")
    for _ in range(limits.BROWSERS - 1):
        Visitor(app, club.ada_token)
    assert ada.get("/me").status_code == 200
    Visitor(app, club.ada_token)
    assert ada.get("/me").status_code == 303


def test_a_copied_cookie_is_useless_after_signing_out(club, ada):
    copy = ada.client.get_cookie(f"arena-{club.league.id}").value
    ada.post("/sign-out")
    ada.client.set_cookie(f"arena-{club.league.id}", copy)
    assert ada.get("/me").status_code == 303


def test_wrong_tokens_are_slowed_and_never_lock_out_a_right_one(app, club):
    stranger = Visitor(app)
    codes = [stranger.get("/api/me").status_code for _ in range(limits.FAILED_SIGN_INS_A_MINUTE)]
    assert set(codes) == {401}
    refusal = stranger.post("/sign-in", token="wrong")
    assert refusal.status_code == 429
    assert Visitor(app, f" {club.ada_token}").get("/me").status_code == 200


def test_what_a_member_or_a_bot_wrote_stays_text(club, ada):
    ready(club, club.ada, bot(), said=MARKUP)
    page = ada.get("/me").text
    assert "&lt;img src=x" in page
    assert MARKUP not in page
    assert ada.post("/me/alias", alias=MARKUP).status_code == 400


def test_uploads_are_limited_in_size_number_and_sum(app, club, ada, monkeypatch):
    assert ada.upload(bytes(limits.UPLOAD_BYTES + 1)).status_code == 413
    assert "25 MB" in ada.upload(bytes(limits.UPLOAD_BYTES + 2**17)).json["error"]
    assert ada.client.post("/api/bots", headers=ada.headers).status_code == 400
    monkeypatch.setattr(limits, "UPLOADS_AN_HOUR", 3)
    monkeypatch.setattr("arena.server.members.STORED_BYTES", 100)
    # Each needs room for twice its size: 60, then 30 + 60, then 60 + 60.
    sizes = [ada.upload(letter * 30).status_code for letter in (b"a", b"b", b"c")]
    assert sizes == [202, 202, 413]
    assert ada.upload().status_code == 202
    refusal = ada.upload()
    assert refusal.status_code == 429
    assert 3500 < int(refusal.headers["Retry-After"]) <= 3600
    assert Visitor(app, club.bob_token).upload().status_code == 202
    assert club.statuses(club.ada) == ["waiting"] * 3


def test_the_deadline_and_a_removal_hold_at_once(club, ada):
    ready(club, club.ada, bot())
    club.set("deadline = 2020-01-01")
    assert ada.upload().status_code == 403
    assert ada.post("/me/version", version=1).status_code == 403
    assert "Uploads closed" in ada.get("/").text
    club.set("deadline = 20")  # Half edited: the last one holds.
    assert ada.upload().status_code == 403
    club.set("deadline = 2999-01-01")
    assert ada.upload().status_code == 202
    decisions.remove(club.league, club.league.find("770101"), "copied")
    assert ada.upload().status_code == 403


def test_a_full_disk_is_a_clear_refusal_and_loses_nothing(club, ada, monkeypatch):
    assert ada.upload(b"first").status_code == 202
    connect = sqlite3.connect

    def without_room(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does on a full disk.
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", without_room)
        refusal = ada.upload(bytes(100_000))
    assert refusal.status_code == 507
    assert "disk may be full" in refusal.json["error"]
    assert ada.upload(b"second").json["version"] == 2
    assert list(map(club.league.upload_of, waiting_in(club.league))) == [b"first", b"second"]


@pytest.mark.slow
def test_the_standings_follow_runs_and_aliases(club, ada):
    assert ada.get("/api/standings").json["standings"] == []
    ready(club, club.ada, bot())
    first = {row.bot: row.rank for row in run(club).standings}
    ready(club, club.bob, bot(3))
    second = {row.bot: row.rank for row in run(club).standings}
    ada.get("/api/standings")
    ada.post("/me/alias", alias="賢い フクロウ")
    rows = {row["bot"]: row for row in ada.get("/api/standings").json["standings"]}
    assert rows.keys() == {"賢い フクロウ", club.bob.alias, "house"}
    assert rows["賢い フクロウ"]["movement"] == first[club.ada.name] - second[club.ada.name]
    assert rows[club.bob.alias]["movement"] is None
    assert not rows["house"].keys() & {"id", "notes", "late"}


def test_a_starter_folder_is_zipped_without_hidden_files(club, ada, desk):
    desk.write("L/kit/bot.py", bot())
    desk.write("L/kit/.git/config", "secret")
    club.set('starter = "kit"')
    assert zipfile.ZipFile(BytesIO(ada.get("/starter").data)).namelist() == ["kit/bot.py"]
