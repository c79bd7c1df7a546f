import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from arena.workshop.site import write_site
from tests.arena.report.conftest import browser  # noqa: F401

PATIENCE_MS = 90_000


@pytest.fixture(scope="session")
def npm(request):
    """Tests that fetch the pinned files run only when asked for, since that needs the network."""
    if not request.config.getoption("--need-browser"):
        pytest.skip("it fetches Pyodide with npm, so it needs --need-browser")
    assert shutil.which("npm"), "the workshop's tests need npm"


class Host(ThreadingHTTPServer):
    """Any static host, which knows nothing of the workshop. It notes what it is asked for."""

    request_queue_size = 64

    def __init__(self, folder):
        self.folder, self.asked = folder, []
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                host.asked.append(self.path)

        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}"

    def post(self, path, contest=None, offline=True):
        write_site(self.folder / path, contest, offline)
        return f"{self.url}/{path}/"


@pytest.fixture(scope="module")
def host(npm, tmp_path_factory):
    with Host(tmp_path_factory.mktemp("host")) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def address(host):
    return host.post("school/class 7b")


class Student:
    """Somebody at a tab of the workshop."""

    def __init__(self, context):
        self.context, self.page, self.errors = context, context.new_page(), []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", self.errors.append)

    def visit(self, address):
        self.page.goto(address)
        return self

    def wait_for_python(self):
        self.page.wait_for_selector("body[data-python=ready], .alert")
        assert self.page.inner_text("#alerts") == ""

    def write(self, code):
        self.page.click(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def open(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.set_input_files("input[type=file]", file)
        self.page.wait_for_selector(f"#pane-result :is(.headline, .finding):has-text('{name}')")
        return self.page.inner_text("#pane-result")

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def result(self):
        self.page.wait_for_selector("#pane-result .progress", state="detached")
        return self.page.inner_text("#pane-result")

    def check(self, code):
        self.write(code)
        self.press("Check")
        return self.result()

    def saved(self):
        with self.page.expect_download() as download:
            self.press("Save")
        self.saved_as = download.value.suggested_filename
        return download.value.path().read_text(encoding="utf-8")

    def marked_lines(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return [
            line.strip()
            for line in self.page.locator(".cm-line:has(.cm-lintRange)").all_inner_texts()
        ]

    def versions(self):
        self.page.get_by_role("tab", name="Versions").click()
        return self.page.locator(".versions pre").all_text_contents()


@pytest.fixture
def new_student(browser):  # noqa: F811
    """Each has a browser's profile of their own, unless they are `beside` another."""
    students = []

    def arrive(beside=None, **options):
        options.setdefault("viewport", {"width": 1366, "height": 650})
        students.append(Student(beside.context if beside else browser.new_context(**options)))
        return students[-1]

    yield arrive
    for student in students:
        student.context.close()
    assert [error for student in students for error in student.errors] == []


@pytest.fixture(scope="module")
def _regular(browser, address):  # noqa: F811
    student = Student(browser.new_context(viewport={"width": 1366, "height": 650})).visit(address)
    yield student
    student.context.close()


@pytest.fixture
def student(_regular):
    """A student at the editor. Tests share one, since Python takes seconds to start."""
    _regular.page.get_by_role("link", name="Code", exact=True).click()
    _regular.wait_for_python()
    yield _regular
    assert _regular.errors == []
