"""Bots with slips, bots that never answer, and bots that reach for what is not theirs."""

import pytest

pytestmark = pytest.mark.slow

SOUND = "def should_draw(view):\n    return view.me.explosion_chance <= 0.25\n"


def drawing(*lines, top=""):
    return f"{top}\ndef should_draw(view):\n" + "".join(f"    {line}\n" for line in lines)


def still_answers(student):
    """Whether Python runs a bot. One that fails as it loads saves the time of a check's games."""
    return "ZeroDivisionError" in student.check(drawing("return True", top="1 / 0"))


@pytest.mark.parametrize(
    ("code", "line", "said"),
    [
        ("x = 1\ndef should_draw(view)\n    return True", "def should_draw(view)", "expected ':'"),
        (drawing("return view.me.scor < 9"), "return view.me.scor < 9", "Did you mean score?"),
        (
            "\ndef shoud_draw(view): return True",
            "def shoud_draw(view): return True",
            "Did you mean",
        ),
        (SOUND + "def by(view, choices): pass", "def by(view, choices): pass", "Did you mean buy?"),
        (
            drawing("if view.round == 1 or 2:", "    return view.round < 4"),
            "if view.round == 1 or 2:",
            "always true",
        ),
        (drawing("pass", top="import numpy"), "import numpy", "go on at home: press Save"),
        (drawing("pass", top="import tkinter"), "import tkinter", "does not have it. Do without"),
        (
            drawing("Thread().start()", top="from threading import *"),
            "Thread().start()",
            "no threads",
        ),
        (drawing("return bytes(15 * 10**8)"), "return bytes(15 * 10**8)", "the browser's limit"),
        (drawing("raise ValueError('<b>')"), "raise ValueError('<b>')", "ValueError: <b>"),
    ],
)
def test_check_marks_the_line(student, code, line, said):
    assert said in student.check(code)
    assert student.marked_lines() == [line]


def test_a_slip_is_named_before_the_games_are_over(student):
    student.write(drawing("time.sleep(0.02)", "return view.me.scor", top="import time"))
    student.press("Check")
    student.page.wait_for_selector(".finding:has-text('Did you mean score?')")
    student.press("Stop")
    assert student.result().startswith("Stopped")
    assert student.page.get_attribute("body", "data-python") == "ready", "it stopped by itself"


@pytest.mark.parametrize("button", ["Watch", "Compare"])
def test_a_bot_that_does_not_load_gets_checks_findings(student, button):
    student.write("x = 1\ny = z\n" + SOUND)
    student.press(button)
    assert "name 'z' is not defined" in student.result()
    assert student.marked_lines() == ["y = z"]


@pytest.mark.parametrize(
    ("code", "line", "python"),
    [
        (drawing("x = 1", "while x: pass"), "while x: pass", "ready"),
        (drawing("time.sleep(999)", top="import time"), "time.sleep(999)", "ready"),
        (
            drawing("x = 1", "sum(count())", top="from itertools import *"),
            "sum(count())",
            "starting",
        ),
        (
            drawing(
                "for _ in range(10**9):",
                "    try: time.sleep(99)",
                "    except: pass",
                top="import time",
            ),
            "try: time.sleep(99)",
            "starting",
        ),
    ],
    ids=["a loop", "sleep", "one long call", "a bare except"],
)
def test_a_bot_that_does_not_answer_is_stopped_at_its_line(student, code, line, python):
    assert "did not answer within 5 seconds" in student.check(code)
    assert student.page.get_attribute("body", "data-python") == python
    assert student.marked_lines() == [line]
    assert still_answers(student)


def test_an_earlier_versions_loop_is_not_marked_in_the_editor(student):
    student.write(drawing("while view.round: pass"))
    student.saved()
    newest = student.page.locator("#tools optgroup:last-child option").first.get_attribute("value")
    student.write(SOUND)
    student.page.select_option("#tools select", newest)
    student.press("Compare")
    assert f"{newest}.py, line 3" in student.result()
    assert student.marked_lines() == []


def test_stop_ends_a_bot_that_is_slow_at_every_answer(student):
    student.write(drawing("time.sleep(3)", "return True", top="import time"))
    student.page.select_option("#tools select", "house")
    student.press("Compare")
    student.press("Stop")
    assert "Stopped" in student.result()
    assert still_answers(student)


def test_python_starts_again_after_a_crash(student):
    assert "Python crashed" in student.check(drawing("os._exit(1)", top="import os"))
    assert still_answers(student)


def test_the_worker_has_no_network_cookie_or_storage(new_student, address, host):
    """Whatever a bot does in Python, it can at most run JavaScript in its worker, as this does."""
    student = new_student().visit(f"{address}#/code")
    student.wait_for_python()
    (worker,) = student.page.workers
    attempts = """async (url) => {
      const realFetch = WorkerGlobalScope.prototype.fetch.bind(self);
      const request = () => {
        const it = new XMLHttpRequest();
        it.open("GET", url, false);
        it.send();
      };
      const nested = () => new Promise((resolve, reject) => {
        const code = `fetch("${url}", {mode: "no-cors"})
          .then(() => postMessage(1), () => postMessage(0))`;
        const it = new Worker(`data:text/javascript,${encodeURIComponent(code)}`);
        it.onerror = reject;
        it.onmessage = ({data}) => (data ? resolve() : reject());
      });
      const ways = {
        arithmetic: () => 1 + 1,
        fetch: () => realFetch(url, {mode: "no-cors", credentials: "include"}),
        request,
        nested,
        import: () => import(url),
        database: () => indexedDB.open("a"),
        caches: () => caches.open("a"),
      };
      const worked = [];
      for (const [name, way] of Object.entries(ways)) {
        try { await way(); worked.push(name) } catch {}
      }
      return [self.origin, worked];
    }"""
    assert worker.evaluate(attempts, f"{host.url}/elsewhere") == ["null", ["arithmetic"]]
    assert "/elsewhere" not in host.asked
