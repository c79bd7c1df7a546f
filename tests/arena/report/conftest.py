import os
import shutil

import pytest


@pytest.fixture(scope="module")
def browser(request):
    give_up = pytest.fail if request.config.getoption("--need-browser") else pytest.skip
    firefox = os.environ.get("QUACKS_ARENA_TEST_FIREFOX")
    program = shutil.which(firefox or "chromium") or shutil.which(firefox or "google-chrome")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        program = None
    if not program:
        give_up("the report's browser tests need `pip install playwright` and Chromium")
    with sync_playwright() as playwright:
        if firefox:  # This channel drives an ordinary Firefox, through WebDriver BiDi.
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, desk):
    # Firefox cannot be told to pretend these.
    media = ("color_scheme", "reduced_motion", "forced_colors", "contrast")
    page = browser.new_page(**dict.fromkeys(media, "null"))
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda asked: asked.url.startswith("file:") or complaints.append(asked.url))

    def open_page(file, address=""):
        page.goto((desk.folder / file).as_uri() + address)
        page.wait_for_selector("h1")
        return page

    yield open_page
    page.close()
    assert complaints == []
