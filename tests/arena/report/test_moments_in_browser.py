"""The moment of a fault or a costly decision, on each reader's page."""

import shlex

import pytest

import arena
from tests.conftest import UNASKED

pytestmark = pytest.mark.slow

CLUMSY = """
def should_draw(view):
    assert view.round != 4 or len(view.me.pot) < 2
    return len(view.me.pot) < 2
"""


def chips(scene, row):
    icons = scene.locator(".chips").nth(row).locator(".chip")
    return icons.all_text_contents()


@pytest.fixture
def a_class(desk):
    desk.write("class/ann.py", CLUMSY)
    desk.write("class/bo.py", "def should_draw(view): return view.me.white_total < 5")
    arena.run(["class"], games=2, out="run", trusted=True, jobs=1, on_fault="ignore")


def test_the_teacher_sees_each_moment_and_its_command_shows_the_same(desk, visit, a_class):
    desk.arena("report", "run", "--private", "--review", "ann")
    page = visit("run/report-private.html", "#/bot/ann")
    moments = page.locator("li:has(> .scene)").all()
    assert len(moments) == 1 + len(arena.review("run", "ann").costliest) > 2
    for moment in moments[:3]:
        words = shlex.split(moment.locator(".see code").inner_text().replace("RUN", "run"))
        said = desk.arena(*words[1:], *UNASKED).stdout
        assert moment.locator(".scene p").first.inner_text().rstrip(".") in said
        played = moment.locator(".played code").inner_text()
        assert any(line.startswith(played) and "<- played" in line for line in said.splitlines())


def test_a_student_sees_the_moment_and_no_command(desk, visit, a_class):
    desk.arena("feedback", "run", "-o", "pages", "--jobs", 1)
    page = visit(next((desk.folder / "pages").glob("ann*.html")))
    turns = arena.decisions("run", "ann", game=1)
    view = next(
        v for v, it, _ in turns if (v.round, it.kind) == (4, "should_draw") and len(v.me.pot) > 1
    )
    scene = page.locator(".mistakes .scene")
    assert chips(scene, 0) == [chip.code for chip in view.me.pot]
    assert set(chips(scene, 1)) == set(view.me.bag)
    assert page.locator(".moments .scene").count() > 0
    assert "arena why" not in page.content()


def test_a_posted_page_has_a_command_only_for_an_authors_own_bots(desk, a_class):
    desk.write("ann.py", CLUMSY)
    arena.run(["ann.py", "house"], games=2, out="own", trusted=True, jobs=1, on_fault="ignore")
    desk.arena("report", "own", "--anonymous", "-o", "anonymous.html")
    pages = ("own/report.html", "run/report.html", "anonymous.html")
    texts = [(desk.folder / page).read_text(encoding="utf-8") for page in pages]
    assert ["arena why RUN ann" in text for text in texts] == [True, False, False]


def test_the_mark_of_a_teachers_copy_does_not_cover_the_replays_controls(desk, visit, a_class):
    desk.arena("report", "run", "--private")
    page = visit("run/report-private.html", "#/game/1")
    page.set_viewport_size({"width": 390, "height": 400})
    page.evaluate("scrollTo(0, 200)")
    mark, controls = (page.locator(part).bounding_box() for part in (".private", ".controls"))
    assert controls["y"] >= mark["y"] + mark["height"]
