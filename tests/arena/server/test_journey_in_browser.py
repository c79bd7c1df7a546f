"""A member's ways to the standings, against a real server."""

import pytest

from tests.arena.server.conftest import bot
from tests.arena.workshop.conftest import browser, new_student, npm  # noqa: F401

pytestmark = pytest.mark.slow


def upload(page, name, source):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": source})
    with page.expect_navigation():
        page.dblclick("button:text('Upload')")


def test_a_members_journey(browser, club, serving):  # noqa: F811
    context = browser.new_context()
    watcher, page, complaints = browser.new_page(), context.new_page(), []
    with serving() as server:
        for one in (watcher, page):
            one.set_default_timeout(120_000)
            one.on("console", lambda message: complaints.append(message.text))
            one.on("pageerror", complaints.append)
            one.on("request", lambda to: to.url.startswith(server.url) or complaints.append(to.url))
            one.goto(server.url)
        page.set_viewport_size({"width": 360, "height": 720})
        page.click("text=Rules")
        with page.expect_download() as download:
            page.click("text=the starter")
        page.click("text=My bot")
        page.fill("#token", club.ada_token)
        page.keyboard.press("Enter")

        upload(page, "my_bot.py", download.value.path().read_bytes())
        page.wait_for_selector("#version-1 .plays")
        assert "no fault in 60 games" in page.inner_text("#version-1")
        upload(page, "bad.py", bot(first="raise ValueError('<b id=bold>')"))
        page.wait_for_selector("text=Version 1 goes on playing")
        assert "<b id=bold>" in page.inner_text("#version-2")
        upload(page, "timid.py", bot(0))
        page.focus("#summary-1")
        page.wait_for_selector("#version-3 :text('Worse than version 1')")
        assert page.evaluate("document.activeElement.id") == "summary-1"
        assert len(club.statuses(club.ada)) == 3
        first, third = (float(one.get_attribute("cy")) for one in page.locator("circle").all())
        assert first < third, "the timid bot is plotted lower"
        page.click("#version-1 button")
        page.wait_for_selector("#version-1 .plays")
        page.fill("#alias", "Wise Owl")
        with page.expect_navigation():  # The new page is too wide until its styles have loaded.
            page.click("button:text('Change')")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        watcher.click("table a >> text=Wise Owl")  # It was never reloaded.
        watcher.wait_for_selector("#contents", state="attached")
        watcher.wait_for_selector("h1:text('Wise Owl')", timeout=10_000)
        watcher.click("a.game")
        watcher.wait_for_url("**/game/**")
        assert "/report/run-" in watcher.url
        watcher.get_by_role("link", name="Standings").click()
        watcher.wait_for_selector("[data-live]")
        page.click("text=Feedback and replays")
        page.wait_for_selector("text=Other students have made-up names")
        assert "Version" in page.inner_text(".occasion")
        assert complaints == []

        page.goto(f"{server.url}/me")
        tab = context.new_page()
        tab.goto(f"{server.url}/sign-in")
        tab.fill("#token", club.bob_token)
        tab.keyboard.press("Enter")
        page.wait_for_selector("text=this page is closed")
        assert page.locator("form, .version").count() == 0
        tab.click("text=Sign out")
        tab.click("text=My bot")
        tab.wait_for_selector("#token")
        watcher.close()
        context.close()


def test_a_stranger_gets_from_a_link_and_a_code_to_a_rank(npm, new_student, club, desk, serving):  # noqa: F811
    code = desk.arena("league", "invite", "L", "--code").stdout
    student = new_student()
    page = student.page
    with serving("--offline") as server:
        student.visit(server.url)
        page.click("text=how to take part")
        page.click("li >> text=Join")
        page.get_by_label("Class code").fill(code)
        page.get_by_label("Your name").fill("Ada Lovelace")
        page.dblclick("button:text('Join')")
        with page.expect_download() as download:
            page.click("text=Save it as a file")
        guest = club.league.member_with(download.value.path().read_text().split()[-1])
        assert club.league.members() == [club.ada, club.bob, guest]

        page.reload()
        assert "You are in already" in page.inner_text("main")

        page.click("nav >> text=Workshop")
        page.click("text=Write a bot")
        student.write(bot().decode())
        student.press("Hand in")
        page.wait_for_selector("#pane-result :text('It plays')")

    with serving("--offline", "--port", server.port):  # Nobody signs in again.
        page.click("#pane-result >> text=your page")
        page.wait_for_selector(".standing:has-text('in run-1, for version 1')")
        page.click("nav >> text=Standings")
        page.get_by_label("Find a bot").fill(guest.alias.lower())
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert page.locator("td.name").all_inner_texts() == [guest.alias]
