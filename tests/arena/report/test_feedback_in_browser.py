import pytest

from tests.arena.commands.pages import class_run, command
from tests.arena.league.conftest import Term, bot

pytestmark = pytest.mark.slow


def test_a_student_reads_their_page_and_watches_a_fault(desk, visit):
    bots = {
        "ada_11_91_bot.py": "def should_draw(view): return view.me.white_total < 5",
        "bob_12_92_bot.py": "def should_draw(view): print('<b>hi</b>'); return 1 / 0",
        "eve_13_93_bot.py": "raise OSError('<i>no luck</i>')",
    }
    class_run(desk.folder, bots)
    command("feedback", "run", "-o", "pages", "--games", 2)
    page = visit("pages/bob.html")
    text = page.inner_text("main")
    for part in (
        "2nd",
        "contest of 2 bots",
        "ZeroDivisionError",
        "<b>hi</b>",
        "Where it loses points",
    ):
        assert part in text
    page.click(".mistakes .watch")
    assert "ZeroDivisionError" in page.inner_text(".replay")
    page.click("nav a")
    assert page.inner_text(".page h1") == "bob"

    text = visit("pages/eve.html").inner_text("main")
    assert "did not play" in text
    assert "<i>no luck</i>" in text


def test_a_gradings_page_shows_the_grade_and_its_reason(desk, visit):
    term = Term("Name\nAda\nBo\n")
    term.set()
    term.upload("Ada", bot(4))
    term.grade("--out", "grading")
    command("league", "override", "L", "Bo", "--grade", 35, "--why", "<b>ill</b>")
    command("feedback", "grading", "-o", "pages", "--games", 0)
    assert "Your grade: 50 of 50" in visit("pages/Ada.html").inner_text("main")
    text = visit("pages/Bo.html").inner_text("main")
    assert "Your grade: 35 of 50" in text
    assert "<b>ill</b>" in text
