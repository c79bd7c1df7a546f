import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arena.store import layout
from arena.store.writer import set_meta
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


@pytest.mark.parametrize("reader", ["ada", "eve"])
def test_a_page_names_its_run_and_says_that_it_is_unfinished(desk, visit, reader):
    bots = {"ada_11_91_bot.py": bot(4), "bob_12_92_bot.py": bot(3), "eve_13_93_bot.py": "1 / 0"}
    played = class_run(desk.folder, bots).total_games
    week = Path("run").rename("week &amp; 3")
    command("feedback", week, "-o", "pages", "--games", 0, "-j", 1)
    page = visit(f"pages/{reader}.html")
    assert page.inner_text(".occasion > :first-child") == week.name
    assert "not finished" not in page.title() + page.inner_text("main")

    with closing(sqlite3.connect(week / layout.STORE)) as db, db:
        set_meta(db, {"planned_games": 2 * played})
    assert "arena resume" in command("feedback", week, "-o", "pages", "--games", 0, "-j", 1)
    page.set_viewport_size({"width": 360, "height": 720})
    page.reload()
    assert f"{played} of its {2 * played} games" in page.inner_text(".unfinished")
    assert page.title().startswith(week.name)
    assert "not finished" in page.title()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
