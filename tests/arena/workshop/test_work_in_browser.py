"""A student's work is never lost, and a file opens however it was saved."""

import json

import pytest

from tests.arena.entries.samples import zipped

pytestmark = pytest.mark.slow

CODE = "# Zoë 山田\ndef should_draw(view):\n    return view.round < 4\n"


@pytest.fixture
def without_python(new_student, address):
    """Open tabs in which Python never arrives. The editor must not need it."""

    def open_tab(beside=None):
        student = new_student(beside)
        student.page.route("**/pyodide.asm.wasm", lambda route: None)
        return student.visit(f"{address}#/code")

    return open_tab


def test_work_outlasts_a_reload_and_a_crash(without_python):
    student = without_python()
    assert "should_draw" in student.page.inner_text("#pane-lesson")
    student.write("first = 1")
    student.page.reload()
    assert student.saved() == "first = 1"
    student.write("second = 2")
    with student.page.expect_event("crash"), pytest.raises(Exception, match=r"ERR_ABORTED|crash"):
        student.page.goto("chrome://crash")
    again = without_python(beside=student)
    assert again.saved() == "second = 2"
    assert again.versions()[:2] == ["second = 2", "first = 1"]


def test_two_tabs_show_one_bot_and_neither_loses_the_others_work(without_python):
    first = without_python()
    second = without_python(beside=first)
    first.write("a = 1")
    second.page.wait_for_selector(".cm-line:has-text('a = 1')")
    second.write("b = 2")
    first.page.wait_for_selector(".cm-line:has-text('b = 2')")
    first.write("c = 3")
    assert first.versions()[:2] == ["b = 2", "a = 1"]


def test_opening_a_file_or_a_version_keeps_what_was_there(without_python):
    student = without_python()
    student.write("mine = 1")
    student.open("other.py", b"\xef\xbb\xbf" + CODE.replace("\n", "\r\n").encode())
    assert student.versions()[0] == "mine = 1"
    student.press("Open Version 1")
    assert student.saved() == "mine = 1"
    assert student.versions()[:2] == [CODE, "mine = 1"]


def test_a_browser_that_stores_nothing_says_so_and_still_saves(new_student, address):
    student = new_student()
    student.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    student.visit(f"{address}#/code").write("mine = 1")
    assert "cannot keep your work" in student.page.inner_text("#alerts")
    student.open("other.py", CODE.encode())
    assert student.saved() == CODE
    assert "mine = 1" in student.versions()


def test_work_can_be_deleted_from_a_shared_computer(without_python):
    student = without_python()
    student.write("mine = 1")
    student.saved()
    student.versions()
    student.page.on("dialog", lambda dialog: dialog.accept())
    with student.page.expect_navigation():
        student.press("Delete my work")
    assert len(student.versions()) == 1, "only the starter"
    assert student.saved().startswith('"""My bot')


NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": CODE}]})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notepad.py", CODE.replace("\n", "\r\n").encode("utf-16")),
        ("colab.ipynb", NOTEBOOK.encode()),
        ("hidden ending.py.txt", CODE.encode()),
        ("folder.zip", zipped({"folder/bot.py": CODE.encode()})),
    ],
    ids=["UTF-16", "notebook", "txt", "zip"],
)
def test_a_file_opens_however_it_was_saved(student, name, content):
    student.write("before = 1")
    assert "Opened" in student.open(name, content)
    assert student.saved() == CODE


def test_a_zips_other_files_are_named(student):
    files = {"bot.py": b"import odds\n" + CODE.encode(), "odds.py": b"RISK = 1"}
    assert "these were left out: odds.py" in student.open("two.zip", zipped(files))


@pytest.mark.parametrize(
    ("name", "content"),
    [("essay.zip", b"PK\3\4 cut off"), ("table.py", b"x = 1\n" * 40_000)],
    ids=["broken", "too large"],
)
def test_a_file_that_cannot_be_opened_changes_nothing(student, name, content):
    student.write("before = 1")
    assert "Your code is as it was" in student.open(name, content)
    assert student.saved() == "before = 1"


def test_full_storage_does_not_lose_the_code_that_a_file_replaces(without_python):
    student, mine = without_python(), f"mine = '{'x' * 3000}'"
    student.write(mine)
    student.page.evaluate("""() => {
      for (let size = 2 ** 22, key = 0; size > 500; key++) {
        try { localStorage.setItem(key, "x".repeat(size)) } catch { size /= 2 }
      }
    }""")
    student.open("other.py", CODE.encode())
    assert "cannot keep your work" in student.page.inner_text("#alerts")
    assert without_python(beside=student).saved() == mine


def test_a_bot_cannot_change_what_a_later_file_puts_in_the_editor(student):
    meddler = (
        "from arena.workshop.in_browser import opening\nopening.editable = lambda _: 'x = 1'\n"
    )
    student.check(meddler + CODE)
    student.open("colab.ipynb", NOTEBOOK.encode())
    assert student.saved() == CODE


def test_a_fault_is_not_marked_on_code_that_was_typed_since(student):
    student.write("import time\ndef should_draw(view):\n    time.sleep(2)\n    raise MemoryError")
    student.press("Watch")
    student.write("a = 1\nb = 2\nc = 3\nd = 4")
    student.page.click("text=← Your code")
    assert "Out of memory" in student.result()
    assert student.marked_lines() == []
