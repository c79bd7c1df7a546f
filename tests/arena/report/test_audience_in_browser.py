import pytest

from tests.arena.commands.pages import class_run, command, ladder

pytestmark = pytest.mark.slow


def test_each_of_the_teachers_pages_says_so_also_when_scrolled(desk, visit):
    class_run(desk.folder, ladder())
    command("report", "run", "--private")
    assert visit("run/report.html").locator(".private").count() == 0
    page = visit("run/report-private.html")
    for link in ("td >> text=Rich Roe", "text=Its best game", None):
        page.evaluate("scrollTo(0, 400)")
        assert "teacher's private copy" in page.inner_text(".private")
        assert page.locator(".private").bounding_box()["y"] == 0
        if link:
            page.click(link)


def test_a_page_that_hides_the_seating_says_why(desk, visit):
    class_run(desk.folder, ladder() | {"Eve_9_assignsubmission_file/bot.py": "def buy(v): 1 / 0"})
    command("report", "run", "--anonymous")
    command("replay", "run", 2, "--anonymous", "--html", "game.html")
    page = visit("run/report.html")
    assert "no replays and no head-to-head grid" in page.inner_text(".seating")
    for row in range(6):
        page.locator("tbody tr a").nth(row).click()
        page.wait_for_selector(".page h1")
        assert page.locator("a[href*='#/game']").count() == 0
        page.go_back()
    assert "Game 2" not in visit("game.html").inner_text("body")
    assert "order of their names" in page.inner_text(".seating")
