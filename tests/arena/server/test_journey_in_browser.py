"""A member's way from a token to the standings, against a real server."""

import pytest

from tests.arena.report.conftest import browser  # noqa: F401
from tests.arena.server.conftest import bot

pytestmark = pytest.mark.slow


def upload(page, name, source):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": source})
    page.click("button:text('Upload')")


def test_a_members_journey(browser, club, serving):  # noqa: F811
    watcher, page, complaints = browser.new_page(), browser.new_page(), []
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
        page.wait_for_selector("#version-3 .plays")
        first, third = (float(one.get_attribute("cy")) for one in page.locator("circle").all())
        assert first < third, "the timid bot is plotted lower"
        page.click("#version-1 button")
        page.wait_for_selector("#version-1 .plays")
        page.fill("#alias", "Wise Owl")
        with page.expect_navigation():  # The new page is too wide until its styles have loaded.
            page.click("button:text('Change')")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        watcher.click("table >> text=Wise Owl")  # It was never reloaded.
        watcher.wait_for_selector("#contents", state="attached")
        watcher.wait_for_selector("h1:text('Wise Owl')", timeout=10_000)
        watcher.click("a.game")
        watcher.wait_for_url("**/game/**")
        page.click("text=Feedback and replays")
        page.wait_for_selector("text=Other students have made-up names")
        page.goto(f"{server.url}/me")
        page.click("text=Sign out")
        page.click("text=My bot")
        page.wait_for_selector("#token")
        watcher.close()
        page.close()
    assert complaints == []
