"""The default site, whose CDN is played by the offline copy, and a site with a contest."""

import pytest

from arena.workshop.pinned_files import CDN, offline_copy

pytestmark = pytest.mark.slow

SLIP = "def should_draw(view):\n    return view.rund\n"


@pytest.fixture(scope="module")
def online(host):
    return host.post("online", offline=False)


def with_cdn(student, change=lambda place, content: content):
    """Answer for the CDN, or refuse where `change` gives None. Returns all that is asked for."""
    asked = []

    def answer(route):
        place = route.request.url.removeprefix(CDN)
        if (content := change(place, offline_copy()[place])) is None:
            return route.abort()
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
        return route.fulfill(body=content, headers=headers)

    student.context.route(f"{CDN}**", answer)
    student.context.on("request", lambda request: asked.append(request.url))
    return asked


def test_the_default_site_runs_from_the_cdn(new_student, online):
    student = new_student()
    asked = with_cdn(student)
    assert "Did you mean round?" in student.visit(f"{online}#/code").check(SLIP)
    assert any(url.startswith(f"{CDN}pyodide@") for url in asked)
    assert [url for url in asked if not url.startswith((CDN, online, "data:", "blob:"))] == []


@pytest.mark.parametrize(
    ("part", "lost"),
    [("@codemirror/view@", "The editor"), ("pyodide.asm.wasm", "Python"), ("stdlib", "Python")],
)
def test_a_file_that_the_cdn_has_changed_is_not_used(new_student, online, part, lost):
    student = new_student()
    with_cdn(student, lambda place, content: content + b" " * (part in place))
    alert = student.visit(f"{online}#/code").page.inner_text(".alert")
    assert alert.startswith(f"{lost} could not be loaded")


def test_without_the_cdn_the_page_names_the_way_out_and_still_saves(new_student, online):
    student = new_student()
    with_cdn(student, lambda *_: None)
    assert "arena workshop --offline" in student.visit(f"{online}#/code").page.inner_text(".alert")
    student.press("Check")
    assert "Python could not start" in student.result()
    assert "def should_draw" in student.saved()


def test_the_offline_site_asks_for_nothing_outside_its_folder(new_student, address):
    student = new_student()
    asked = with_cdn(student, lambda *_: None)
    student.visit(address).wait_for_python()
    own = address.replace(" ", "%20")
    assert [url for url in asked if not url.startswith((own, "data:", "blob:"))] == []


def test_a_contests_rules_starter_and_forbid_hold(new_student, host, desk):
    starter = "from odds import RISK\ndef should_draw(view): return view.rng.random() > RISK\n"
    desk.write("kit/bot.py", starter)
    desk.write("kit/odds.py", "RISK = float(open('risk.txt').read())")
    desk.write("kit/risk.txt", "0.2")
    rules = 'players = 3\nbooks = 2\nforbid = ["expert"]\nstarter = "kit"\nbots = ["gardener"]'
    student = new_student().visit(
        host.post("contest", desk.write("contest.toml", rules)) + "#/code"
    )
    page = student.page

    assert "own starter or rules" in page.inner_text("#pane-lesson")
    assert student.saved() == starter
    assert "odds.py, risk.txt" in student.result()
    student.press("Check")
    assert "no fault in 60 games" in student.result()
    assert page.locator("#pane-result tbody th").all_inner_texts() == ["gardener"]
    assert "does not allow the built-in bot expert" in student.check(
        "from bots import expert\n" + starter
    )

    student.write(starter)
    page.select_option("#tools select", "expert")
    student.press("Compare")
    assert "costliest decisions" in student.result(), "the expert still plays and judges"
    student.press("Watch")
    assert "bot.py expert gardener --books 2" in page.inner_text(".seed code")
    assert page.locator(".side").count() == 3
    assert "green-2" in page.text_content(".replay .books")


def test_a_game_by_hand_outlasts_a_reload_but_not_a_change_of_rules(new_student, host, desk):
    student = new_student(reduced_motion="reduce").visit(host.post("weekly") + "#/play")
    page = student.page
    student.press("Start the game")
    student.press("Go on until there is a risk")
    page.wait_for_selector(".risk:not(.safe)")
    pot = page.get_attribute(".seat-0 .pot", "aria-label")
    page.reload()
    assert page.get_attribute(".seat-0 .pot", "aria-label") == pot
    host.post("weekly", desk.write("contest.toml", "books = 2\ncards = false"))
    student.context.route("**/weekly/", lambda route: route.continue_())  # It turns the cache off.
    page.reload()
    student.press("Start the game")
    page.wait_for_selector(".risk.safe")
