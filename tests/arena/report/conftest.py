import shutil

import pytest


@pytest.fixture(scope="module")
def browser(request):
    give_up = pytest.fail if request.config.getoption("--need-browser") else pytest.skip
    program = shutil.which("chromium") or shutil.which("google-chrome")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        program = None
    if not program:
        give_up("the report's browser tests need `pip install playwright` and Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, desk):
    page = browser.new_page()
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
